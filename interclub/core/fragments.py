"""Parts of a page that are cached on their own. When only those have changed, the page's view is not run again."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, NamedTuple, TypeVar

from markupsafe import Markup

K = TypeVar("K", bound=Hashable)
#: Stands before and after the number of a hole.
MARK = f"<!--{secrets.token_hex(16)}-->"


class Fragment(NamedTuple):
    text: str
    #: Of the changes that have topics, only these may alter it.
    topics: Iterable[str]


class Fragments(Generic[K]):
    """Decorates a function that gets keys and any further details, and gives a fragment for each key, in their order.

    It may run in a later request than its page. So a fragment rests on nothing but those plain values, the language,
    the clock and the database, and the page does nothing with it but write it out. Pages of other seasons may share
    it, so it has none of the words that follow the season in the address: `{art:}`, `{currency}`, a federation's own.
    """

    def __init__(self, make: Callable[..., Iterable[Fragment]]) -> None:
        self.make = make

    def __call__(self, keys: Iterable[K], *details: Hashable) -> dict[K, Markup]:
        wanted = list(dict.fromkeys(keys))
        if (holes := _holes.get()) is None:
            made = self.make(wanted, *details) if wanted else ()
            return {key: Markup(one.text) for key, one in zip(wanted, made, strict=True)}
        first = len(holes)
        holes += (Hole(self.make, details, key) for key in wanted)
        return {key: Markup(f"{MARK}{number}{MARK}") for number, key in enumerate(wanted, first)}


class Hole(NamedTuple):
    make: Callable[..., Iterable[Fragment]]
    details: tuple[Hashable, ...]
    key: Hashable


_holes: ContextVar[list[Hole] | None] = ContextVar("holes", default=None)


@contextmanager
def left_open() -> Iterator[list[Hole]]:
    """While a page is rendered for the cache, each fragment leaves a hole in it."""
    holes: list[Hole] = []
    token = _holes.set(holes)
    try:
        yield holes
    finally:
        _holes.reset(token)
