"""The league's clock, the only one that a deadline or a tariff goes by.

It shows the machine's time. Only the demo sets it apart from that, with `shift_by`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from interclub.core import dependencies

_shift: Callable[[], timedelta] = timedelta


def now() -> datetime:
    """Whole seconds, so that "by 12:00" includes all of 12:00:00. A cached page that asks holds for that second."""
    moment = peek()
    if dependencies.current():
        dependencies.holds_until(moment + timedelta(seconds=1))
    return moment


def peek() -> datetime:
    """As `now`, for a caller that tells `dependencies.holds_until` when its answer would change."""
    return (datetime.now(UTC) + _shift()).replace(microsecond=0)


def has_come(moment: datetime) -> bool:
    if moment <= peek():
        return True
    dependencies.holds_until(moment)
    return False


def on_machine(moment: datetime) -> datetime:
    """That moment for what keeps time by itself: a file, the scheduler, or an authenticator app."""
    return moment - _shift()


def shift_by(shift: Callable[[], timedelta]) -> None:
    """From now on, this process asks `shift` how far the league is ahead of the machine."""
    global _shift
    _shift = shift


@contextmanager
def borrowed() -> Iterator[None]:
    """However the clock is shifted within, it is as before afterwards."""
    shift = _shift
    try:
        yield
    finally:
        shift_by(shift)


@contextmanager
def set_back(step: timedelta) -> Iterator[None]:
    """For the demo, to do something in its past."""
    shift = _shift
    with borrowed():
        shift_by(lambda: shift() - step)
        yield
