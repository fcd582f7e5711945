"""The steps of a tournament that is registered for the rating."""

from dataclasses import replace
from datetime import timedelta

from interclub.core import clock
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.operations.arbiters import add_arbiter
from interclub.people.models.people import Person
from interclub.rating.operations import decisions, returns, uploads
from interclub.rating.operations.receipts import return_reminders
from interclub.rating.queries.returns import returns_where
from tests.stateful.world import today
from tests.support.league import ASTER, actor, player
from tests.support.rating import particulars, tournament


def _name(world):
    """Of a person who may be erased later."""
    return db.session.get(Person, player(ASTER, world.rng.choice([1, 2, 9]))).name


def _about(world):
    day = today() - timedelta(world.rng.choice([0, 25, 40]))
    return replace(particulars(f"Open {len(world.log)}", [day]), arbiter=_name(world))


def register_tournament(world):
    who = actor("aster-club")
    if world.rng.random() < 0.3:
        add_arbiter(who, world.event_id, name="Zoë Claes", chief=True)
        returns.register_event(who, world.event_id, _name(world), fide_rated=False)
    else:
        returns.register(who, ASTER, _about(world), _name(world), fide_rated=False)


def work_on_a_return(world):
    """What its organiser or the ratings officer may do next."""
    if not (held := returns_where()):
        raise UserError("There is nothing to do this to.")
    rng, club, officer = world.rng, actor("aster-club"), actor("ratings")
    one = rng.choice(held)
    row, who = one.row, rng.choice([club, officer])
    members = [db.session.get(Person, player(ASTER, place)) for place in rng.sample(range(1, 14), 4)]
    file = tournament([(f"{member.last_name}, {member.first_name}", int(member.id)) for member in members])
    choices = [
        lambda: returns.correct(who, row.id, _about(world), _name(world), fide_rated=False),
        lambda: returns.cancel(who, row.id, f"As {_name(world)} asked."),
        lambda: returns.acknowledge(officer, row.id, received=not row.received_at),
        lambda: [task.run() for task in return_reminders(clock.now())],
        *[lambda: returns.send_file(who, row.id, replace(file, start=None, end=None))] * 3,
    ]
    if row.upload:
        choices += [
            lambda: returns.give_numbers(who, row.id, {1: ""}, rest_are_outsiders=True),
            lambda: uploads.withdraw(officer, row.upload_id, f"As {_name(world)} asked."),
            *[lambda: decisions.accept_upload(officer, row.upload_id)] * 3,
        ]
    rng.choice([lambda: returns.restore(who, row.id)] if row.cancelled_at else choices)()


WEIGHTS = {register_tournament: 1, work_on_a_return: 3}
