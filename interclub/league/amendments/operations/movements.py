"""Keeping last season's movements in step with what becomes of this season's teams."""

from dataclasses import replace
from typing import NamedTuple

from interclub.core.language import _
from interclub.core.write import Write
from interclub.errors import UserError
from interclub.league.amendments.queries.teams import entry_key
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations.decisions import record_all
from interclub.league.closing.operations.publishing import append
from interclub.league.closing.queries import Closing
from interclub.league.entries.queries.allowances import Allowances, previous_of
from interclub.rules.league.decision import Decision, DecisionKind, next_number, standing
from interclub.rules.league.entry import fitted
from interclub.rules.league.ruling import ReasonCode
from interclub.seasons.models import SeasonRow, TeamRow, every_season, teams_of


class Comeback(NamedTuple):
    """A team of last season that gets its place again."""

    name: str
    line: str
    #: Of its withdrawal, if that was recorded.
    reversal: Decision | None = None


def take_back_movements(write: Write, season: SeasonRow) -> list[str]:
    """Reverses the withdrawals and step-downs that came from its entries, and gives their teams."""
    previous = previous_of(season)
    if previous is None:
        return []
    if made := _from_entries(previous, season, DecisionKind.WITHDRAW, DecisionKind.STEP_DOWN):
        record_all(write, Closing.load(previous, write.now), [_reversal(write, one) for one in made])
    return [one.team for one in made if one.team]


def withdrawal_of(write: Write, season: SeasonRow, team: TeamRow) -> Decision | None:
    """For the season before, if the team had its place from that."""
    allowances = Allowances.load(season, write.now)
    name = entry_key(allowances, team)
    if not any(one.team == name and one.to_division for one in allowances.revision.placings):
        return None
    code = ReasonCode.NOT_ENTERED
    return Decision(0, DecisionKind.WITHDRAW, write.now, name, reason_code=code, next_season=season.name)


def comeback(write: Write, season: SeasonRow, club_id: int, division: int) -> Comeback | None:
    """The club's team of last season that earned a place in this division and is not there, if any."""
    allowances, lines = Allowances.load(season, write.now), {team.line for team in teams_of(season).values()}
    if allowances.previous is None:
        return None
    withdrawn = {one.team: one for one in _from_entries(allowances.previous, season, DecisionKind.WITHDRAW)}
    for name, team in allowances.teams.items():
        if team.club_id != club_id or team.line in lines:
            continue
        revision, reversal = allowances.revision, None
        if name in withdrawn:
            closing, reversal = Closing.load(allowances.previous, write.now), _reversal(write, withdrawn[name])
            revision = closing.after(replace(reversal, number=next_number(closing.decisions))).preview.revision
        earned = next(one.to_division for one in revision.placings if one.team == name)
        if earned and fitted(season.rulebook, earned) == division:
            return Comeback(name, team.line, reversal)
    return None


def record_movement(write: Write, season: SeasonRow, draft: Decision) -> dict[TeamRow, int]:
    """Records it in the season before. It gives the teams that go up or back down for it, each with its division."""
    allowances = Allowances.load(season, write.now)
    assert allowances.previous
    closing = Closing.load(allowances.previous, write.now)
    was_final, closing = closing.is_final, record_all(write, closing, [draft])
    if closing.preview.lots_due:
        teams = ", ".join(closing.preview.lots_due[0])
        raise UserError(
            _(
                "A place then hangs on a lot between %(teams)s. Leave the other teams where they are, draw the lot, "
                "and move the winner.",
                teams=teams,
            )
        )
    if was_final:
        append(write, closing, Decision(0, DecisionKind.FINALISE, write.now))
    before, after = (
        {one.team: fitted(season.rulebook, one.to_division) for one in revision.placings if one.to_division}
        for revision in (allowances.revision, closing.preview.revision)
    )
    keys = {team: entry_key(allowances, team) for team in teams_of(season).values()}
    placed = {
        team: after[key] for team, key in keys.items() if key in after and team.series.division == before.get(key)
    }
    return {team: division for team, division in placed.items() if division != team.series.division}


def _from_entries(previous: SeasonRow, season: SeasonRow, *kinds: DecisionKind) -> list[Decision]:
    """The season may have had another name then, so only what names another one that is still there is left out."""
    others = {one.name for one in every_season()} - {season.name}
    return [one for one in standing(decisions_of(previous), *kinds) if one.next_season not in ("", *others)]


def _reversal(write: Write, decision: Decision) -> Decision:
    code = ReasonCode.ENTRIES_CHANGE_MOVEMENTS
    return Decision(0, DecisionKind.REVERSE, write.now, reason_code=code, reverses=decision.number)
