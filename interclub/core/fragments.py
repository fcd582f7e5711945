"""Parts of a page that are cached on their own, so that a page about all series redoes only those that changed."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Protocol, TypeVar

K = TypeVar("K", bound=Hashable)


class FragmentStore(Protocol):
    def each(
        self,
        name: Hashable,
        keys: Sequence[K],
        make: Callable[[Sequence[K]], Sequence[str]],
        topics: Callable[[K], Iterable[str]],
    ) -> Mapping[K, str]: ...


#: Set while a page is rendered for the cache.
store: ContextVar[FragmentStore | None] = ContextVar("fragments", default=None)


def cached_each(
    name: Hashable,
    keys: Sequence[K],
    make: Callable[[Sequence[K]], Sequence[str]],
    topics: Callable[[K], Iterable[str]],
) -> list[str]:
    """A text for each key, in their order. `make` gives those that are missing, in one go.

    A text may rest on nothing but the name, its key, the language, the clock and the database. Of the changes that have
    topics, only its own `topics` may alter it.
    """
    if (cache := store.get()) is None:
        return list(make(keys))
    found = cache.each(name, keys, make, topics)
    return [found[key] for key in keys]
