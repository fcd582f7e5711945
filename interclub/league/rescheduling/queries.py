"""Which matches can move, how far a change is, and the calendar's lines of the checklist."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import aliased

from interclub.core.actor import Actor
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.errors import ForbiddenError
from interclub.league.access import require_open
from interclub.league.arbiters.queries import checklist_items, is_arbiter
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.models.lists import listed_ids
from interclub.league.models.matches import MatchRow, match_by_id, matches_where, of_club_in
from interclub.league.models.rescheduling import ChangeRow, changes_where
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import (
    ChangeKind,
    ChangeState,
    latest_agreed_start,
    may_be_caught_up,
    notice_deadline,
    objection_deadline,
    reserve_dates_left,
)
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import Team
from interclub.seasons.models import SeasonRow, Stage, TeamRow, teams_of


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    own = [_changes(season, now, club_id), *(_derby(match, now) for match in late_derbies(season, club_id))]
    return [*checklist_items(season, now), *own] if club_id is None else own


def late_derbies(season: SeasonRow, club_id: int | None = None) -> list[MatchRow]:
    """Art. 29.c: the first meetings of two teams of a club that are still to be brought forward to round 1."""
    if not season.rulebook.preparation.derbies_before_round_1:
        return []
    home, away = aliased(TeamRow), aliased(TeamRow)
    ids = select(MatchRow.id).join(home, MatchRow.home).join(away, MatchRow.away).where(home.club_id == away.club_id)
    scope = MatchRow.season_id == season.id if club_id is None else of_club_in(season, club_id)
    found = matches_where(MatchRow.id.in_(ids.where(scope).correlate(None)))
    late = (one for one in found if season.rulebook.day_of(one.starts_at) > one.series.first_day)
    return [match for match in late if _is_derby(match) and not (match.outcome or match.bye)]


def _is_derby(match: MatchRow) -> bool:
    first_leg = match.round * match.series.legs <= len(match.series.dates)
    return first_leg and match.home.club_id == match.away.club_id


def _derby(match: MatchRow, now: datetime) -> ChecklistItem:
    day = match.series.first_day
    state = ChecklistState.LATE if match.season.rulebook.day_of(now) > day else ChecklistState.TO_DO
    detail = _(
        "Two teams of a club meet in or before round 1: bring this match forward to %(day)s or earlier "
        "({art:derbies}).",
        day=figures.day(day),
    )
    title = f"{match.home.name} – {match.away.name}"
    return ChecklistItem(title, state, detail, "rescheduling.match", {"match_id": match.id})


def why_not_postponed(match: MatchRow, side: Side) -> str | None:
    """Art. 29.c and 29.e."""
    rules, team = match.season.rulebook.preparation, match.teams[side]
    if rules.derbies_before_round_1 and _is_derby(match):
        return _("Two teams of a club meet in or before round 1, so this match cannot be postponed ({art:derbies}).")
    if rules.duty_first_team_only:
        own = (one for one in teams_of(match.season).values() if one.club_id == team.club_id)
        ranked = (Team(one.name, one.club_id, one.series.division, one.series.letter, 0) for one in own)
        if min(ranked, key=lambda one: one.seniority).name != team.name:
            return _("Only the club's first team can be postponed for national duty ({art:national-duty}).")
    return None


def _changes(season: SeasonRow, now: datetime, club_id: int | None) -> ChecklistItem:
    title = _("Calendar changes")
    scope = MatchRow.season_id == season.id if club_id is None else of_club_in(season, club_id)
    waiting = sum(one.waits_for(club_id) for one in standings(now, scope))
    if season.stage is not Stage.RUNNING:
        state, detail = ChecklistState.WAITING, _("A match can be moved once the fixtures are published.")
    elif waiting:
        state, detail = ChecklistState.TO_DO, _("Waiting for your answer: %(count)s.", count=waiting)
    else:
        state, detail = ChecklistState.DONE, _("Nothing waits for your answer.")
    if club_id is None:
        return ChecklistItem(title, state, detail, "rescheduling.index", {"season": season.name})
    return ChecklistItem(title, state, detail, "rescheduling.club", {"season": season.name, "club_id": club_id})


@dataclass(frozen=True)
class ChangeStatus:
    """A change as it stands at one moment."""

    change: ChangeRow
    state: ChangeState
    #: For the other club's answer, or for the RTN's objection, while that is possible.
    deadline: Deadline | None = None
    #: Whether the RTN can still record an answer, as it may after the clubs' deadline.
    answerable: bool = False

    @property
    def is_pending(self) -> bool:
        return self.state is ChangeState.ASKED or self.deadline is not None

    def waits_for(self, club_id: int | None) -> bool:
        """None stands for the RTN."""
        answerer = self.change.answerer
        return self.state is ChangeState.ASKED and (answerer.club_id if answerer else None) == club_id


def standing(change: ChangeRow, now: datetime) -> ChangeStatus:
    rulebook, state, movable = change.match.season.rulebook, change.state, not obstacle(change.match, now)
    if state is ChangeState.ASKED and not movable:
        return ChangeStatus(change, ChangeState.LAPSED)
    if change.kind is ChangeKind.AGREEMENT and change.new_start:
        notice = notice_deadline(rulebook, change.moving, change.old_start, change.new_start)
        objection = objection_deadline(rulebook, change.new_start)
        if state is ChangeState.ASKED and notice.met_by(now):
            return ChangeStatus(change, state, notice, answerable=True)
        if state is ChangeState.ASKED:
            return ChangeStatus(change, ChangeState.LAPSED, answerable=now < change.new_start)
        if change.in_force and change.answerer and rulebook.has(Part.PREPARATION) and objection.met_by(now):
            return ChangeStatus(change, state, objection)
    return ChangeStatus(change, state)


def standings(now: datetime, *conditions: Any) -> list[ChangeStatus]:
    """Latest first."""
    return [standing(change, now) for change in reversed(changes_where(*conditions))]


def appointments(matches: Iterable[MatchRow]) -> dict[int, tuple[datetime, str]]:
    """By id, when and where each is played: what a page that moves them has shown."""
    return {match.id: (match.starts_at, match.venue) for match in matches}


def obstacle(match: MatchRow, now: datetime) -> str | None:
    """Why art. 29 cannot move the match."""
    if match.kind is not MatchKind.LEAGUE:
        return _("The {director} sets the time and place of a play-off.")
    if match.bye:
        return _("This match is not played: one of the teams is out of the competition.")
    is_late = now >= match.starts_at and not may_be_caught_up(match.season.rulebook, match.rules)
    if is_late or match.outcome:
        return _("This match has started, or has a result.")
    return None


def why_not_agreed(match: MatchRow) -> str | None:
    """Why clubs cannot move a match that the director can."""
    series = match.series
    if is_central(match):
        return _("This round is played in one place. Only the {director} can move the match.")
    if (
        series.rules.moving.last_round_fixed
        and series.has_rounds
        and match.round == len(series.dates)
        and match.is_dated
    ):
        return _("The matches of the last round keep their date.")
    return None


def movers(match: MatchRow) -> tuple[Role, ...]:
    """The roles in a club that may propose and answer a change."""
    return (Role.CLUB,) if match.series.rules.moving.agreed_by == "managers" else (Role.CLUB, Role.CAPTAIN)


def may_answer(actor: Actor, change: ChangeRow) -> bool:
    if change.answerer is None:
        return actor.has(Role.RTN)
    return actor.acts_for(change.answerer.club_id, *movers(change.match))


def require_answerer(actor: Actor, change: ChangeRow) -> None:
    if change.kind is ChangeKind.AGREEMENT and change.answerer is None:
        actor.require(Role.RTN)
    else:
        actor.require_club(change.opponent.club_id, *movers(change.match))


def proposal_obstacle(actor: Actor, match: MatchRow, changes: Iterable[ChangeStatus], now: datetime) -> str | None:
    """Why no proposal for a match that can move could be accepted, whatever its date. `changes` are the match's."""
    rulebook, moving = match.season.rulebook, match.series.rules.moving
    if reason := why_not_agreed(match):
        return reason
    latest = latest_agreed_start(moving, match.original_start, match.starts_at)
    deadline = notice_deadline(rulebook, moving, match.starts_at, latest)
    if not deadline.met_by(now) and not actor.has(Role.RTN):
        limit = figures.deadline(deadline, rulebook.timezone)
        return _("Both clubs had to agree on a change %(deadline)s ({art:calendar-changes}).", deadline=limit)
    if any(one.change.kind is ChangeKind.AGREEMENT and one.state is ChangeState.ASKED for one in changes):
        return _("Another proposal for this match is open. Answer or withdraw that one first.")
    return None


def is_central(match: MatchRow) -> bool:
    return bool(central_among([match]))


def central_among(matches: Collection[MatchRow]) -> list[MatchRow]:
    accepted = (ChangeRow.kind == ChangeKind.CENTRAL, ChangeRow.state == ChangeState.ACCEPTED)
    found = changes_where(ChangeRow.match_id.in_([match.id for match in matches]), *accepted)
    held = {change.match_id for change in found if change.in_force}
    return [match for match in matches if match.id in held]


def listed_players(match: MatchRow, side: Side) -> list[str]:
    return listed_ids(match.season_id, match.teams[side].club_id)


def managed_match(actor: Actor, match_id: int, side: Side) -> MatchRow:
    """For those of that side's club who may move it, or the RTN."""
    match = match_by_id(match_id)
    actor.require_club(match.teams[side].club_id, *movers(match))
    require_open(actor, match.season)
    return match


def may_send_games(actor: Actor, match: MatchRow) -> bool:
    return actor.acts_for(match.home.club_id) or is_arbiter(actor, match)


def games_are_due(match: MatchRow, now: datetime) -> bool:
    return match.kind is MatchKind.LEAGUE and not match.bye and now >= match.starts_at


def match_for_games(actor: Actor, match_id: int) -> MatchRow:
    match = match_by_id(match_id)
    if not may_send_games(actor, match):
        raise ForbiddenError(_("The home club, the arbiter or the {director} sends in the games."))
    return match


def reserve_dates(match: MatchRow, now: datetime) -> list[date]:
    """With none left, any later date will do."""
    plan, day_of = match.season.plan, match.season.rulebook.day_of
    return reserve_dates_left(plan.reserve_dates if plan else (), day_of(match.starts_at), day_of(now))
