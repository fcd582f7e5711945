"""Steps for an event's notice, prizes and report, and for a ladder's free evenings."""

from datetime import timedelta

from interclub.core import clock
from interclub.core.database import db
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import absences, creating, entries, holidays, notices
from interclub.events.prizes import operations as prizes
from interclub.events.prizes.queries import PrizeTerms, prize_plan
from interclub.events.reports import operations as reports
from interclub.events.reports.queries import missing_reports
from interclub.people.models.people import Person
from interclub.rules.events.championships import Championship
from interclub.rules.events.event import AbsenceKind
from interclub.rules.events.keizer.holidays import coming_evenings
from tests.support.league import ASTER, actor, player


def reason(world):
    """It names a person, who may be erased later."""
    return f"As {db.session.get(Person, player(ASTER, world.rng.randint(1, 6))).name} reported."


def write_a_notice(world):
    values = {"house_rules": reason(world), "time_control": world.rng.choice(["90+30", "120"]), "start": "14:00"}
    notices.set_notice(actor("aster-club"), world.event_id, values)
    notices.set_championship(actor("rtn"), world.event_id, world.rng.choice([None, Championship.BLITZ]))


def set_prizes(world):
    who, rng, row = actor("aster-club"), world.rng, event_by_id(world.event_id)
    amounts = sorted((rng.randint(1, 9999) for _place in range(rng.randrange(5))), reverse=True)
    prizes.set_prizes(who, row.id, "overall", [(cents, "", 0) for cents in amounts])
    prizes.set_terms(who, row.id, PrizeTerms(rng.random() < 0.7, rng.randrange(9999)))
    if row.outcome:
        prizes.pass_over(who, row.id, rng.choice(load_event(row).entrants).id, passed=rng.random() < 0.5)
        awarded = prize_plan(row, load_event(row)).awarded
        paid = sum(win.cash for pool in awarded.pools for win in pool.wins)
        assert paid + sum(prize.cash for prize in awarded.left) == sum(amounts)


def report_on_the_event(world):
    for report in missing_reports(clock.now()):
        reports.remind_of_report(report.row.id, clock.now())
    reports.waive_report(actor("rtn"), world.event_id, waived=world.rng.random() < 0.3)
    if missing_reports(clock.now()):
        reports.send_report(actor("aster-club"), world.event_id, reason(world))


def free_an_evening(world):
    """A player's absence stays on its date, or goes with its evening."""
    who, first = actor("aster-club"), clock.now().date()
    days = [first + timedelta(weeks=week) for week in range(6)]
    row = creating.create_event(who, "keizer", f"Ladder {world.rng.random()}", days, ASTER, rounds=6)
    entries.enter_members(who, row.id, [player(ASTER, 1)])
    absences.mark_run(who, row.id, [load_event(row).entrants[0].id], 4, 4, AbsenceKind.NOTIFIED)
    free = world.rng.sample(coming_evenings(load_event(row)), 2)
    holidays.set_free_evenings(who, row.id, free, keep_rounds=world.rng.random() < 0.5)
    event = load_event(row)
    assert [event.day(one.round) for one in event.absences] == ([] if days[3] in free else [days[3]])


WEIGHTS = {write_a_notice: 1, set_prizes: 1, report_on_the_event: 1, free_an_evening: 1}
