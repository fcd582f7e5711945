"""A page as its view left it, with a hole for each fragment, and the filling of those. See `core.fragments`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from interclub.core import dependencies, fragments
from interclub.core.dependencies import Dependencies
from interclub.core.fragments import Hole
from interclub.site.cache.bodies import Piece, size_of
from interclub.site.cache.store import Cached, Instant, Store

#: Bytes. A longer text is compressed once. A shorter one gains more from being compressed with its neighbours.
LONG = 10_000

Headers = list[tuple[str, str]]


class Frame(NamedTuple):
    #: Without those that depend on the body.
    headers: Headers
    #: The odd ones are the reader's own parts, here a visitor's.
    sections: Sequence[Sequence[bytes | Piece | Hole]]
    #: Whether the application has given it an ETag of its own making.
    has_tag: bool
    language: str
    asked: Dependencies
    asks_club: bool

    @property
    def holes(self) -> list[Hole]:
        return [part for section in self.sections for part in section if isinstance(part, Hole)]

    @property
    def size(self) -> int:
        return sum(size_of(part) for section in self.sections for part in section if not isinstance(part, Hole))

    def filled(self, made: Mapping[Hole, Cached]) -> list[Piece]:
        """A piece for each section."""
        sections = ((made[part].value if isinstance(part, Hole) else part for part in one) for one in self.sections)
        return [Piece.joined(list(_pieces(parts))) for parts in sections]


def cut(text: bytes, holes: Sequence[Hole]) -> list[bytes | Piece | Hole]:
    parts = text.split(fragments.MARK.encode())
    if len(parts) == 1:
        return [Piece.of(text)]
    return [holes[int(part)] if place % 2 else _packed_if_long(part) for place, part in enumerate(parts)]


def _packed_if_long(text: bytes) -> bytes | Piece:
    return Piece.of(text) if len(text) > LONG else text


def _pieces(parts: Iterable[bytes | Piece]) -> Iterator[Piece]:
    run: list[bytes] = []
    for part in parts:
        if not isinstance(part, Piece):
            run.append(part)
            continue
        if run:
            yield Piece.of(b"".join(run))
        yield part
        run = []
    if run:
        yield Piece.of(b"".join(run))


class Filling:
    """The fragments of one frame. `site` is all of its address that they may show, with the language."""

    def __init__(self, frame: Frame, site: Hashable, store: Store, at: Instant) -> None:
        self._site, self._store, self._at = site, store, at
        kept = {hole: store.get((site, hole)) for hole in frame.holes}
        self.made = {hole: entry for hole, entry in kept.items() if entry and entry.holds(at)}
        self.missing = [hole for hole in kept if hole not in self.made]

    def make_missing(self) -> None:
        """Each kind in one go. It needs a request of its own, in which the view has read nothing."""
        kinds = defaultdict(list)
        for hole in self.missing:
            kinds[hole.make, hole.details].append(hole)
        with dependencies.recorded():
            for (make, details), holes in kinds.items():
                with dependencies.recorded() as noted:
                    made = list(make([hole.key for hole in holes], *details))
                assert not any((noted.is_personal, noted.roles, noted.clubs)), "a fragment is the same for everybody"
                for hole, (text, topics) in zip(holes, made, strict=True):
                    self._keep(hole, text.encode(), replace(noted, topics=set(topics), is_narrow=True))

    def _keep(self, hole: Hole, text: bytes, noted: Dependencies) -> None:
        value = _packed_if_long(text)
        self.made[hole] = Cached.of(value, size_of(value), [noted], self._at)
        self._store.put((self._site, hole), self.made[hole])
