"""Works something out before a write takes the lock, so that the write need only check that it still holds."""

from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import select

from interclub.core import dependencies
from interclub.core.database import db
from interclub.core.database.changes import CommitRow
from interclub.core.write import Write

G = TypeVar("G")
T = TypeVar("T")
_LAST = select(CommitRow.id, CommitRow.mark).order_by(CommitRow.id.desc()).limit(1)


class Prepared(Generic[G, T]):
    """What `work` rests on is noted as for a cached page: the tables that it reads, and the time.

    It gets what `given` returns, which is asked again under the lock. That is for a small answer from a busy table.
    """

    def __init__(self, work: Callable[[G], T], given: Callable[[], G]) -> None:
        self._work, self._given = work, given
        self._last, self._had = [tuple(row) for row in db.session.execute(_LAST)], given()
        db.session.expire_all()
        with dependencies.recorded() as self._rests_on:
            self._value = work(self._had)

    def within(self, write: Write) -> T:
        """The same as doing the work now, which it does only if something that it rests on has changed."""
        given = self._given()
        holds = given == self._had and write.now < self._rests_on.until and not self._is_overtaken()
        return self._value if holds else self._work(given)

    def _is_overtaken(self) -> bool:
        since = select(CommitRow).where(*(CommitRow.id >= number for number, _mark in self._last))
        commits, known = db.session.scalars(since.order_by(CommitRow.id)).all(), len(self._last)
        if [(one.id, one.mark) for one in commits[:known]] != self._last:
            # The log was pruned past that commit, or the database was restored.
            return True
        topics = self._rests_on.all_topics()
        return any(topics.intersection(one.topics.split("\n")) for one in commits[known:])
