"""Collects sentences and tables, each with the settings that it tells and their marks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, time
from itertools import groupby
from typing import Any

from interclub.core.language import _, figures, ngettext
from interclub.rules.league.codes import Code
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.rulebook_keys import cited, related, value_at, values
from interclub.rules.league.rulebook_sections import Limit

NOTHING = "–"


@dataclass(frozen=True)
class RuleSentence:
    text: str
    settings: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    unconfirmed: bool = False
    #: The season departs from its rulebook here.
    overridden: bool = False


@dataclass(frozen=True)
class RuleTable:
    columns: list[str]
    #: Each starts with the division's name.
    rows: list[list[RuleSentence]]


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    statements: list[RuleSentence] = field(default_factory=list)
    tables: list[RuleTable] = field(default_factory=list)


#: The heading, the name of a division's setting, and how its value is written.
Column = tuple[str, str, Callable[[Any], str]]


class Writer:
    def __init__(self, pinned: PinnedRulebook) -> None:
        self.rules = pinned.rulebook
        self.chapters: list[Chapter] = []
        self._overridden = values(pinned.documents[1])
        self._told: set[str] = set()
        self._cited = cited(pinned.text)

    def start(self, anchor: str, title: str) -> None:
        self.chapters.append(Chapter(anchor, title))

    def say(self, text: str, *about: str) -> None:
        """`about` has the keys of the settings that the text tells, and the codes of the findings."""
        keys = (f"articles.{key}" if isinstance(key, Code) else key for key in about)
        self.chapters[-1].statements.append(self._marked(text, *keys))

    def by_division(self, *columns: Column) -> None:
        """A column in which no division has a value is left out."""
        divisions = sorted(self.rules.divisions.items())
        shown = [
            one for one in columns if any(value_at(rules, one[1]) not in (None, frozenset()) for _n, rules in divisions)
        ]
        rows = []
        for number, rules in divisions:
            cells = [(name, value_at(rules, name), write) for _heading, name, write in [("", "name", str), *shown]]
            texts = {name: "" if value is None else write(value) for name, value, write in cells}
            rows.append([self._marked(text or NOTHING, f"divisions.{number}.{name}") for name, text in texts.items()])
        if shown:
            self.chapters[-1].tables.append(RuleTable([_("{Division}"), *(one[0] for one in shown)], rows))

    def names(self, numbers: Iterable[int]) -> str:
        """Of those divisions that exist."""
        return ", ".join(self.rules.divisions[n].name for n in sorted(numbers) if n in self.rules.divisions)

    def untold_overrides(self) -> list[str]:
        """Those that unset, empty or zero a value, and that no statement tells."""
        return [
            key
            for key, value in self._overridden.items()
            if value in (None, 0, []) and not any(related(key, told) for told in self._told)
        ]

    def _marked(self, text: str, *keys: str) -> RuleSentence:
        """A value that the season sets itself is no longer in doubt."""
        self._told.update(keys)
        own = {key for key in keys if any(related(key, other) for other in self._overridden)}
        doubted = any(related(key, other) for key in set(keys) - own for other in self.rules.unconfirmed)
        named = [self.rules.article(key.partition(".")[2]) for key in keys if key.startswith("articles.")]
        articles = filter(None, named if any(named) else map(self._article, keys))
        return RuleSentence(text, keys, tuple(dict.fromkeys(articles)), doubted, bool(own))

    def _article(self, key: str) -> str:
        if key.endswith("_article"):
            return str(values(self.rules)[key])
        return self._cited.get(key) or self._cited.get(key.rpartition(".")[0], "")


def days(count: int) -> str:
    return ngettext("%(num)s day", "%(num)s days", count)


def hours(count: int) -> str:
    return ngettext("%(num)s hour", "%(num)s hours", count)


def month_day(text: str) -> str:
    return figures.short_day(date.fromisoformat(f"2001-{text}"))


def amounts(cents: Iterable[int]) -> str:
    return "; ".join(map(figures.euros, cents))


def tariff(cents: tuple[int, ...]) -> str:
    """Neighbouring boards with the same fine are named together."""
    if len(set(cents)) == 1:
        return figures.euros(cents[0])
    parts = []
    for amount, group in groupby(range(1, len(cents) + 1), key=lambda board: cents[board - 1]):
        first, *rest = group
        fine = figures.euros(amount)
        if rest:
            parts.append(_("boards %(first)s–%(last)s: %(fine)s", first=first, last=rest[-1], fine=fine))
        else:
            parts.append(_("board %(board)s: %(fine)s", board=first, fine=fine))
    return "; ".join(part.replace(": ", ":\N{NO-BREAK SPACE}") for part in parts)


def limit(value: Limit) -> str:
    """Midnight is named with the day that it ends."""
    if value.before == time.min:
        return _("before midnight, %(day)s", day=_relative_day(value.day - 1))
    clock, day = f"{value.by or value.before:%H:%M}", _relative_day(value.day)
    if value.by is not None:
        return _("by %(time)s, %(day)s", time=clock, day=day)
    return _("before %(time)s, %(day)s", time=clock, day=day)


def _relative_day(offset: int) -> str:
    if offset == 0:
        return _("on the day of the match")
    if abs(offset) == 1:
        return _("on the day after the match") if offset > 0 else _("on the day before the match")
    if offset > 0:
        return ngettext("%(num)s day after the match", "%(num)s days after the match", offset)
    return ngettext("%(num)s day before the match", "%(num)s days before the match", -offset)
