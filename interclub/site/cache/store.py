"""The cached pages and fragments of one worker, within a number of bytes."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple

from interclub.core.dependencies import Dependencies
from interclub.site.cache.commits import CommitLog

#: Bytes that an entry takes beside its content, and that each of its topics takes.
OVERHEAD, TOPIC_SIZE = 3000, 100


class Instant(NamedTuple):
    """Taken before anything is read for a request, so that a write in between makes what is rendered count as old."""

    log: CommitLog
    position: int
    now: datetime


@dataclass(slots=True)
class Cached:
    value: Any
    size: int
    topics: frozenset[str]
    since: datetime
    until: datetime
    #: Of the log, up to which none of its topics has changed.
    position: int

    @classmethod
    def of(cls, value: object, size: int, noted: Sequence[Dependencies], at: Instant) -> "Cached":
        topics = frozenset[str]().union(*(one.all_topics() for one in noted))
        size += OVERHEAD + TOPIC_SIZE * len(topics)
        return cls(value, size, topics, at.now, min(one.until for one in noted), at.position)

    @classmethod
    def joined(cls, value: object, size: int, parts: Sequence["Cached"], at: Instant) -> "Cached":
        """It holds as long as each of its parts does."""
        return cls.of(value, size, [Dependencies(topics=set(one.topics), until=one.until) for one in parts], at)

    def holds(self, at: Instant) -> bool:
        if not self.since <= at.now < self.until:
            return False
        if self.position < at.position:
            if at.log.has_changed(self.topics, self.position):
                return False
            self.position = at.position
        return True


class Store:
    """What was used longest ago goes first."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._entries: OrderedDict[Hashable, Cached] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, key: Hashable) -> Cached | None:
        """It may have ended."""
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def put(self, key: Hashable, entry: Cached) -> None:
        if entry.size > self._max_bytes:
            return
        with self._lock:
            replaced = self._entries.pop(key, None)
            self._entries[key] = entry
            self._size += entry.size - (replaced.size if replaced else 0)
            while self._size > self._max_bytes:
                self._size -= self._entries.popitem(last=False)[1].size
