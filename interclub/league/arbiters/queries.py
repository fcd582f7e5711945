"""Which matches take an arbiter, who is expected where, and how far each round is."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role
from interclub.errors import ForbiddenError, NotFoundError
from interclub.league.arbiters.models import DutyRow, duties_where, duty_of
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.models.matches import MatchRow, league_matches, match_by_id
from interclub.league.models.rescheduling import matches_with_games
from interclub.rules.league.arrangement import allowance, overlap
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, Stage


def needs_arbiter(match: MatchRow) -> bool:
    in_division = match.series.division in match.season.rulebook.arbiters.divisions
    return in_division and match.kind is MatchKind.LEAGUE and not match.bye


def is_arbiter(actor: Actor, match: MatchRow) -> bool:
    duty = duty_of(match)
    return duty is not None and actor.has(Role.ARBITER) and duty.user_id is not None and duty.user_id == actor.user_id


def clash(duty: DutyRow) -> MatchRow | None:
    """The same arbiter's other match at that time. Moving a match can bring one about."""
    return clashes([duty]).get(duty.match_id)


def clashes(duties: Collection[DutyRow]) -> dict[int, MatchRow]:
    """By match, the `clash` of each duty that has one."""
    expected = defaultdict(list)
    for other in duties_where(DutyRow.user_id.in_({duty.user_id for duty in duties if duty.user_id}), ~MatchRow.bye):
        expected[other.user_id].append(other.match)
    return {duty.match_id: found for duty in duties if (found := _overlapping(duty.match, expected[duty.user_id]))}


def _overlapping(match: MatchRow, others: Iterable[MatchRow]) -> MatchRow | None:
    rulebook, start = match.season.rulebook, match.starts_at
    return next((one for one in others if one.id != match.id and overlap(rulebook, start, one.starts_at)), None)


def appointment(match: MatchRow, duty: DutyRow | None) -> tuple[datetime, str, int | None]:
    """When and where the match is played, and who is expected there."""
    return match.starts_at, match.venue, duty.user_id if duty else None


def own_duty(actor: Actor, match_id: int) -> DutyRow:
    """For the match's arbiter, or the RTN."""
    match = match_by_id(match_id)
    if not (actor.has(Role.RTN) or is_arbiter(actor, match)):
        raise ForbiddenError(_("You are not the arbiter of this match."))
    duty = duty_of(match)
    if duty is None:
        raise NotFoundError(_("This match has no arbiter."))
    return duty


@dataclass(frozen=True)
class RoundProgress:
    """Its matches that take an arbiter."""

    number: int
    matches: list[MatchRow]
    #: Without those whose arbiter is expected elsewhere at that time.
    appointed: list[DutyRow]
    with_games: int

    @property
    def is_staffed(self) -> bool:
        return len(self.appointed) == len(self.matches)


def round_progress(season: SeasonRow) -> list[RoundProgress]:
    by_round: dict[int, list[MatchRow]] = defaultdict(list)
    for match in league_matches(season, season.rulebook.arbiters.divisions):
        by_round[match.series.common_round(match.round)].append(match)
    every = duties_where(MatchRow.season_id == season.id)
    clashing = clashes(every)
    duties = [duty for duty in every if duty.match_id not in clashing]
    sent = matches_with_games(season.id)
    return [
        RoundProgress(
            number, own, [duty for duty in duties if duty.match in own], sum(match.id in sent for match in own)
        )
        for number, own in sorted(by_round.items())
    ]


def checklist_items(season: SeasonRow, now: datetime) -> list[ChecklistItem]:
    title, values = _("Arbiters"), {"season": season.name}
    if not season.rulebook.has(Part.ARBITERS):
        return []
    if season.stage is not Stage.RUNNING:
        detail = _("They are appointed once the fixtures are published.")
        return [ChecklistItem(title, ChecklistState.WAITING, detail, "rescheduling.index", values)]
    ahead = (one for one in round_progress(season) if any(match.starts_at > now for match in one.matches))
    return [_round_item(title, values, one) for one in list(ahead)[:1]]


def _round_item(title: str, values: dict[str, str], one: RoundProgress) -> ChecklistItem:
    counts = {"number": one.number, "done": len(one.appointed), "all": len(one.matches)}
    detail = _("Round %(number)s: %(done)s of %(all)s matches have an arbiter.", **counts)
    state = ChecklistState.DONE if one.is_staffed else ChecklistState.TO_DO
    return ChecklistItem(title, state, detail, "arbiters.appoint", {**values, "calendar_round": one.number})


def allowance_of(duty: DutyRow) -> int:
    return allowance(duty.match.season.rulebook, duty.record)
