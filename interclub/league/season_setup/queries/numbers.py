"""The rulebook's numbers as texts to edit, and typed texts as a season's overrides."""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from datetime import time
from fractions import Fraction
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from interclub.core.files import cells
from interclub.core.files.settings_problems import cause
from interclub.core.language import _, lazy_gettext
from interclub.errors import UserError
from interclub.league.season_setup.labels.settings import limit_names, section_names, setting_names
from interclub.rules.league.rulebook import Limit, Part, PinnedRulebook, Rulebook, RulebookError
from interclub.rules.league.rulebook_checks import contradictions
from interclub.rules.league.rulebook_keys import related, value_at


@dataclass(frozen=True)
class NumberKind:
    #: From the rulebook's value.
    show: Callable[[Any], str]
    #: To the value of an override; it raises a ValueError.
    read: Callable[[str], Any]
    hint: str


def _amount(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}".removesuffix(".00")


def _euros(text: str) -> float:
    cents = cells.cents(text)
    return cents / 100 if cents % 100 else cents // 100


def _parts(text: str) -> list[str]:
    """A comma separates only with a space after it: 12,50 is one amount."""
    return [part for part in re.split(r",\s|[;\s]", text) if part]


def _tariff(text: str) -> float | list[float]:
    amounts = list(map(_euros, _parts(text)))
    return amounts[0] if len(amounts) == 1 else amounts


def _share(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2}|[.,][0-9]{1,3})?", text):
        raise ValueError(text)
    return str(Fraction(text.replace(",", ".")))


def _clock(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,2}:[0-9]{2}", text):
        raise ValueError(text)
    return time.fromisoformat(text.zfill(5)).isoformat("minutes")


def _switch(text: str) -> bool:
    if text not in ("0", "1"):
        raise ValueError(text)
    return text == "1"


def _windows(text: str) -> list[dict[str, str]]:
    """A window of two dates has no first day."""
    names = ("filed_from", "filed_by", "play_from")
    windows = filter(None, map(str.split, re.split(r"[;,]", text)))
    return [dict(zip(names[1:] if len(days) < len(names) else names, days, strict=True)) for days in windows]


def _periods(text: str) -> list[dict[str, int]]:
    periods = (list(map(cells.whole(1, 10_000), part.split("/"))) for part in _parts(text.replace(",", " ")))
    return [dict(zip(("minutes", "moves")[: len(one)], one, strict=True)) for one in periods]


WHOLE = NumberKind(str, cells.whole(-10_000, 10_000), lazy_gettext("A whole number."))
EUROS = NumberKind(_amount, _euros, lazy_gettext("Euros, such as 12.50."))
CLOCK = NumberKind(
    lambda at: f"{at:%H:%M}",
    _clock,
    lazy_gettext("A time, such as 14:00."),
)
SWITCH = NumberKind(lambda on: str(int(on)), _switch, lazy_gettext("1 for yes, 0 for no."))
SHARE = NumberKind(str, _share, lazy_gettext("A fraction, such as 1/2."))
DIVISIONS = NumberKind(
    lambda numbers: "; ".join(map(str, sorted(numbers))),
    lambda text: sorted(set(map(cells.whole(1, 99), _parts(text.replace(",", " "))))),
    lazy_gettext("Numbers, such as 1; 2."),
)
GROUPS = NumberKind(
    lambda groups: "; ".join(" ".join(map(str, sorted(group))) for group in groups),
    lambda text: list(filter(None, map(DIVISIONS.read, text.split(";")))),
    lazy_gettext("Groups of numbers, such as 2 3; 4 5 6."),
)
PRIZES = NumberKind(
    lambda amounts: "; ".join(map(_amount, amounts)),
    lambda text: list(map(_euros, _parts(text))),
    lazy_gettext("Euros from first place down, such as 300; 175."),
)
TARIFF = NumberKind(PRIZES.show, _tariff, lazy_gettext("Euros: one amount, or one for each board, such as 100; 80."))
MONTH_DAY = NumberKind(str, str, lazy_gettext("Month and day, such as 09-01."))
WINDOWS = NumberKind(
    lambda windows: "; ".join(f"{one.filed_from or ''} {one.filed_by} {one.play_from}".strip() for one in windows),
    _windows,
    lazy_gettext(
        "For each window, as month-day: first day (optional), last day, playing from. "
        "Such as 11-01 11-15 11-01; 01-03 01-02."
    ),
)
PERIODS = NumberKind(
    lambda periods: "; ".join(f"{one.minutes}/{one.moves}" if one.moves else str(one.minutes) for one in periods),
    _periods,
    lazy_gettext("Minutes/moves for each period, and only minutes for the last, such as 90/40; 30."),
)
POINTS = NumberKind(str, cells.match_points, lazy_gettext("A whole or half number, such as 1 or 0.5."))
BOARD_FINE = NumberKind(lambda fine: SWITCH.show(bool(fine)), lambda text: "board" if _switch(text) else 0, SWITCH.hint)


def _choice(yes: str, no: str) -> NumberKind:
    """For a setting with two values, whose name reads as a question."""
    return NumberKind(lambda value: SWITCH.show(value == yes), lambda text: yes if _switch(text) else no, SWITCH.hint)


#: By the type of the value, unless the key's last word says more.
BY_TYPE = {bool: SWITCH, int: WHOLE, str: MONTH_DAY, time: CLOCK, Fraction: SHARE, frozenset: DIVISIONS}
BY_KEY = {
    "moving.direction": _choice("either", "earlier"),
    "moving.agreed_by": _choice("captains", "managers"),
    "moving.consent": _choice("director", "opponent"),
    "moving.eligibility": _choice("actual", "original"),
    **dict.fromkeys(("tables.win", "tables.draw", "tables.loss"), POINTS),
    "eligibility.reserve-cap.fine": BOARD_FINE,
}
BY_WORD = {
    **dict.fromkeys(("fee", "fine", "deposit", "allowance"), EUROS),
    **dict.fromkeys(("announced", "unannounced"), TARIFF),
    "prizes": PRIZES,
    "compared": GROUPS,
    "windows": WINDOWS,
    "periods": PERIODS,
}


@dataclass(frozen=True)
class RulebookSetting:
    #: Such as "divisions.1.entry_fee".
    key: str
    section: str
    name: str
    kind: NumberKind
    text: str


class InvalidValuesError(UserError):
    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{label(key)}: {problem}" for key, problem in problems.items()))
        self.problems = problems


def sections(rulebook: Rulebook) -> dict[str, str]:
    divisions = {f"divisions.{n}": _("Division %(name)s", name=one.name) for n, one in rulebook.divisions.items()}
    off = {part.value for part in Part if not rulebook.has(part)}
    return divisions | {
        key: name for key, name in section_names().items() if key not in off or key in rulebook.model_fields_set
    }


def settings(rulebook: Rulebook) -> Iterator[RulebookSetting]:
    names = setting_names()
    for section in sections(rulebook):
        for general, name in names.items():
            group, _dot, rest = general.partition(".")
            if group == section.partition(".")[0]:
                yield from _settings_at(rulebook, section, f"{section}.{rest}", name)


def _settings_at(rulebook: Rulebook, section: str, key: str, name: str) -> Iterator[RulebookSetting]:
    value = value_at(rulebook, key)
    if isinstance(value, Limit):
        for part, part_name in limit_names(name).items():
            yield from _settings_at(rulebook, section, f"{key}.{part}", part_name)
    elif value is not None:
        kind = BY_KEY.get(key) or BY_WORD.get(re.split(r"[._]", key)[-1]) or BY_TYPE[type(value)]
        yield RulebookSetting(key, section, name, kind, kind.show(value))


def doubted(pinned: PinnedRulebook) -> list[RulebookSetting]:
    """Those that no official text confirms, nor the season."""
    return [one for one in settings(pinned.rulebook) if any(related(one.key, key) for key in pinned.doubted)]


def doubts_in_words(pinned: PinnedRulebook) -> list[str]:
    """For whoever creates a season with a command."""
    if not pinned.awaits_confirmation:
        return []
    return [
        _("No official text confirms these values:"),
        *(f"  {label(one.key)}: {one.text or '–'}" for one in doubted(pinned)),
        _(
            "Until the RTN confirms or changes them, under Season or with `interclub season confirm`, no finding "
            "is upheld by a ruling here and none is charged."
        ),
    ]


def texts(rulebook: Rulebook) -> dict[str, str]:
    return {setting.key: setting.text for setting in settings(rulebook)}


def label(key: str) -> str:
    """Of a setting, or of a whole section."""
    names, general = section_names() | setting_names(), re.sub(r"\.\d+", "", key)
    parent, _dot, last = general.rpartition(".")
    name = names.get(general) or limit_names(names.get(parent, parent)).get(last, "")
    if division := re.match(r"divisions\.(\d+)", key):
        return " · ".join(filter(None, (_("Division %(name)s", name=division[1]), name)))
    return name or key


def overridden(pinned: PinnedRulebook, typed: Mapping[str, str]) -> PinnedRulebook:
    """With the typed texts, by key. A value that is the rulebook's own again needs no override."""
    known = {setting.key: setting for setting in settings(pinned.rulebook)}
    (base, overrides), problems = deepcopy(pinned.documents), {}
    for key, text in typed.items():
        if key not in known:
            raise UserError(_("The rulebook has no number %(key)s.", key=key))
        try:
            if text.strip() != known[key].text:
                _put(overrides, base, key.split("."), known[key].kind.read(text.strip()))
        except ValueError:
            problems[key] = _("This cannot be read. %(hint)s", hint=known[key].kind.hint)
    if problems:
        raise InvalidValuesError(problems)
    return _consistent(_valid(PinnedRulebook(pinned.text, overrides), known), pinned)


def _consistent(pinned: PinnedRulebook, before: PinnedRulebook) -> PinnedRulebook:
    """A contradiction that the season had already does not block another change."""
    old = contradictions(before.rulebook)
    if new := [one for one in contradictions(pinned.rulebook) if one not in old]:
        raise InvalidValuesError({one.key: _named(_(one.cause, **one.figures), one.key) for one in new})
    return pinned


def _put(overrides: dict[str, Any], base: Mapping[str, Any], path: list[str], value: object) -> None:
    key, *rest = path
    if rest:
        _put(overrides.setdefault(key, {}), base.get(key, {}), rest, value)
    else:
        overrides[key] = value
    if overrides[key] in ({}, base.get(key)):
        del overrides[key]


def _valid(pinned: PinnedRulebook, known: Mapping[str, RulebookSetting]) -> PinnedRulebook:
    try:
        _rulebook = pinned.rulebook
    except RulebookError as error:
        if not isinstance(error.__cause__, ValidationError):
            raise
        problems = {}
        for problem in error.__cause__.errors():
            place = ".".join(map(str, problem["loc"]))
            key = next((key for key in known if f"{place}.".startswith(f"{key}.")), place)
            problems[key] = _in_words(problem, place)
        raise InvalidValuesError(problems) from error
    return pinned


def _in_words(problem: ErrorDetails, place: str) -> str:
    return _named(cause(problem), place)


def _named(plain: str, place: str) -> str:
    """The rulebook's own messages name a key in backticks."""
    names, group = setting_names(), place.partition(".")[0]
    return re.sub(r"`(\w+)`", lambda key: f"“{names.get(f'{group}.{key[1]}', key[1])}”", plain) + "."
