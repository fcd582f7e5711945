"""What a page rests on, noted while it is rendered: the tables that it reads, the time, and who is asking.

Left alone, a page depends on every change to each table that it reads, and holds for one second if it reads the clock.
Code that knows better says so here. Outside a rendering for the cache, none of this does anything.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime

FOREVER = datetime.max.replace(tzinfo=UTC)


def some_rows_of(table: str) -> str:
    """The topic of a change that is known by its own topics too. Any other change has the table's name as its topic."""
    return f"{table}.*"


@dataclass
class Dependencies:
    tables: set[str] = field(default_factory=set)
    #: For a part of a page: those that were read before it, whose rows it may use, though none that have topics.
    inherited: frozenset[str] = frozenset()
    topics: set[str] = field(default_factory=set)
    #: Whether `topics` has all that matters among the changes that have topics of their own.
    is_narrow: bool = False
    until: datetime = FOREVER
    #: What was asked of the visitor: the roles, and the clubs. A page is personal if it asked for more than those.
    roles: set[str] = field(default_factory=set)
    clubs: set[int] = field(default_factory=set)
    is_personal: bool = False

    def all_topics(self) -> frozenset[str]:
        any_rows = () if self.is_narrow else map(some_rows_of, self.tables)
        return self.inherited.union(self.tables, self.topics, any_rows)


_current: ContextVar[Dependencies | None] = ContextVar("dependencies", default=None)
current = _current.get


@contextmanager
def recorded() -> Iterator[Dependencies]:
    outer = current()
    own = Dependencies(inherited=outer.inherited | outer.tables if outer else frozenset())
    token = _current.set(own)
    try:
        yield own
    finally:
        _current.reset(token)
        if outer:
            # What it has read may stay in the session or in `g`, for the parts after it.
            outer.inherited |= own.tables


def depend_on(topics: Iterable[str]) -> None:
    if noted := current():
        noted.topics.update(topics)


def only_these_topics(topics: Iterable[str] = ()) -> None:
    """Of the changes that have topics, only these and the others that are noted for it can alter what is rendered."""
    if noted := current():
        noted.is_narrow = True
        noted.topics.update(topics)


def holds_until(moment: datetime) -> None:
    if noted := current():
        noted.until = min(noted.until, moment)
