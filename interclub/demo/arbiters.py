"""The demo's arbiter leads a whole hall and two events, and has applied for grade A."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import Role, users_with
from interclub.events.models import EventRow
from interclub.events.operations.arbiters import add_arbiter
from interclub.grades.models import OutsideKind
from interclub.grades.operations import OutsideWork, enter_outside, record_grade, take_step
from interclub.grades.queries import own_file
from interclub.league.arbiters.models import DutyRow, duties_where
from interclub.league.arbiters.operations import assign, file_report
from interclub.league.hall.queries.conditions import in_same_hall
from interclub.rules.league.grades import ArbiterGrade, GradeStep
from interclub.rules.league.rulebook import Part, PinnedRulebook
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow


def with_allowances(season: Season) -> Season:
    """The amounts are invented."""
    if season.rulebook.arbiters.has_rates or not season.rulebook.has(Part.ARBITERS):
        return season
    rates = {"arbiters": {"day_allowance": 25, "kilometre_allowance": 0.3}}
    return replace(season, pinned=PinnedRulebook(season.pinned.text, {**season.pinned.overrides, **rates}))


def add_to(row: SeasonRow, now: datetime) -> None:
    user_id = users_with([Role.ARBITER])[0].id
    _whole_hall(user_id)
    for name in ("National championship", "Open"):
        if event_id := db.session.scalar(select(EventRow.id).filter_by(name=name)):
            add_arbiter(SYSTEM, event_id, user_id=user_id, chief=True)
            add_arbiter(SYSTEM, event_id, name="Demo Deputy", chief=False)
    if row.rulebook.grades:
        _application(user_id, row.rulebook.day_of(now))


def _whole_hall(user_id: int) -> None:
    reported = duties_where(DutyRow.user_id == user_id, DutyRow.reported_at.is_not(None))
    for duty in reported[-1:]:
        for match in [one for one in in_same_hall(duty.match) if one is not duty.match][:2]:
            assign(SYSTEM, {match.id: user_id})
            file_report(SYSTEM, match.id, "In the same hall. No decision was needed.", duty.kilometres)


def _application(user_id: int, today: date) -> None:
    record_grade(SYSTEM, user_id, ArbiterGrade.B, date(today.year - 4, 3, 1), "The regional federation")
    first = date(today.year - 3, 10, 1)
    work = [OutsideWork(OutsideKind.LEAGUE, "Division I, before this site", first, first + timedelta(weeks=20), 6)]
    for years, name, players in ((3, "Coast Open", 84), (2, "Ardennes Open", 61), (1, "Canal Open", 58)):
        day = date(today.year - years, 4, 10)
        about = OutsideWork(OutsideKind.NATIONAL, name, day, day + timedelta(6), players, "Town hall", "A chess club")
        work.append(replace(about, chief=years == 1, nationally_rated=True, time_control="90 min + 30 s/move"))
    for one in work:
        enter_outside(SYSTEM, user_id, one)
    if own_file(SYSTEM, user_id).is_eligible:
        take_step(SYSTEM, user_id, GradeStep.APPLIED, today)
