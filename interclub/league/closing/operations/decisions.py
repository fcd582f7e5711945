"""Recording what clubs, the RTN and the board decide about next season, and reversing it (art. 32)."""

from collections.abc import Sequence
from dataclasses import replace

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.closing.operations.publishing import append
from interclub.league.closing.queries import Closing, decision_numbered, waivable
from interclub.rules.league.closing import capped_clubs
from interclub.rules.league.decision import DESTINATIONS, ON_A_TEAM, Decision, DecisionKind, reversible, standing
from interclub.rules.league.ruling import ReasonCode
from interclub.rules.league.season import Team
from interclub.seasons.models import SeasonRow


def decide(
    actor: Actor,
    season: SeasonRow,
    kind: DecisionKind,
    team: str,
    reason: str,
    *,
    division: int | None = None,
    seasons_ago: int | None = None,
    seen: str | None = None,
) -> None:
    """A step-down without a division is to the next one. For a lot, `seen` is the fingerprint of its teams, sorted."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        closing = Closing.load(season, write.now)
        _require_provisional(closing)
        if kind not in ON_A_TEAM or team not in closing.season.teams:
            raise UserError(_("Choose a decision, and one of this season's teams."))
        draft = Decision(0, kind, write.now, team, reason_given(reason))
        if kind is DecisionKind.LOT:
            draft = replace(draft, rivals=rivals_of(closing, team, seen))
        append(write, closing, _completed(closing, draft, closing.season.teams[team], division, seasons_ago))


def reverse(actor: Actor, season: SeasonRow, number: int, reason: str) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        closing = Closing.load(season, write.now)
        earlier = decision_numbered(closing.decisions, number)
        if earlier not in reversible(closing.decisions):
            _require_provisional(closing)
            raise ConflictError(_("Decision %(number)s is reversed already, or cannot be.", number=number))
        append(
            write, closing, Decision(0, DecisionKind.REVERSE, write.now, reason=reason_given(reason), reverses=number)
        )


def record_all(write: Write, closing: Closing, drafts: Sequence[Decision]) -> Closing:
    """What next season's entries bring, as one revision. Movements that were made final too early give way."""
    if drafts and closing.is_final:
        (final,) = reversible(closing.decisions)
        code = ReasonCode.ENTRIES_CHANGE_MOVEMENTS
        drafts = [Decision(0, DecisionKind.REVERSE, write.now, reason_code=code, reverses=final.number), *drafts]
    for count, draft in enumerate(drafts, 1):
        closing = append(write, closing, draft, publish=count == len(drafts))
    return closing


def reason_given(text: str) -> str:
    return prose(text, _("Give a reason."))


def _require_provisional(closing: Closing) -> None:
    if closing.is_final:
        raise UserError(_("The movements are final. Reverse that decision first."))


def _completed(closing: Closing, draft: Decision, team: Team, division: int | None, ago: int | None) -> Decision:
    if draft.kind is DecisionKind.LOT:
        return draft
    _refuse_second(closing, draft)
    if draft.kind is DecisionKind.WAIVE and team.club_id not in capped_clubs(closing.season, closing.judgement):
        raise UserError(_("The club of %(team)s has no limit on its entries ({art:entry-limits}).", team=team.name))
    if draft.kind is DecisionKind.WAIVE_STEP_DOWN and team.name not in waivable(closing):
        raise UserError(_("%(team)s does not count as stepped down for a team that its club dropped.", team=team.name))
    if draft.kind is DecisionKind.EARLIER_STEP_DOWN:
        most = closing.season.rulebook.closing.step_down_seasons
        if not 1 <= (ago or 0) <= most:
            raise UserError(_("Say how many seasons ago the team stepped down: 1 to %(most)s.", most=most))
        return replace(draft, seasons_ago=ago)
    if draft.kind is DecisionKind.STEP_DOWN:
        return replace(draft, division=_lower_division(closing, team, division))
    if draft.kind is DecisionKind.OVERRIDE:
        if division not in closing.season.rulebook.divisions:
            raise UserError(_("Choose the {division} in which the board puts the team."))
        return replace(draft, division=division)
    return draft


def _refuse_second(closing: Closing, draft: Decision) -> None:
    alike = standing(closing.decisions, *(DESTINATIONS if draft.kind in DESTINATIONS else (draft.kind,)))
    if earlier := next((one for one in alike if one.team == draft.team), None):
        values = {"number": earlier.number, "team": draft.team}
        raise ConflictError(_("Decision %(number)s on %(team)s stands. To change it, reverse it first.", **values))


def rivals_of(closing: Closing, team: str, seen: str | None) -> tuple[str, ...]:
    """Those whom `team` beats by lot. `seen` is the fingerprint of the sorted teams between which it was drawn."""
    tied = next((teams for teams in closing.preview.lots_due if team in teams), None)
    if tied is None:
        raise UserError(_("No lot is due for %(team)s.", team=team))
    message = _("The lot is due between %(teams)s. Nothing is recorded: draw it between these.", teams=", ".join(tied))
    require_confirmed(seen, sorted(tied), message)
    return tuple(name for name in tied if name != team)


def _lower_division(closing: Closing, team: Team, wanted: int | None) -> int:
    lower = sorted(number for number in closing.season.rulebook.divisions if number > team.division)
    if not lower:
        raise UserError(_("%(team)s plays in the lowest {division} already.", team=team.name))
    if wanted is not None and wanted not in lower:
        raise UserError(_("%(team)s can only step down to a {division} below its own.", team=team.name))
    return wanted or lower[0]
