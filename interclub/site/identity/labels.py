"""The names of the league's settings."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import _, lazy_gettext
from interclub.core.language.catalogue import LANGUAGES

WORDS = {
    "director": lazy_gettext("Title of whoever runs the competition"),
    "division": lazy_gettext("A level of the league"),
    "divisions": lazy_gettext("Several levels"),
    "series": lazy_gettext("A group of teams within a level"),
    "series_plural": lazy_gettext("Several such groups"),
    "feminine": lazy_gettext("The title is a feminine noun"),
}


def describe(values: Mapping[str, Any]) -> dict[str, str]:
    named = {"name": _("Name"), "currency": _("Currency"), "timezone": _("Time zone"), "logo": _("Logo")}
    words = {
        f"{WORDS[name]} ({LANGUAGES[language]})": word
        for language, own in values.get("words", {}).items()
        for name, word in own.items()
    }
    return {label: values.get(key, "") for key, label in named.items()} | words
