"""Settings that are each possible, but not together.

They are checked when a rulebook is chosen, never when a season is opened: what a season has pinned must keep opening.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Any

from interclub.errors import translatable
from interclub.rules.common.berger import rounds_needed
from interclub.rules.common.text import nearest
from interclub.rules.league.codes import Code
from interclub.rules.league.rulebook import Division, Part, Rulebook
from interclub.rules.league.rulebook_eligibility import (
    CapRule,
    NomineeRule,
    OrderRule,
    RatingRule,
    RegisteredRule,
    Rule,
)
from interclub.rules.league.rulebook_keys import own_values, values
from interclub.rules.league.rulebook_sections import Limit, Results
from interclub.rules.league.topics import TOPICS

ANY_DAY = date(2001, 1, 15)


@dataclass(frozen=True)
class Contradiction:
    key: str
    #: To be translated, and then filled in with `figures`.
    cause: str
    figures: Mapping[str, object] = field(default_factory=dict)


def contradictions(rulebook: Rulebook) -> list[Contradiction]:
    checks = (_numbering, _references, _divisions, _tables, _deadlines, _holidays, _lists, _rules, _articles)
    return [found for check in (*checks, _unconfirmed) for found in check(rulebook)]


def _numbering(rulebook: Rulebook) -> Iterator[Contradiction]:
    names = set()
    for place, (number, division) in enumerate(sorted(rulebook.divisions.items()), 1):
        if number != place:
            cause = translatable("must be number %(number)s, as divisions count from 1 without a gap")
            yield Contradiction(f"divisions.{number}", cause, {"number": place})
        if division.name in names or not division.name.strip():
            yield Contradiction(f"divisions.{number}.name", translatable("must be a name that no other division has"))
        names.add(division.name)


def _references(rulebook: Rulebook) -> Iterator[Contradiction]:
    """Every set is one of divisions, except the rounds that one skips."""
    for key, value in own_values(rulebook).items():
        groups = [one for one in (value if isinstance(value, tuple) else [value]) if isinstance(one, frozenset)]
        if not key.endswith(".skips"):
            for number in sorted(frozenset[int]().union(*groups) - rulebook.divisions.keys()):
                cause = translatable("names division %(number)s, which does not exist")
                yield Contradiction(key, cause, {"number": number})


def _sections(rulebook: Rulebook, name: str) -> Iterator[tuple[str, Any]]:
    """The league's section, and those of the divisions that differ from it, each with its key."""
    yield name, getattr(rulebook, name)
    for number, division in rulebook.divisions.items():
        if getattr(division, name) != getattr(rulebook, name):
            yield f"divisions.{number}.{name}", getattr(division, name)


def _divisions(rulebook: Rulebook) -> Iterator[Contradiction]:
    for number, division in rulebook.divisions.items():
        yield from _division(f"divisions.{number}", division)
        last = rounds_needed(division.series_size, rulebook.calendar.legs(division.series_size)) + len(division.skips)
        if max(division.skips, default=0) > last:
            cause = translatable("must be among the first %(rounds)s rounds")
            yield Contradiction(f"divisions.{number}.skips", cause, {"rounds": last})
    highest, lowest = min(rulebook.divisions), max(rulebook.divisions)
    for name in ("promoted", "extra_promoted"):
        if getattr(rulebook.divisions[highest], name):
            yield Contradiction(f"divisions.{highest}.{name}", translatable("must be 0 in the highest division"))
    for name in ("relegated", "extra_relegated"):
        if getattr(rulebook.divisions[lowest], name):
            yield Contradiction(f"divisions.{lowest}.{name}", translatable("must be 0 in the lowest division"))


def _division(key: str, division: Division) -> Iterator[Contradiction]:
    extra = bool(division.extra_promoted) + bool(division.extra_relegated)
    if division.promoted + division.relegated + extra > division.series_size:
        cause = translatable("together with `promoted`, exceeds the %(size)s teams of a series")
        yield Contradiction(f"{key}.relegated", cause, {"size": division.series_size})
    if division.series and division.byes >= division.series * division.series_size:
        yield Contradiction(f"{key}.byes", translatable("leaves the division no place for a team"))


def _tables(rulebook: Rulebook) -> Iterator[Contradiction]:
    for key, points in (*_sections(rulebook, "tables"), *_sections(rulebook, "game_points")):
        if points.win <= points.loss:
            yield Contradiction(f"{key}.win", translatable("must be more than `loss`"))
        elif not points.loss <= points.draw <= points.win:
            yield Contradiction(f"{key}.draw", translatable("must lie between `loss` and `win`"))
    for key, tables in _sections(rulebook, "tables"):
        if len(set(tables.tie_breaks)) < len(tables.tie_breaks):
            yield Contradiction(f"{key}.tie_breaks", translatable("names a tie-break twice"))
        if tables.forfeit != "loss" and tables.forfeit > tables.loss:
            yield Contradiction(f"{key}.forfeit", translatable("must not exceed `loss`"))


def _steps(rulebook: Rulebook, key: str, results: Results) -> Iterator[Contradiction]:
    steps = [(name, getattr(results, name)) for name in ("boards", "signature", "confirmation")]
    for (earlier, first), (name, second) in pairwise(steps):
        if second and not first:
            yield Contradiction(f"{key}.{name}", translatable("needs `%(key)s`"), {"key": earlier})
        elif second and rulebook.deadline(second, ANY_DAY).at < rulebook.deadline(first, ANY_DAY).at:
            yield Contradiction(f"{key}.{name}", translatable("must not come before `%(key)s`"), {"key": earlier})
    if results.fined_from == "last-hour" and not results.last_hour:
        yield Contradiction(f"{key}.fined_from", translatable("needs `%(key)s`"), {"key": "last_hour"})


def _deadlines(rulebook: Rulebook) -> Iterator[Contradiction]:
    for key, results in _sections(rulebook, "results"):
        yield from _steps(rulebook, key, results)
    for key, limit in own_values(rulebook).items():
        if isinstance(limit, Limit):
            owner = rulebook.divisions[int(key.split(".")[1])] if key.startswith("divisions.") else rulebook
            start = rulebook.moment(ANY_DAY, owner.matches.start)
            at, is_notice = rulebook.deadline(limit, ANY_DAY).at, key.endswith("notice")
            if is_notice and at > start:
                yield Contradiction(key, translatable("must not come after the start of the match"))
            elif not is_notice and at <= start:
                yield Contradiction(key, translatable("must come after the start of the match"))


def _rules(rulebook: Rulebook) -> Iterator[Contradiction]:
    kinds: dict[str, str] = {}
    for key, rules in _sections(rulebook, "eligibility"):
        for name, rule in rules.items():
            if kinds.setdefault(name, rule.kind) != rule.kind:
                yield Contradiction(f"{key}.{name}.kind", translatable("must be the same in every division"))
            is_own = key == "eligibility" or rule != rulebook.eligibility.get(name)
            if is_own and _needs_lists(rule) and not rulebook.has(Part.LISTS):
                yield Contradiction(f"{key}.{name}", translatable("needs `%(key)s`"), {"key": "lists"})


def _needs_lists(rule: Rule) -> bool:
    return (
        isinstance(rule, NomineeRule)
        or (isinstance(rule, RegisteredRule) and rule.own_team)
        or (isinstance(rule, RatingRule) and rule.rating == "adjusted")
        or (isinstance(rule, OrderRule) and rule.by == "list")
        or (isinstance(rule, CapRule) and (rule.limit == "best-nominee" or rule.exempt != "nobody"))
    )


def _articles(rulebook: Rulebook) -> Iterator[Contradiction]:
    known = {*Code, *rulebook.codes, *TOPICS}
    for code in sorted(rulebook.articles.keys() - known):
        if other := nearest(code, known):
            cause = translatable("is not a setting; did you mean `%(name)s`?")
            yield Contradiction(f"articles.{code}", cause, {"name": str(other)})
        else:
            yield Contradiction(f"articles.{code}", translatable("is not a setting"))


def _lists(rulebook: Rulebook) -> Iterator[Contradiction]:
    lists = rulebook.lists
    if lists.lowest_rating > lists.unrated_minimum:
        yield Contradiction("lists.lowest_rating", translatable("must not exceed `unrated_minimum`"))
    for number, division in rulebook.divisions.items():
        if division.most_titulars not in (None, division.boards) and not lists.chooses_nominees:
            cause = translatable("has no effect unless clubs choose their titulars freely")
            yield Contradiction(f"divisions.{number}.most_titulars", cause)


def _unconfirmed(rulebook: Rulebook) -> Iterator[Contradiction]:
    known = values(rulebook)
    for key in rulebook.unconfirmed:
        if any(f"{one}.".startswith(f"{key}.") for one in known):
            continue
        if other := nearest(key, known):
            cause = translatable("`%(key)s` is not a setting; did you mean `%(other)s`?")
            yield Contradiction("unconfirmed", cause, {"key": key, "other": other})
        else:
            yield Contradiction("unconfirmed", translatable("`%(key)s` is not a setting"), {"key": key})


def _is_country(code: str) -> bool:
    """The library looks a code up among all of its own names, so "utils" is a TypeError, and "NYSE" a market."""
    import holidays

    try:
        return bool(getattr(holidays.country_holidays(code), "country", None))
    except (NotImplementedError, TypeError):
        return False


def _holidays(rulebook: Rulebook) -> Iterator[Contradiction]:
    if rulebook.disputes.holidays and not _is_country(rulebook.disputes.holidays):
        yield Contradiction("disputes.holidays", translatable("must be the code of a country, such as BE"))
