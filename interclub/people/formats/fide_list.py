"""FIDE's monthly rating list: fixed-width text, bare or zipped. It is read a line at a time."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from io import TextIOWrapper
from pathlib import Path
from typing import IO, NamedTuple

from interclub.core import progress
from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems
from interclub.core.files.reading import MEGABYTE, UnreadableError, check_packing, decode
from interclub.core.language import _, figures
from interclub.rules.common.titles import FideEntry, title_of

MAX_BYTES = 500 * MEGABYTE
MAX_LINES = 4_000_000
MAX_LINE_LENGTH = 400
MAX_ZIP_DIRECTORY = 10_000
LINES_PER_REPORT = 10_000

#: The combined list calls the standard rating SRtng; the standard list names it after the month, as NOV26.
_HEADER = re.compile(
    rb"ID Number +(?P<name>Name +)(?P<federation>Fed) .*?(?P<titles>OTit +)?(?:FOA )?"
    rb"(?P<rating>(?:SRtng|[A-Z]{3}[0-9]{2}) +)\w",
    re.I,
)
_MONTHS = b"JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split()
#: What follows the rating: the games first, and last a flag, in which `i` stands for inactive.
_GAMES, _INACTIVE = re.compile(rb" ?([0-9]{1,3})\b"), re.compile(rb"\bw?i[\s\x1a]*$", re.I)
_FEDERATION_AND_SEX = re.compile(rb"[A-Za-z]{3} [MF]  ")
#: The other titles, without an arena title that follows at once.
_TITLES = re.compile(rb"[A-Z,]*?(?=(?:A[GIFC]M)?(?![A-Z,]))")


@dataclass(frozen=True)
class FideList:
    rows: int
    #: By FIDE id, of the wanted players that are on the list.
    entries: dict[int, FideEntry]
    #: On the lines that were left out, or that overflow.
    notes: tuple[str, ...] = ()
    #: Of the same players, as FIDE spells them.
    names: dict[int, str] = field(default_factory=dict)
    #: The first of its month. The combined list does not say.
    day: date | None = None

    @property
    def ratings(self) -> dict[int, int | None]:
        return {fide_id: entry.rating for fide_id, entry in self.entries.items()}


class FidePlayer(NamedTuple):
    fide_id: int
    name: str
    federation: str
    rating: int | None
    title: str = ""
    games: int = 0
    active: bool = True


def read_fide_list(path: Path, file: str, wanted: Container[int]) -> FideList:
    problems = ValidationProblems()
    reader = FideReader(path, file, problems)
    players = list(reader.players(wanted))
    entries = {one.fide_id: FideEntry(one.rating, one.title, one.federation, one.active, one.games) for one in players}
    names = {player.fide_id: player.name for player in players if player.name}
    return FideList(reader.rows, entries, problems.notes, names, reader.day)


class FideReader:
    """Reads the players as they are asked for. An invalid line is left out, with a note in `problems`."""

    def __init__(self, path: Path, file: str, problems: ValidationProblems) -> None:
        self._path, self._file, self._problems = path, file, problems
        #: How many lines with a FIDE id were passed.
        self.rows = 0
        #: The month that the header names, if it does.
        self.day: date | None = None

    def players(self, wanted: Container[int] | None = None) -> Iterator[FidePlayer]:
        try:
            _refuse_other_speeds(self._file)
            with _opened(self._path) as (raw, share_read), TextIOWrapper(raw, "latin-1") as stream:
                yield from self._read(stream, wanted, share_read)
        except UnreadableError as error:
            raise InvalidFilesError([ValidationProblem(self._file, str(error), error.line)]) from error
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OSError) as error:
            raise InvalidFilesError(
                [ValidationProblem(self._file, _("is a damaged zip file; download it again"))]
            ) from error

    def _read(
        self, stream: IO[str], wanted: Container[int] | None, share_read: Callable[[], float]
    ) -> Iterator[FidePlayer]:
        lines = _lines(stream)
        columns = _HEADER.match(next(lines, (1, b""))[1].removeprefix(codecs.BOM_UTF8))
        if not columns:
            raise UnreadableError(_("lacks the header of FIDE's TXT list: ID Number, Name, and SRtng or a month"), 1)
        if (month := columns["rating"][:3].upper()) in _MONTHS:
            self.day = date(2000 + int(columns["rating"][3:]), _MONTHS.index(month) + 1, 1)
        id_end, rating_end = columns.start("name"), columns.end("rating")
        for number, line in lines:
            if number % LINES_PER_REPORT == 0:
                progress.reach(share_read())
            fide_id = line[:id_end].strip()
            if not fide_id.isdigit():
                # A line without an id concerns no member.
                if fide_id.strip(b"\x1a"):
                    self._note(number, _("does not start with a FIDE id, so it was left out"))
                continue
            if not line.endswith(b"\n") and len(line) < rating_end:
                raise UnreadableError(_("is cut short; download it again"), number)
            self.rows += 1
            if (wanted is None or int(fide_id) in wanted) and (player := self._player(number, line, columns)):
                yield player
        if not self.rows:
            raise UnreadableError(_("has no players"))

    def _player(self, number: int, line: bytes, columns: re.Match[bytes]) -> FidePlayer | None:
        """A name or a list of titles that is wider than its column pushes the rest of the line to the right."""
        start = columns.start("federation")
        found = _FEDERATION_AND_SEX.search(line, start)
        shift = found.start() - start if found else 0
        fide_id, name = int(line[: columns.start("name")]), line[columns.start("name") : start + shift]
        federation = line[start + shift : start + shift + 3]
        own_titles = line[
            start + shift + len("Fed Sex") : columns.start("titles" if columns["titles"] else "rating") + shift
        ]
        if columns["titles"] and (titles := _TITLES.match(line, columns.start("titles") + shift)):
            shift += max(0, len(titles[0]) - len(columns["titles"]))
        cell = line[columns.start("rating") + shift - 1 : columns.end("rating") + shift]
        is_placed = found or not line[start - 1 : start].strip()
        if not is_placed or not re.fullmatch(rb"\s*|\s+(?:0|[0-9]{3,4})\s+", cell):
            cause = _("FIDE id %(id)s has no rating in the column of the standard rating, and was left out", id=fide_id)
            self._note(number, cause)
            return None
        rating = int(cell.strip() or 0) or None
        # An accent takes more bytes than columns, which is no overflow.
        if shift and line.isascii():
            cause = _("overflows its columns; FIDE id %(id)s was read as %(rating)s", id=fide_id, rating=rating or "–")
            self._note(number, cause)
        rest, title = line[columns.end("rating") + shift :], title_of(own_titles.decode("latin-1"))
        games, active = int(played[1]) if (played := _GAMES.match(rest)) else 0, not _INACTIVE.search(rest)
        return FidePlayer(fide_id, _shown(name), _shown(federation).upper(), rating, title, games, active)

    def _note(self, number: int, cause: str) -> None:
        self._problems.note(ValidationProblem(self._file, cause, number))


def _shown(cell: bytes) -> str:
    """A damaged name costs nobody their rating."""
    try:
        return text if (text := " ".join(decode(cell).split())).isprintable() else ""
    except UnreadableError:
        return ""


def _lines(stream: IO[str]) -> Iterator[tuple[int, bytes]]:
    """Of an overlong line, only the start. A line may end in CR alone; Latin-1 gives each byte back as it was."""
    number, at_start = 0, True
    for count, piece in enumerate(iter(lambda: stream.readline(MAX_LINE_LENGTH).encode("latin-1"), b"")):
        if count > MAX_LINES:
            raise UnreadableError(_("has more than %(most)s lines", most=figures.number(MAX_LINES)))
        if at_start:
            number += 1
            yield number, piece
        at_start = piece.endswith(b"\n")


def _refuse_other_speeds(name: str) -> None:
    """Only their names tell these lists from the standard one."""
    if re.search("rapid|blitz", name, re.I):
        raise UnreadableError(_("is a rapid or blitz list; take the standard or the combined one"))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], Callable[[], float]]]:
    """Gives the text's bytes, and what tells how much of the file has been read."""
    if (size := path.stat().st_size) > MAX_BYTES:
        raise UnreadableError(_("is larger than %(most)s MB", most=MAX_BYTES // MEGABYTE))
    with path.open("rb") as stream:
        if not stream.peek(4).startswith(b"PK\x03\x04"):
            yield stream, lambda: stream.tell() / size
            return
        _check_directory(stream, size)
        with zipfile.ZipFile(stream) as archive, archive.open(_list_in(archive)) as unpacked:
            yield unpacked, lambda: stream.tell() / size


def _check_directory(stream: IO[bytes], size: int) -> None:
    """Opening a zip file loads its whole directory, so the size that its last record states is checked first."""
    stream.seek(max(0, size - 70_000))
    before, found, record = stream.read().rpartition(b"PK\x05\x06")
    is_zip64 = before[-20:].startswith(b"PK\x06\x07")
    stated = before[-36:-28] if is_zip64 else record[8:12]
    if found and int.from_bytes(stated, "little") > MAX_ZIP_DIRECTORY:
        raise UnreadableError(_("is a zip file with too many files in it"))


def _list_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """Unpacking stops at the size that an entry states, so it is enough to check that."""
    texts = [entry for entry in archive.infolist() if re.fullmatch(r"(?!__MACOSX).*\.txt", entry.filename, re.I)]
    if len(texts) != 1:
        raise UnreadableError(_("must hold exactly one .txt file; take FIDE's list in TXT format, not XML"))
    entry = texts[0]
    _refuse_other_speeds(entry.filename)
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError(_("has a password or an unusual compression; unpack it first"))
    check_packing(entry.compress_size, entry.file_size, MAX_BYTES)
    return entry
