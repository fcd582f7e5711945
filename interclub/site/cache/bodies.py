"""An answer that is put together from pieces, each of which is compressed once."""

import struct
import zlib
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

#: RFC 1952: a member without a name or a time. The last block of its stream is empty.
GZIP_HEADER, LAST_BLOCK = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff", b"\x03\x00"


class Piece(NamedTuple):
    """Only the compressed text is kept, which takes a fifth of the memory."""

    #: Deflate blocks that refer to nothing before them, and end on a byte. A token is thus never compressed together
    #: with text that somebody else has chosen.
    packed: bytes
    digest: bytes

    @classmethod
    def of(cls, plain: bytes) -> "Piece":
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        packed = packer.compress(plain) + packer.flush(zlib.Z_FULL_FLUSH)
        return cls(packed, blake2b(plain, digest_size=16).digest())

    @classmethod
    def joined(cls, pieces: Sequence["Piece"]) -> "Piece":
        return cls(*map(b"".join, zip(*pieces, strict=True)))

    @property
    def plain(self) -> bytes:
        return zlib.decompress(self.packed + LAST_BLOCK, -zlib.MAX_WBITS)


def size_of(part: bytes | Piece) -> int:
    return len(part.packed if isinstance(part, Piece) else part)


def gzipped(pieces: Sequence[Piece], plain: bytes) -> bytes:
    trailer = struct.pack("<II", zlib.crc32(plain), len(plain))
    return b"".join((GZIP_HEADER, *(piece.packed for piece in pieces), LAST_BLOCK, trailer))


def joined(pieces: Sequence[Piece]) -> bytes:
    return Piece.joined(pieces).plain


def tag_of(pieces: Sequence[Piece]) -> str:
    """Weak, since both encodings have it."""
    return f'W/"{blake2b(b"".join(piece.digest for piece in pieces), digest_size=16).hexdigest()}"'
