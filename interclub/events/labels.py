"""An event's presets, notes, pairings and scores in words."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from babel.numbers import format_decimal

from interclub.core.language import _, figures, locale
from interclub.errors import translatable
from interclub.events.models import CellPart
from interclub.rules.common.results import Result, Side
from interclub.rules.events.event import AbsenceKind, EntrantId, Event, EventNote, EventPlayer, Pairing
from interclub.rules.events.keizer.evenings import Evening, EveningKind
from interclub.rules.events.table import StandingsTable

MAX_NAMED = 5
WORDING = {
    "swiss": (
        translatable("Swiss"),
        translatable("For an open tournament: in each round, players with the same score meet."),
    ),
    "blitz": (
        translatable("Blitz"),
        translatable("For a Swiss of quick games on one day, which are not rated."),
    ),
    "rapid": (
        translatable("Rapid"),
        translatable("For a Swiss of rapid games over a day or two, which are not rated."),
    ),
    "round-robin": (
        translatable("Round robin"),
        translatable("For a small, closed field in which everybody meets everybody."),
    ),
    "youth": (
        translatable("Youth championship"),
        translatable("For young players who play together, with a ranking for each age category and for girls."),
    ),
    "youth-rapid": (
        translatable("Youth rapid"),
        translatable(
            "For a day of rapid games among young players, with a ranking for each age category and for girls."
        ),
    ),
    "youth-blitz": (
        translatable("Youth blitz"),
        translatable(
            "For a day of quick games among young players, with a ranking for each age category and for girls."
        ),
    ),
    "youth-round-robin": (
        translatable("Youth round robin"),
        translatable("For a youth championship that is small enough for everybody to meet everybody."),
    ),
    "schools": (
        translatable("Secondary schools"),
        translatable("For school teams with a fixed board order, paired as a Swiss."),
    ),
    "schools-primary": (
        translatable("Primary schools"),
        translatable("For primary school teams with a fixed board order, with no play-off for the title."),
    ),
    "youth-interclubs-u16": (
        translatable("Youth teams, under 16"),
        translatable("For clubs' youth teams: groups, then semi-finals and a final."),
    ),
    "youth-interclubs-u20": (
        translatable("Youth teams, under 20"),
        translatable("For clubs' youth teams: groups, then semi-finals and a final."),
    ),
    "keizer": (
        translatable("Keizer ladder"),
        translatable("For a club's season of evenings, on which whoever turns up plays."),
    ),
    "bughouse": (
        translatable("Bughouse"),
        translatable("For one night of duos, drawn by lot, who play two games in each round."),
    ),
}


def sentence(note: EventNote, event: Event) -> str:
    names = [event.by_id[one].name if one in event.by_id else "?" for one in note.entrants]
    first, second = [*names, "", ""][:2]
    return _(note.text, first=first, second=second, names=", ".join(names), value=note.value)


def figure(value: Fraction | None, pattern: str = "0.##") -> str:
    if value is None:
        return ""
    return format_decimal(Decimal(value.numerator) / value.denominator, pattern, locale=locale())


def patterns(table: StandingsTable, beside: Iterable[StandingsTable] = ()) -> list[str]:
    """For `figure`, by column: as many decimals as any of its values needs, here or in the tables beside it."""
    values: dict[str, list[Fraction | None]] = defaultdict(list)
    for one in (table, *beside):
        for line in one.lines:
            for column, value in zip(one.columns, line.values, strict=True):
                values[column.key].append(value)
    return [_pattern(values[column.key]) for column in table.columns]


def _pattern(values: Iterable[Fraction | None]) -> str:
    hundredths = [round(100 * value) for value in values if value]
    if any(one % 10 for one in hundredths):
        return "0.00"
    return "0.0" if any(one % 100 for one in hundredths) else "0"


def evening_text(evening: Evening, event: Event) -> str:
    if evening.opponent is not None:
        name = event.by_id[evening.opponent].name
    elif evening.outsider:
        name = _("an outsider rated %(rating)d", rating=evening.outsider)
    else:
        name = _("an unrated outsider")
    if evening.kind is EveningKind.GAME:
        return (
            _("Lost to %(name)s", name=name),
            _("Drew with %(name)s", name=name),
            _("Beat %(name)s", name=name),
        )[evening.halves]
    return {
        EveningKind.PENDING: _("No result yet against %(name)s", name=name),
        EveningKind.FORFEIT_WIN: _("Won by forfeit against %(name)s", name=name),
        EveningKind.BYE: _("Bye"),
        EveningKind.CLUB_DUTY: _("Away for the club"),
        EveningKind.NOTIFIED: _("Absent with notice"),
        EveningKind.NO_MEMBER: _("Did not take part"),
        EveningKind.NOT_ENTERED: _("Had not entered yet"),
        EveningKind.FORCE_MAJEURE: _("Absent, with the cap waived"),
        EveningKind.UNANNOUNCED: _("Absent without notice"),
    }[evening.kind]


def phrase(text: str) -> str:
    """A message that a system supplies. The empty one would give the catalogue's header."""
    return _(text) if text else ""


def absence_name(kind: AbsenceKind) -> str:
    return {
        AbsenceKind.NO_POINT: _("Absent, no point"),
        AbsenceKind.HALF_POINT: _("Half-point bye"),
        AbsenceKind.FULL_POINT: _("Full-point bye"),
        AbsenceKind.PAIRING_BYE: _("The pairing's bye"),
        AbsenceKind.NOTIFIED: _("Absent with notice"),
        AbsenceKind.CLUB_DUTY: _("Club duty"),
        AbsenceKind.FORCE_MAJEURE: _("Force majeure"),
        AbsenceKind.UNANNOUNCED: _("Absent without notice"),
    }[kind]


def _is_turned(pairing: Pairing) -> bool:
    return pairing.outsider is not None and pairing.outsider[1] is Side.HOME


def outsider_name(rating: int) -> str:
    return _("Outside opponent (%(rating)s)", rating=rating) if rating else _("Outside opponent")


def sides(pairing: Pairing, event: Event) -> list[tuple[EntrantId | None, str]]:
    """White or the home team first, each with its name. A bye and an outsider have no id."""
    other = outsider_name(pairing.outsider[0]) if pairing.outsider else _("Bye")
    both = [(one, other if one is None else event.by_id[one].name) for one in (pairing.first, pairing.second)]
    return both[::-1] if _is_turned(pairing) else both


def signs(pairing: Pairing) -> str:
    """The score so far, in the order of `sides`; empty without a result."""
    if not any(board.result for board in pairing.boards):
        return ""
    first, second = pairing.halves
    score = figures.score((second, first) if _is_turned(pairing) else (first, second))
    return f"{score} F" if pairing.is_forfeit else score


def in_words(event: Event, part: CellPart, value: str) -> str:
    if part is CellPart.RESULT:
        return figures.result(Result(value)) if value else _("no result")
    player = event.players.get(int(value)) if value else None
    return player.name if player else _("nobody")


def namesake_hint(guest: EventPlayer, members: list[str]) -> str:
    return _(
        "%(name)s is also the name of member %(members)s. If that is who you mean, enter them by their member number: "
        "a guest has no rating from the list, and no game of theirs is rated.",
        name=guest.name,
        members=", ".join(members[:MAX_NAMED]),
    )
