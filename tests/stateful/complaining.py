"""Complaints about an event of the federation, the director's sanctions, and objections to ratings."""

from datetime import date, timedelta

from sqlalchemy import select

from interclub.cases.forums import forum_of
from interclub.cases.models import CaseRow
from interclub.cases.operations import deciding, filing
from interclub.core import clock
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.models import EventRow
from interclub.people.models.standing import BarRow
from interclub.rules.common.cases import DECISIONS, SanctionKind
from interclub.site.other_tasks import upkeep_tasks
from tests.stateful.world import today
from tests.support.cases import members_event
from tests.support.league import ASTER, actor, player


def _event():
    row = db.session.scalars(select(EventRow).filter_by(name="Autumn Open")).first()
    return row.subject if row else members_event(today())


def _cases():
    return db.session.scalars(select(CaseRow).order_by(CaseRow.id)).all()


def complain(world):
    rating = (f"rating:{date(2026, 7, 1)}:{player(ASTER, 1)}", "objection-0")
    party = filing.CaseParty(world.secret(), "parent@example.org")
    case = filing.send(*world.rng.choice([(_event(), "complaint-0"), rating]), party, "Ask Aster01.", "Ada Arbiter")
    if world.rng.random() < 0.8:
        filing.confirm(case.token)


def propose_a_sanction(world):
    forum, kind = forum_of(_event()), world.rng.choice([SanctionKind.FINE, SanctionKind.EXCLUSION])
    terms = {"fine": 2500} if kind is SanctionKind.FINE else {"until": today() + timedelta(10)}
    if not forum.respondents():
        raise UserError("The event was left without entrants, since one of them was barred.")
    who = world.rng.choice(forum.respondents()).id
    case = filing.propose_sanction(actor("rtn"), forum.about, who, kind, world.secret(), hearing=False, **terms)
    if world.rng.random() < 0.7:
        deciding.decide(actor("rtn"), case.id, world.secret(), DECISIONS[0])


def move_a_case_on(world):
    """However it goes, a fine is owed, and a player barred, only while the sanction is in force."""
    for task in upkeep_tasks(clock.now()):
        task.run()
    if not _cases():
        raise UserError("There is no case.")
    rtn, case, words = actor("rtn"), world.rng.choice(_cases()), world.secret()
    ended = [lambda: deciding.reopen(rtn, case.id, words), lambda: filing.appeal((rtn, case.id), words)]
    pending = [
        *[lambda: deciding.decide(rtn, case.id, words, world.rng.choice(DECISIONS))] * 3,
        lambda: filing.add_statement((rtn, case.id), words),
        lambda: filing.withdraw((rtn, case.id)),
    ]
    world.rng.choice([*ended, lambda: deciding.mark_carried_out(rtn, case.id)] if case.outcome else pending)()
    for one in _cases():
        assert (one.bill.amount if one.bill else 0) == ((one.is_in_force and one.fine) or 0)
    bars = db.session.scalars(select(BarRow.person_id).where(BarRow.scope.in_([forum_of(_event()).scope])))
    assert sorted(bars) == sorted(member for one in _cases() if one.is_in_force for member in one.barred)


WEIGHTS = {complain: 1, propose_a_sanction: 1, move_a_case_on: 3}
