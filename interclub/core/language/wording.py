"""What differs from league to league in a message: its name, words, currency and articles.

They stand in braces, and are filled in once the message is translated and before it gets its values:

    {league} {currency} {currency_code}       the name, and the currency as in "euros" and "EUR"
    {director} {division} {series} and so on  `terms.DEFAULTS`; with a capital, as in {Director}, it starts with one
    ({art:transfers})                         the rulebook's article on that; without one, the brackets go too
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from babel.numbers import get_currency_name
from flask import has_app_context

from interclub.core import paths
from interclub.core.language import terms
from interclub.core.language.catalogue import translations
from interclub.core.providers import Provider
from interclub.rules.league.rulebook import Rulebook

PRODUCT = "Interclub"
_NAMES = "|".join([*terms.DEFAULTS["en"], "director_title", "motto", "league", "currency", "currency_code"])
PLACEHOLDER = re.compile(
    r" ?\(\{art:(?P<topics>[a-z0-9,-]+)\}\)|(?:\b(?P<before>[^\W\d]+) )?\{(?P<name>(?i:" + _NAMES + r"))\}"
)


@cache
def federation_file(name: str) -> dict[str, Any]:
    """The words and articles that come with a federation's rulebooks."""
    return tomllib.loads((paths.CONFIG / "federations" / f"{name}.toml").read_text("utf-8")) if name else {}


@dataclass(frozen=True)
class Wording:
    #: Empty until the league has chosen one.
    name: str = ""
    currency: str = "EUR"
    federation: str = ""
    #: The league's own, by language.
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The one whose articles are cited.
    rulebook: Rulebook | None = None
    #: The logo's digest, if there is one.
    logo: str = ""

    @property
    def league(self) -> str:
        return self.name or PRODUCT

    @property
    def short_name(self) -> str:
        """Of the competition, for a bank or a rating list, which have no language."""
        return self.name or str(federation_file(self.federation).get("short_name", "League"))

    def words_in(self, language: str) -> dict[str, str]:
        own = self.words.get(language, {})
        words: dict[str, str] = terms.DEFAULTS[language] | federation_file(self.federation).get("words", {}).get(
            language, {}
        )
        if "director" in own:
            words.pop("director_title", None)
        if self.name:
            words |= {"motto": self.name, "competition": self.name}
        words |= own
        names = {"league": self.league, "currency_code": self.currency}
        return {"director_title": words["director"], "motto": self.league} | words | names

    def article(self, topics: str) -> str:
        """Such as "32.e, 32.j", for topics with commas between them."""
        return ", ".join(dict.fromkeys(filter(None, map(self._article, topics.split(",")))))

    def _article(self, topic: str) -> str:
        """The rulebook's own, or else its federation's."""
        if self.rulebook and (topic in self.rulebook.articles or self.rulebook.article(topic)):
            return self.rulebook.article(topic)
        federation = self.rulebook.federation if self.rulebook else self.federation
        return str(federation_file(federation).get("articles", {}).get(topic, ""))


league_wording: Provider[[], Wording] = Provider("league_wording")
_given: ContextVar[Wording | None] = ContextVar("wording", default=None)


def current() -> Wording:
    return _given.get() or (league_wording() if has_app_context() else Wording())


@contextmanager
def worded_as(rulebook: Rulebook) -> Iterator[None]:
    """For a command about one season. From a folder, it has no league whose settings would come first."""
    plain = Wording(currency=rulebook.currency, federation=rulebook.federation)
    token = _given.set(replace(league_wording() if has_app_context() else plain, rulebook=rulebook))
    try:
        yield
    finally:
        _given.reset(token)


def filled(text: str, language: str, escape: Callable[[str], str] = str) -> str:
    """`escape` makes what a user has typed safe for whatever is done with the text next."""
    if "{" not in text:
        return text

    def fill(found: re.Match[str]) -> str:
        wording = current()
        if found["topics"]:
            named = wording.article(found["topics"])
            cited = translations(language).gettext("art. %(article)s") % {"article": named}
            return f" ({escape(cited)})" if named else ""
        words = wording.words_in(language)
        if found["name"].lower() == "currency":
            words["currency"] = get_currency_name(wording.currency, count=2, locale=language)
        return escape(terms.fitted(found["before"] or "", found["name"], words, language))

    return PLACEHOLDER.sub(fill, text)
