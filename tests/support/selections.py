"""Championships, FIDE lists and calls in the league of tests/support/league.py."""

from dataclasses import replace
from datetime import date

from sqlalchemy import select, update

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import event_by_id, load_event
from interclub.events.operations.creating import store_event
from interclub.events.operations.notices import set_championship
from interclub.events.queries import roster
from interclub.events.queries.presets import load_preset
from interclub.people.models.fide import FideEntryRow, FideListRow
from interclub.people.models.people import Person
from interclub.rules.events.championships import Championship
from interclub.rules.events.event import Entrant, Event, EventPlayer
from interclub.rules.events.table import EventOutcome, StandingsLine, StandingsTable
from interclub.seasons.models import SeasonClub
from interclub.selections.models import member_key
from interclub.selections.operations import calls, candidates
from interclub.selections.queries.calls import call_by_id
from interclub.selections.queries.loading import load_call
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE

#: Applications for the Experts close on 3 October, and nominations on the 17th.
START = date(2026, 11, 14)


def know_members(**details):
    """All are Belgian and active on August's FIDE list: number 1 of club 101 has 2489, and each next has 10 less."""
    db.session.add(FideListRow(day=date(2026, 8, 1), imported_at=clock.now()))
    db.session.flush()
    for person in db.session.scalars(select(Person).where(Person.id.like("10___"))).all():
        club, place = divmod(int(person.id), 100)
        for name, value in {"fide_id": 200000 + int(person.id), "nationality": "BEL", **details}.items():
            setattr(person, name, value)
        line = {"rating": 2600 - 10 * place - club, "title": "", "federation": "BEL", "active": True, "games": 2}
        db.session.add(FideEntryRow(list_day=date(2026, 8, 1), person_id=person.id, fide_id=person.fide_id, **line))
    for club, region in {ASTER: "VSF", BIRCH: "VSF", CEDAR: "FEFB", DUNE: "SVDB"}.items():
        db.session.execute(update(SeasonClub).filter_by(id=club).values(region=region))
    db.session.commit()


def championship(kind, order, day=date(2026, 7, 11), preset="swiss", region=""):
    """A finished event with these standings: of member numbers, or of teams, whose name may start with "Girls"."""
    rules = load_preset(preset)
    members = {} if rules.teams else roster.by_number(order)

    def entrant(number, name):
        if not rules.teams:
            return Entrant(number, (replace(members[name], id=number),))
        sex = "F" if name.startswith("Girls") else "M"
        pupils = (EventPlayer(10 * number + at, f"Pupil{at}", name, club=name, sex=sex) for at in range(4))
        return Entrant(number, tuple(pupils), name)

    event = Event(f"{kind} {region}".strip(), rules, (day,), kind, tuple(entrant(*one) for one in enumerate(order, 1)))
    event_id = store_event(SYSTEM, event, preset, None).id
    set_championship(SYSTEM, event_id, Championship(kind), region=region)
    row = event_by_id(event_id)
    lines = tuple(StandingsLine(one.id, rank, ()) for rank, one in enumerate(load_event(row).entrants, 1))
    row.outcome, row.finished_at = EventOutcome((StandingsTable((), lines),)), clock.now()
    db.session.commit()
    return event_id


def call_with(preset, applicants=(), name=None, **settings):
    call_id = calls.open_call(SYSTEM, preset, name or preset.capitalize(), START)
    calls.change_call(SYSTEM, call_id, settings)
    for number in applicants:
        given = {"email": f"p{number}@example.org", "motivation": "Works hard."}
        candidates.add_candidate(SYSTEM, call_id, number, "applicants", **given)
    return call_id


def loaded(call_id):
    db.session.expire_all()
    return load_call(call_by_id(call_id))


def placed(call_id):
    return [one.candidate.name for one in loaded(call_id).proposal.selected]


def verdict(call_id, number):
    return loaded(call_id).verdict(member_key(number))


def token(call_id, number):
    return loaded(call_id).rows[member_key(number)].token
