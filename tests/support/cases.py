"""Events to complain about."""

from dataclasses import replace
from datetime import date, timedelta

from interclub.cases.operations import deciding, filing
from interclub.cases.operations.filing import CaseParty
from interclub.cases.queries import docket
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import creating, entries, results, rounds
from interclub.events.queries.presets import changed, load_preset
from interclub.events.queries.rounds import result_cells
from interclub.rules.common.cases import DisputeOutcome
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.support.league import ASTER, BIRCH, player

KIM = CaseParty("Kim Kestens", "kim@example.org")
PANEL = dict(enumerate(f"{name} Panellist" for name in ("Ada", "Ben", "Cas", "Dee", "Eli", "Fay", "Gil")))


def event_of(preset="swiss", club_id=None, day=date(2026, 9, 25), **settings):
    """Its forum's key. It is a Swiss of one day with that preset's complaints, whose round 1 is played."""
    event = swiss_of_four().after(1)
    rules = event.preset.model_copy(update={"complaints": load_preset(preset).complaints})
    return f"event:{stored(replace(event, dates=(day,), preset=changed(rules, settings)), club_id)}"


def members_event(first_day=date(2026, 9, 25)):
    """Its forum's key. Four members play for the federation in three weeks, and round 1 is played."""
    days = [first_day + timedelta(weeks=week) for week in range(3)]
    event_id = creating.create_event(SYSTEM, "swiss", "Autumn Open", days, None, rounds=3).id
    entries.enter_members(SYSTEM, event_id, [player(club, place) for club in (ASTER, BIRCH) for place in (1, 2)])
    rounds.publish(SYSTEM, event_id, rounds.pair(SYSTEM, event_id), confirmed=True)
    event = load_event(event_by_id(event_id))
    cells = result_cells(event, event.rounds[0])
    results.enter(SYSTEM, event_id, 1, [results.Edit(cell, shown, "1-0") for cell, shown in cells.items()])
    return f"event:{event_id}"


def add_cases(number):
    """A statement in each open case, and in a new event one case that waits and one that is appealed against."""
    for case in db.session.scalars(docket(SYSTEM).query).all():
        if not case.outcome:
            filing.add_statement(case.token, f"Remark {number}.")
    about = event_of(day=clock.now().date())
    filing.record(SYSTEM, about, "complaint-0", KIM, "Cold.")
    case = filing.record(SYSTEM, about, "complaint-0", KIM, "Dark.")
    deciding.decide(SYSTEM, case.id, "It was not.", DisputeOutcome.REJECTED)
    filing.appeal(case.token, "It was.")
