"""How each kind of value in a rulebook is shown as a text, and read from one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import time
from fractions import Fraction
from typing import Any

from interclub.core.files import cells
from interclub.core.language import _, lazy_gettext
from interclub.core.text import line
from interclub.league.labels.findings import tie_break_name
from interclub.league.season_setup.labels.eligibility import rule_choices
from interclub.league.season_setup.labels.settings import setting_choices
from interclub.rules.league.rulebook_eligibility import RuleKind
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.rulebook_values import tidy


@dataclass(frozen=True)
class NumberKind:
    #: From the rulebook's value.
    show: Callable[[Any], str]
    #: To the value of an override; it raises a ValueError.
    read: Callable[[str], Any]
    hint: str
    #: By text, if there are only these.
    choices: Mapping[str, str] = field(default_factory=dict)
    #: Whether the text is several of the `choices`, in order.
    ordered: bool = False

    def in_words(self, text: str) -> str:
        return "; ".join(str(self.choices.get(part, part)) for part in text.split("; "))


def choice(choices: Mapping[str, str]) -> NumberKind:
    def read(text: str) -> str:
        if text not in choices:
            raise ValueError(text)
        return text

    return NumberKind(str, read, "", choices)


def ordered(choices: Mapping[str, str]) -> NumberKind:
    return NumberKind("; ".join, lambda text: list(map(choice(choices).read, _parts(text))), "", choices, ordered=True)


def optional(kind: NumberKind) -> NumberKind:
    """An empty text unsets it."""
    return replace(
        kind,
        show=lambda value: "" if value is None else kind.show(value),
        read=lambda text: kind.read(text) if text else None,
        choices={"": "–", **kind.choices} if kind.choices else {},
    )


def or_word(kind: NumberKind, hint: str, *words: str) -> NumberKind:
    return NumberKind(
        lambda value: value if value in words else kind.show(value),
        lambda text: text.lower() if text.lower() in words else kind.read(text),
        hint,
    )


def _signed_points(text: str) -> float:
    size = text.lstrip("-\N{MINUS SIGN}")
    if not size:
        raise ValueError(text)
    return cells.match_points(size) * (1 if size == text else -1)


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
EUROS = NumberKind(_amount, _euros, lazy_gettext("{Currency}, such as 12.50."))
CLOCK = NumberKind(
    lambda at: f"{at:%H:%M}",
    _clock,
    lazy_gettext("A time, such as 14:00."),
)
SWITCH = NumberKind(lambda on: str(int(on)), _switch, "", {"0": lazy_gettext("No"), "1": lazy_gettext("Yes")})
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
    lazy_gettext("{Currency} from first place down, such as 300; 175."),
)
TARIFF = NumberKind(
    PRIZES.show, _tariff, lazy_gettext("{Currency}: one amount, or one for each board, such as 100; 80.")
)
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
POINTS = NumberKind(str, _signed_points, lazy_gettext("A whole or half number, such as 1 or 0.5."))
HALVES = replace(POINTS, show=lambda halves: str(tidy(halves / 2)))
TEXT = NumberKind(str, line, "")
CAPITALS = NumberKind(str, str.upper, "")
BOARD_FINE = replace(
    SWITCH, show=lambda fine: SWITCH.show(bool(fine)), read=lambda text: "board" if _switch(text) else 0
)
#: The season is asked for these.
RATES = ("arbiters.day_allowance", "arbiters.kilometre_allowance")
#: By the type of the value, unless the key or its last word says more.
BY_TYPE = {bool: SWITCH, int: WHOLE, str: MONTH_DAY, time: CLOCK, Fraction: SHARE, frozenset: DIVISIONS}
BY_WORD = {
    **dict.fromkeys(("fee", "fine", "deposit", "allowance"), EUROS),
    **dict.fromkeys(("announced", "unannounced"), TARIFF),
    "prizes": PRIZES,
    "compared": GROUPS,
    "windows": WINDOWS,
    "periods": PERIODS,
}


def _yes_or_no(yes: str, no: str) -> NumberKind:
    """For a setting with two values, whose name reads as a question."""
    return replace(SWITCH, show=lambda value: SWITCH.show(value == yes), read=lambda text: yes if _switch(text) else no)


def by_key() -> dict[str, NumberKind]:
    """Those that can be `optional` are listed while they are unset."""
    points = ("tables.win", "tables.draw", "tables.loss", "forfeits.match_points")
    counts = ("forfeits.excluded_after", "forfeits.boards_per_point", "lists.size", "lists.nominees")
    colours = _("W for White and B for Black, from board 1, such as BW or WBBW. The pattern repeats.")
    return {
        **dict.fromkeys(points, POINTS),
        **dict.fromkeys(counts, optional(WHOLE)),
        **{f"game_points.{name}": HALVES for name in ("win", "draw", "loss", "absent")},
        **{key: choice(choices) for key, choices in setting_choices().items()},
        "game_points.absent_above": optional(HALVES),
        "matches.colours": replace(CAPITALS, hint=colours),
        "tables.forfeit": or_word(POINTS, _("A whole or half number, or “loss” for as many as a loss."), "loss"),
        "tables.tie_breaks": ordered({rule.value: tie_break_name(rule) for rule in TieBreak}),
        "forfeits.minimum_present": optional(SHARE),
        "forfeits.score": optional(HALVES),
        "forfeits.team_fine": optional(EUROS),
        **dict.fromkeys(RATES, optional(EUROS)),
        "withdrawals.keep_from": optional(
            or_word(SHARE, _("A fraction such as 1/2, or “last-round”. Empty: they are always struck."), "last-round")
        ),
        "eligibility.reserve-cap.fine": BOARD_FINE,
        "moving.direction": _yes_or_no("either", "earlier"),
        "moving.agreed_by": _yes_or_no("captains", "managers"),
        "moving.consent": _yes_or_no("director", "opponent"),
        "moving.eligibility": _yes_or_no("actual", "original"),
        "moving.latest": optional(MONTH_DAY),
    }


def of_rule(kind: RuleKind) -> dict[str, NumberKind]:
    """By the name of each setting that an eligibility rule may have."""
    counts = ("tolerance", "boards_off", "locks_at", "ignored_boards", "margin", "higher_teams", "from_round")
    switches = ("listed", "affiliated", "not_suspended", "own_team", "equal_teams", "across_clubs", "nominees_exempt")
    choices = {name: choice(own) for name, own in rule_choices().items()}
    players = NumberKind(
        str,
        lambda text: _share(text) if "/" in text else WHOLE.read(text),
        _("A number of players, or a fraction of the boards such as 1/2."),
    )
    limit = _("A rating; or “best-nominee”, or “higher-team” for the average of the club's higher team.")
    matches = or_word(WHOLE, _("A number of matches, or “round” for the number of the round."), "round")
    fine = or_word(EUROS, _("An amount; or “board” or “team” for that of a forfeit."), "board", "team")
    cost = {"sanction": choices["sanction"], "fine": fine, "board_points": HALVES, "match_points": POINTS}
    cost |= {"excludes": SWITCH, "article": TEXT}
    return {
        **dict.fromkeys(counts, WHOLE),
        **dict.fromkeys((*switches, "returning"), SWITCH),
        **dict.fromkeys(("most_players", "unrated"), optional(WHOLE)),
        **dict.fromkeys(("tag", "or_tag"), optional(replace(TEXT, hint=_("One word, such as non-member.")))),
        **choices,
        **cost,
        **{f"repeat.{name}": optional(one) for name, one in cost.items()},
        "repeat.beside": optional(SWITCH),
        "sex": optional(choices["sex"]),
        "rating_from": ordered(choices["rating_from"].choices),
        "nationality": optional(replace(CAPITALS, hint=_("Three letters, such as FRA."))),
        "divisions": optional(replace(DIVISIONS, hint=_("Numbers, such as 1; 2. Empty for all."))),
        "not_compared": GROUPS,
        "limit": optional(or_word(WHOLE, limit, "best-nominee", "higher-team")),
        "minimum": optional(players),
        "maximum": matches if kind is RuleKind.APPEARANCES else optional(players),
    }
