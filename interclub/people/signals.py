"""Lets the packages above follow a change of the members' ratings."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from blinker import Signal

#: Each receiver returns a context manager, which is entered around the change.
ratings_changing = Signal()


@contextmanager
def changing_ratings() -> Iterator[None]:
    with ExitStack() as stack:
        for _receiver, around in ratings_changing.send():
            stack.enter_context(around)
        yield
