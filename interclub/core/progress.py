"""How far some long work is. The work says so at no cost, also within a write; `core.tasks` stores it for the page.

Each function counts from nothing to the whole of its own work, and its caller says which part of the total that is.
Outside `measured`, none of this does anything.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Meter:
    percent: float = 0
    #: The part that is under way.
    start: float = 0
    width: float = 100


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def measured() -> Iterator[Meter]:
    token = _meter.set(meter := Meter())
    try:
        yield meter
    finally:
        _meter.reset(token)


def reach(share: float) -> None:
    """From 0 to 1, of the part that is under way. The bar never goes back."""
    if meter := _meter.get():
        meter.percent = max(meter.percent, meter.start + meter.width * min(share, 1))


@contextmanager
def part(start: int, end: int) -> Iterator[None]:
    """What runs inside takes the work from one percentage to the other."""
    meter = _meter.get() or Meter()
    outer = meter.start, meter.width
    meter.start, meter.width = meter.start + meter.width * start / 100, meter.width * (end - start) / 100
    try:
        reach(0)
        yield
        reach(1)
    finally:
        meter.start, meter.width = outer


def through(items: Collection[T]) -> Iterator[T]:
    """For a loop that is the whole of the part under way."""
    for done, item in enumerate(items):
        reach(done / len(items))
        yield item
