"""Events that are run here: art. 12.a, and a registration that follows the event."""

from dataclasses import replace
from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.formats.trf import read_trf
from interclub.events.models import event_by_id
from interclub.events.operations import entries
from interclub.events.operations.finishing import delete_event, finish, reopen
from interclub.events.operations.notices import set_championship
from interclub.rating.models import ExemptEvent
from interclub.rating.operations import decisions, returns
from interclub.rating.queries.return_reports import return_report
from interclub.rating.queries.returns import outstanding, why_not_rated
from interclub.rating.queries.tournaments import of_event
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.event import EventPlayer
from tests.events.stored import stored
from tests.events.test_round_robin import new, run
from tests.rating.test_returns import club, held
from tests.support.league import ASTER, mail_to, player


def closed(control="100 min + 10 s", days=(1, 2, 3), **changes):
    """A round robin of Aster's first four, who are rated under 2200."""
    event = new(4, rated=True, play={"time_control": control})
    members = (
        replace(one, players=(replace(one.players[0], person_id=player(ASTER, one.id)),)) for one in event.entrants
    )
    about = {"dates": tuple(date(2026, 9, day) for day in days), "arbiter": "Zoë Claes"} | changes
    return replace(event, entrants=tuple(members), **about)


def register(event_id, fide_rated=False):
    return returns.register_event(SYSTEM, event_id, "Fien Maes", fide_rated=fide_rated)


def state(event_id):
    return of_event(event_by_id(event_id)).state


def test_finishing_sends_the_results_and_the_receipt_stands_while_they_are_corrected(league):
    event_id = stored(run(closed()))
    return_id = register(event_id)
    assert (held(return_id).state(), held(return_id).due) == ("due", date(2026, 10, 3))
    finish(club(), event_id)
    assert (held(return_id).state(), state(event_id)) == ("received", "unaccepted")
    report = read_trf(return_report(held(return_id), fide=False), "open.trf")
    assert [(one.fide_id, one.points) for one in report.players] == [(10101, 3), (10102, 2), (10103, 1), (10104, 0)]
    returns.cancel(club(), return_id, "A mistake")
    assert state(event_id) == "cancelled"
    returns.restore(club(), return_id)
    reopen(club(), event_id, "A wrong result")
    assert (held(return_id).state(), state(event_id)) == ("received", "unfinished")


def test_a_fide_rated_event_is_not_received_without_the_ids(league):
    event_id = stored(run(closed()))
    return_id = register(event_id, fide_rated=True)
    finish(club(), event_id)
    assert held(return_id).state() == "due"
    returns.correct(club(), return_id, None, "Fien Maes", fide_rated=False)
    assert held(return_id).state() == "received"


def test_a_youth_championship_has_seven_days_and_a_deleted_event_owes_nothing(league):
    return_id = register(event_id := stored(closed(), None))
    set_championship(SYSTEM, event_id, Championship.YOUTH, level=EventLevel.NATIONAL)
    assert held(return_id).due == date(2026, 9, 10)
    delete_event(SYSTEM, event_id)
    assert outstanding() == []


def test_110_minutes_are_enough_until_gus_enters_and_the_organiser_is_told_once(league):
    return_id = register(event_id := stored(closed(days=(1, 2, 3, 4, 5))))
    for name, rating in (("Gus", 2210), ("Hal", 1500)):
        entries.enter_guest(club(), event_id, EventPlayer(0, "Guest", name, fide_rating=rating))
    (reason,) = why_not_rated(event_by_id(event_id), held(return_id).event)
    assert reason.startswith("Gus Guest is rated 2210. A rated game needs 120 minutes")
    assert [mail.subject for mail in mail_to("aster-club")] == ["Cannot be rated: Open"]
    assert (held(return_id).state(date(2027, 1, 1)), state(event_id)) == ("ineligible", "ineligible")


def test_an_event_is_registered_only_with_an_arbiter_and_a_pace_that_counts(league):
    with pytest.raises(UserError, match=r"(?s)no chief arbiter.*take 15 hours"):
        register(stored(closed("90/40+30+30", days=(1,), arbiter="")))


def test_a_fast_event_does_not_count_unregistered_either_unless_it_is_from_before_the_check(league):
    finish(SYSTEM, event_id := stored(run(closed("60 min"))))
    with pytest.raises(UserError, match="needs 90 minutes"):
        decisions.accept(SYSTEM, event_id)
    db.session.add(ExemptEvent(event_id=event_id))
    db.session.commit()
    decisions.accept(SYSTEM, event_id)
    with pytest.raises(UserError, match="needs 90 minutes"):
        register(event_id)
    assert state(event_id) == "counts"
