"""The thread that holds the league's lock goes ahead of the others in its process.

It gives up the interpreter at each row that it reads, and would get it back only after they have had their turn. Every
other write, on any worker, would wait that much longer.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, get_ident

#: Seconds. Enough for a save; a long write, such as an import, holds up nobody for longer.
HEAD_START = 0.25


@dataclass(frozen=True)
class _Holder:
    thread: int
    until: float
    done: Event = field(default_factory=Event)


class Precedence:
    def __init__(self) -> None:
        self._holder: _Holder | None = None

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Only once the lock is held: a write that waits for it has no use for the interpreter."""
        holder = self._holder = _Holder(get_ident(), time.monotonic() + HEAD_START)
        try:
            yield
        finally:
            holder.done.set()

    def give_way(self, *_: object) -> None:
        """Before each query."""
        holder = self._holder
        if holder and not holder.done.is_set() and holder.thread != get_ident():
            holder.done.wait(holder.until - time.monotonic())


write_precedence = Precedence()
