"""The locale in which a language writes dates and numbers, without the rest of what Babel knows of it."""

from functools import cache
from typing import Any

from babel import localedata
from babel.core import get_global

#: Babel reads a locale whole, and keeps it. Nothing here shows these, which are four fifths of it.
UNUSED = (
    *("languages", "scripts", "territories", "variants", "time_zones", "meta_zones"),
    *("currency_names", "currency_names_plural", "unit_display_names", "compound_unit_patterns"),
)


@cache
def locale_of(language: str) -> str:
    """Belgian English has the day first and a 24-hour clock, but a decimal comma; British has the point."""
    name = "en_GB" if language == "en" else f"{language}_BE"
    # The language goes first, because its regions copy from it.
    for one in (language, name):
        data = localedata.load(one)
        data.update({key: {} for key in UNUSED}, unit_patterns=_durations(data["unit_patterns"]))
    _forget_other_locales()
    return name


def _durations(units: dict[str, Any]) -> dict[str, Any]:
    """Flask-Security says in these how long a link was valid."""
    return {unit: patterns for unit, patterns in units.items() if unit.startswith("duration-")}


def _forget_other_locales() -> None:
    """These tables serve to guess a locale from part of its name."""
    tables: tuple[Any, ...] = (get_global("likely_subtags"), get_global("territory_languages"))
    for table in tables:
        table.clear()
