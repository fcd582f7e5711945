"""The currencies that a league can count in."""

import re
from functools import cache
from string import ascii_uppercase

from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

from interclub.core.language import wording


@cache
def currencies() -> frozenset[str]:
    """The codes of those that are legal tender somewhere."""
    return frozenset(code for place in get_global("territory_currencies") for code in get_territory_currencies(place))


def without_currency(text: str) -> str:
    """Without the code or the sign of the league's currency. Those of another stay, so that the amount is refused."""
    return _signs(wording.current().currency).sub("", text).strip()


@cache
def _signs(code: str) -> re.Pattern[str]:
    """As the pages write it, and bare: "US$" and "$"."""
    symbol = get_currency_symbol(code, "en_GB")
    signs = {code, symbol, symbol.lstrip(ascii_uppercase) or code, get_currency_name(code, locale="en")}
    return re.compile("|".join(map(re.escape, sorted(signs, key=len, reverse=True))), re.I)
