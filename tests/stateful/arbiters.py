"""The steps of arbiters: appointments, reports, and the register of grades."""

from collections import defaultdict
from datetime import date, timedelta

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.models import event_by_id
from interclub.events.operations import arbiters as of_events
from interclub.grades import operations as grades
from interclub.grades.models import OutsideKind
from interclub.grades.queries import own_file
from interclub.league.arbiters import operations
from interclub.league.arbiters.models import DutyRow, duties_where, earlier_reports_where
from interclub.league.arbiters.queries.allowances import visits_by_arbiter
from interclub.league.models.matches import MatchRow
from interclub.people.models.people import Person
from interclub.rules.league.grades import ArbiterGrade, GradeStep
from tests.stateful.world import matches, season, today
from tests.support.league import ASTER, player, user


def _a_name():
    """Of somebody who may be erased later."""
    return db.session.get(Person, player(ASTER, 1)).name


def appoint_and_report(world):
    """At several matches of one hall. Afterwards each report is paid for in one visit, and no day and hall twice."""
    first = world.rng.choice(matches())
    for match in [one for one in matches(MatchRow.starts_at == first.starts_at) if one.home.club_id in first.clubs][:3]:
        if world.rng.random() < 0.2:
            operations.withdraw_report(SYSTEM, match.id)
            operations.assign(SYSTEM, {match.id: None})
            continue
        operations.assign(SYSTEM, {match.id: user("arbiter").id})
        if match.starts_at <= clock.now():
            operations.file_report(SYSTEM, match.id, f"{_a_name()} claimed a draw.", world.rng.choice([10, 40]))
    paid = defaultdict(list)
    for visit in (visit for own in visits_by_arbiter(season()) for visit in own):
        paid[visit.reports[0].arbiter_key, visit.day, visit.hall.venue or visit.hall.home_club].append(visit)
    own = MatchRow.season_id == season().id
    reports = [*duties_where(own, DutyRow.reported_at.is_not(None)), *earlier_reports_where(own)]
    assert all(len(visits) == 1 for visits in paid.values())
    assert sum(len(visits[0].reports) for visits in paid.values()) == len(reports)


def change_an_events_arbiters(world):
    known = event_by_id(world.event_id).arbiters
    if known and world.rng.random() < 0.5:
        change = world.rng.choice([of_events.make_chief, of_events.remove_arbiter])
        change(SYSTEM, world.event_id, world.rng.choice(known).id)
    else:
        name = world.rng.choice([_a_name(), "Ann Aerts"])
        of_events.add_arbiter(SYSTEM, world.event_id, name=name, chief=world.rng.random() < 0.5)
    assert sum(one.is_chief for one in event_by_id(world.event_id).arbiters) <= 1


def work_towards_a_grade(world):
    own = user("arbiter").id
    if not own_file(SYSTEM, own).outside:
        grades.record_grade(SYSTEM, own, ArbiterGrade.B, date(2020, 1, 1))
        grades.set_address(SYSTEM, own, "Kerkstraat 1")
        for year, kind in enumerate([OutsideKind.LEAGUE, *[OutsideKind.CHAMPIONSHIP] * 3], 2021):
            days = (date(year, 8, 1), date(year, 8, 1) + timedelta(6))
            grades.enter_outside(SYSTEM, own, grades.OutsideWork(kind, "Open", *days, 9, chief=True, winners=_a_name()))
    file = own_file(SYSTEM, own)
    if file.steps and world.rng.random() < 0.3:
        grades.undo_step(SYSTEM, own, file.steps[-1].id)
    elif file.next_steps:
        grades.take_step(SYSTEM, own, world.rng.choice(file.next_steps), today(), f"As {_a_name()} reported.")
    else:
        raise UserError("There is no grade left to apply for.")
    file = own_file(SYSTEM, own)
    assert (file.grade is ArbiterGrade.A) == any(one.step is GradeStep.CONFIRMED for one in file.steps)


WEIGHTS = {appoint_and_report: 2, change_an_events_arbiters: 1, work_towards_a_grade: 1}
