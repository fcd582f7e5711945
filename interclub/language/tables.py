"""Why teams that are level on match points stand in the order that they do."""

from collections.abc import Sequence
from itertools import pairwise

from interclub.language import _, figures
from interclub.rules.league.rulebook import TieBreak
from interclub.rules.league.tables import Standing


def tie_break_name(rule: TieBreak) -> str:
    return {
        TieBreak.BOARD_POINTS: _("board points"),
        TieBreak.PLAY_OFF: _("the play-off"),
        TieBreak.SONNEBORN_BERGER_MATCH: _("Sonneborn-Berger on match points"),
        TieBreak.SONNEBORN_BERGER_BOARD: _("Sonneborn-Berger on board points"),
    }[rule]


def tie_notes(table: Sequence[Standing]) -> list[str]:
    notes = []
    for upper, lower in pairwise(row for row in table if row.excluded_in is None):
        teams = {"upper": upper.team, "lower": lower.team}
        if rule := upper.ahead_by:
            values = {"rule": tie_break_name(rule), "more": _value(upper, rule), "less": _value(lower, rule)}
            notes.append(_("%(upper)s is ahead of %(lower)s on %(rule)s: %(more)s to %(less)s.", **teams, **values))
        elif upper.rank == lower.rank and upper.played:
            notes.append(_("%(upper)s and %(lower)s are level on every count, and share their rank.", **teams))
    if due := [row.team for row in table if row.play_off_due]:
        notes.append(_("A play-off is due for %(teams)s. Their places are provisional.", teams=", ".join(due)))
    return notes


def _value(row: Standing, rule: TieBreak) -> str:
    value = row.value(rule)
    if rule is TieBreak.SONNEBORN_BERGER_BOARD:
        return f"{value // 4}{('', '¼', '½', '¾')[value % 4]}"
    return figures.points(value) if rule is TieBreak.BOARD_POINTS else str(value)
