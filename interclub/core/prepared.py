"""Works something out before a write takes the lock, so that the write need only check that it still holds."""

from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import select

from interclub.core import dependencies
from interclub.core.database import db
from interclub.core.database.changes import CommitRow
from interclub.core.write import Write

T = TypeVar("T")
_LAST = select(CommitRow.id, CommitRow.mark).order_by(CommitRow.id.desc()).limit(1)


class Prepared(Generic[T]):
    """What `work` rests on is noted as for a cached page: the tables that it reads, and the time."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work, self._last = work, [tuple(row) for row in db.session.execute(_LAST)]
        db.session.expire_all()
        with dependencies.recorded() as self._rests_on:
            self._value = work()

    def within(self, write: Write) -> T:
        """The same as doing the work now, which it does only if something that it rests on has changed."""
        return self._value if write.now < self._rests_on.until and not self._is_overtaken() else self._work()

    def _is_overtaken(self) -> bool:
        since = select(CommitRow).where(*(CommitRow.id >= number for number, _mark in self._last))
        commits, known = db.session.scalars(since.order_by(CommitRow.id)).all(), len(self._last)
        if [(one.id, one.mark) for one in commits[:known]] != self._last:
            # The log was pruned past that commit, or the database was restored.
            return True
        topics = self._rests_on.all_topics()
        return any(topics.intersection(one.topics.split("\n")) for one in commits[known:])
