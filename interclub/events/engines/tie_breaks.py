"""FIDE's tie-breaks for players (handbook C.07), by gacrux. They are quick, so they run in this process."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.engines.gacrux_input import tournament
from interclub.rules.events.event import Event
from interclub.rules.events.swiss.history import pairing_order, sheet_of
from interclub.rules.events.swiss.sheet import PAIRING_BYE, ZERO_BYE, SwissSheet
from interclub.rules.events.table import StandingsColumn, StandingsLine, StandingsTable

POINTS = StandingsColumn("PTS", translatable("Pts"), translatable("Points"))
#: The keys are FIDE's codes, and so are the headings in any language.
TIE_BREAKS = (
    StandingsColumn("DE", "DE", translatable("Direct encounter: the place among those who are tied")),
    StandingsColumn("WIN", "WIN", translatable("Wins, with those by forfeit and full-point byes")),
    StandingsColumn("WON", "WON", translatable("Games won at the board")),
    StandingsColumn("BPG", "BPG", translatable("Games played with Black")),
    StandingsColumn("BWG", "BWG", translatable("Games won with Black")),
    StandingsColumn("BH", "BH", translatable("Buchholz")),
    StandingsColumn("BH/C1", "BH-C1", translatable("Buchholz without the lowest")),
    StandingsColumn("BH/C2", "BH-C2", translatable("Buchholz without the two lowest")),
    StandingsColumn("BH/M1", "BH-M1", translatable("Median Buchholz")),
    StandingsColumn("AOB", "AOB", translatable("Average Buchholz of the opponents")),
    StandingsColumn("SB", "SB", translatable("Sonneborn-Berger")),
    StandingsColumn("SB/C1", "SB-C1", translatable("Sonneborn-Berger without the lowest")),
    StandingsColumn("KS", "KS", translatable("Koya: points against those who scored half or more")),
    StandingsColumn("PS", "PS", translatable("Progressive score")),
    StandingsColumn("ARO", "ARO", translatable("Average rating of the opponents, if all players are rated")),
    StandingsColumn(
        "ARO/C1", "ARO-C1", translatable("Average rating of the opponents without the lowest, if all are rated")
    ),
    StandingsColumn("TPR", "TPR", translatable("Tournament performance rating, if all players are rated")),
)
_BY_KEY = {column.key: column for column in TIE_BREAKS}


def table(event: Event, keys: Sequence[str], *, all_play_all: bool = False) -> StandingsTable:
    """The event's entrants by points, then by these keys of `TIE_BREAKS`. A game with no result counts as unplayed.

    With `all_play_all`, a bye scores nothing, and a forfeit counts as a game.
    """
    if unknown := [key for key in keys if key not in _BY_KEY]:
        # gacrux would give everybody a zero.
        names = {"unknown": ", ".join(unknown), "known": ", ".join(_BY_KEY)}
        raise UserError(_("Unknown tie-break: %(unknown)s. Choose from %(known)s.", **names))
    columns = (POINTS, *(_BY_KEY[key] for key in keys))
    order, rounds = pairing_order(event), len(event.rounds)
    while rounds and not event.rounds[rounds - 1].has_results and not event.rounds[rounds - 1].is_complete:
        rounds -= 1
    if not rounds or not order:
        return StandingsTable(
            columns, tuple(StandingsLine(one, 1, (Fraction(0), *[None] * len(keys))) for one in order)
        )

    from gacrux.tiebreak import tiebreak

    sheet = sheet_of(event, rounds, {}, order, ZERO_BYE if all_play_all else PAIRING_BYE)
    record = tournament(replace(sheet, rounds=rounds))
    codes = {"KS": _koya(sheet)} if all_play_all else {}
    options = {"tiebreak": [codes.get(column.key, column.key) for column in columns], "check": False}
    options["pre_determined" if all_play_all else "swiss"] = True
    found = tiebreak(record, rounds, options).compute_tiebreaks(record, options)["competitors"]
    lines = (
        StandingsLine(order[one["cid"] - 1], one["rank"], tuple(map(_value, columns, one["tiebreakScore"])))
        for one in sorted(found, key=lambda one: (one["rank"], one["cid"]))
    )
    return StandingsTable(columns, tuple(lines))


def _koya(sheet: SwissSheet) -> str:
    """Name Koya with its threshold in half-points: half of what a player can have scored.

    gacrux would derive it from the rounds, but a player has fewer games than that once another is struck.
    """
    games = max(sum(bool(entry.opponent) for entry in card.entries) for card in sheet.cards.values())
    return f"KS/L0/L+{games}"


def _value(column: StandingsColumn, value: object) -> Fraction | None:
    """A direct encounter that decides nothing is a 0 to gacrux."""
    return None if value is None or (column.key == "DE" and not value) else Fraction(str(value))
