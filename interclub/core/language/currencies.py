"""The currencies that a league can count in."""

from functools import cache

from babel.core import get_global
from babel.numbers import get_territory_currencies


@cache
def currencies() -> frozenset[str]:
    """The codes of those that are legal tender somewhere."""
    return frozenset(code for place in get_global("territory_currencies") for code in get_territory_currencies(place))
