"""The words for competitions and for the ties of a cup."""

from collections.abc import Mapping

from interclub.core.language import _
from interclub.league.labels.findings import tie_break_name
from interclub.rules.league.competition import Carry, CompetitionKind, Ground, Slot
from interclub.rules.league.knockout import Bracket, Tie
from interclub.seasons.models import TeamRow


def kind_name(kind: str) -> str:
    names = {
        CompetitionKind.LEAGUE: _("Further league"),
        CompetitionKind.CUP: _("Knockout cup"),
        CompetitionKind.SECOND_PHASE: _("Second phase"),
    }
    return names[CompetitionKind(kind)]


def carry_name(carry: str) -> str:
    return {
        Carry.ALL: _("All results of the first phase count"),
        Carry.MUTUAL: _("The results between the teams of a pool count"),
        Carry.NONE: _("No result of the first phase counts"),
    }[Carry(carry)]


def ground_name(ground: str) -> str:
    return {
        Ground.BLITZ: _("Blitz or rapid games"),
        Ground.LOT: _("Lot"),
        Ground.REPLAY: _("Replay"),
        Ground.AWARDED: _("Decision"),
    }[Ground(ground)]


def verdict(tie: Tie, teams: Mapping[int, TeamRow]) -> str:
    """Who goes through and why, or what the tie waits for. Empty if it waits only to be played."""
    if tie.is_level:
        return _("The match ended level, and the tie is not decided yet.")
    if tie.ground is None:
        return _("The match ended level, and is replayed.") if len(tie.matches) > 1 else ""
    if not tie.winner:
        return _("No team goes through.")
    team = teams[tie.winner].name
    if tie.tie_break:
        return _("%(team)s wins on %(rule)s.", team=team, rule=tie_break_name(tie.tie_break))
    return {
        Ground.BYE: _("%(team)s has a bye.", team=team),
        Ground.WALKOVER: _("%(team)s wins, because its opponent is out.", team=team),
        Ground.BLITZ: _("%(team)s wins the blitz or rapid games.", team=team),
        Ground.LOT: _("%(team)s wins by lot.", team=team),
        Ground.AWARDED: _("The tie is awarded to %(team)s.", team=team),
    }.get(tie.ground, _("%(team)s wins the tie.", team=team))


def slot_name(slot: Slot, tie: Tie, bracket: Bracket, teams: Mapping[int, TeamRow]) -> str:
    """The team, or the two that it may be, or the tie that it comes from."""
    feeder = bracket.rounds[tie.round - 2][slot.tie - 1] if slot.tie else None
    if feeder is None or feeder.winner is not None:
        number = feeder.winner if feeder else slot.team
        return teams[number].name if number else _("Bye")
    one, other = feeder.teams
    if one and other:
        return _("%(one)s or %(other)s", one=teams[one].name, other=teams[other].name)
    return _("Winner of tie %(number)s", number=slot.tie)
