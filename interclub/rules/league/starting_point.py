"""Fits a rulebook that is only a starting point to a league's own divisions and dates."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from interclub.rules.common.berger import rounds_needed
from interclub.rules.common.text import fold
from interclub.rules.league.plan import Plan, without
from interclub.rules.league.planning import rounds_by_division
from interclub.rules.league.rulebook import BY_DIVISION, PinnedRulebook, Rulebook, merged
from interclub.rules.league.rulebook_keys import own_values
from interclub.rules.league.rulebook_upgrade import Document

MAX_DIVISIONS = 20
WEEK = timedelta(weeks=1)


def division_names(labels: Iterable[str], rulebook: Rulebook, order: Sequence[str] = ()) -> list[str]:
    """From the top down, for teams whose divisions are written as `labels`.

    The rulebook's own names, and plain numbers, keep their places. Other names follow `order`, and else come as they
    were met, ahead of those with a number.
    """
    used = list({fold(label): label for label in filter(None, labels)}.values())
    own = [division.name for division in rulebook.divisions.values()]
    for known in (own, [str(number) for number in range(1, MAX_DIVISIONS + 1)]):
        places = {fold(name): place for place, name in enumerate(known, 1)}
        if all(fold(label) in places for label in used):
            return known[: max((places[fold(label)] for label in used), default=1)]

    def rank(label: str) -> tuple[int, int]:
        number = re.search(r"[0-9]{1,9}", label)
        return order.index(label) if label in order else len(order), int(number[0]) if number else 0

    return sorted(used, key=rank)


def with_divisions(pinned: PinnedRulebook, names: Sequence[str]) -> Document:
    """The rulebook's settings with these divisions. One that is added is like the lowest, and joined to it."""
    document, lowest = _set_only(merged(*pinned.documents)), min(len(names), len(pinned.rulebook.divisions))
    for key, value in own_values(pinned.rulebook).items():
        if isinstance(value, frozenset) and value and not key.endswith(".skips"):
            _narrow(document, key.split("."), [number for number in sorted(value) if number <= len(names)])
    written = document["divisions"]
    divisions = [written[str(min(number, lowest))] | {"name": name} for number, name in enumerate(names, 1)]
    for upper in divisions[lowest - 1 : -1]:
        upper["relegated"] = divisions[-1].get("promoted", 0)
    divisions[-1] = {key: value for key, value in divisions[-1].items() if not key.endswith("relegated")}
    document["divisions"] = {str(number): division for number, division in enumerate(divisions, 1)}
    return document | {"unconfirmed": [key for key in pinned.doubted if _exists(document, key)]}


def _set_only(table: Mapping[str, Any], *, of_rules: bool = False) -> Document:
    """TOML has no null: a section or a rule that a season has unset is `false`."""
    kept = ((key, value) for key, value in table.items() if value is not None or of_rules or key in BY_DIVISION)
    return {
        key: _set_only(value, of_rules=key == "eligibility") if isinstance(value, Mapping) else value
        for key, value in ((key, False if value is None else value) for key, value in kept)
    }


def _narrow(table: Document, path: Sequence[str], numbers: list[int]) -> None:
    """A rule goes with the last division in which it holds."""
    name, *rest = path
    if name not in table:
        return
    if rest == ["divisions"] and not numbers:
        del table[name]
    elif rest:
        _narrow(table[name], rest, numbers)
    else:
        table[name] = numbers


def _exists(table: object, key: str) -> bool:
    name, _dot, rest = key.partition(".")
    return isinstance(table, Mapping) and name in table and (not rest or _exists(table[name], rest))


def rounds_played(rulebook: Rulebook, sizes: Mapping[int, int]) -> int:
    """How many common dates series of these sizes take, by division."""
    return max(
        rounds_needed(size, rulebook.calendar.legs(size + size % 2)) + len(rulebook.divisions[number].skips)
        for number, size in sizes.items()
    )


def days_of_play(rulebook: Rulebook, first: date, last: date) -> list[date]:
    """Each of the rulebook's days of the week in that span."""
    start = first + timedelta(days=(rulebook.matches.weekday.number - first.weekday()) % 7)
    return [start + WEEK * week for week in range((last - start) // WEEK + 1)]


def full_rounds(rulebook: Rulebook) -> int:
    """How many dates a season's plan must have, whatever its teams."""
    return max(count + len(rulebook.divisions[number].skips) for number, count in rounds_by_division(rulebook).items())


def spread(rulebook: Rulebook, days: Sequence[date], rounds: int) -> Plan:
    """So many rounds, evenly from the first of the days to the last. Those that no series plays follow weekly."""
    dates = tuple(days[index * (len(days) - 1) // max(rounds - 1, 1)] for index in range(rounds))
    dates += tuple(dates[-1] + WEEK * more for more in range(1, full_rounds(rulebook) - rounds + 1))
    return Plan(dates, {number: without(dates, one.skips) for number, one in rulebook.divisions.items() if one.skips})
