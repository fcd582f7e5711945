from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.errors import ConflictError, UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import duos, entries
from interclub.rules.events.bughouse import drawn
from interclub.rules.events.event import EventPlayer
from tests.events.stored import stored
from tests.events.team_tables import team_event


def waiting(size):
    return replace(team_event("bughouse", 0), pool=tuple(EventPlayer(one, f"Guest{one}") for one in range(1, size + 1)))


def current(event_id):
    return load_event(event_by_id(event_id))


@pytest.mark.parametrize(
    ("size", "volunteers", "out"), [(6, [], 0), (7, [3], 1), (6, [3], 0), (8, [2, 3], 2), (7, [2, 3], 1)]
)
def test_only_volunteers_sit_out_and_one_plays_to_make_the_number_even(size, volunteers, out):
    reserves = set(range(1, size + 1)).difference(*drawn(waiting(size), volunteers))
    assert len(reserves) == out
    assert reserves <= set(volunteers)


def test_with_no_volunteer_the_lot_picks_the_reserve():
    events = (replace(waiting(3), seed=str(seed)) for seed in range(12))
    assert {one for event in events for one in {1, 2, 3}.difference(*drawn(event, ()))} == {1, 2, 3}


def test_a_latecomer_and_the_reserve_form_a_further_duo_and_a_double_tap_draws_nothing(league):
    event_id = stored(waiting(5))
    seen = fingerprint(sorted(current(event_id).players))
    assert [duos.draw(SYSTEM, event_id, seen=seen) for _ in range(2)] == [2, 0]
    before = current(event_id)
    entries.enter_guest(SYSTEM, event_id, EventPlayer(0, "Late"))
    reserve = before.pool[0].id
    with pytest.raises(ConflictError):
        duos.draw(SYSTEM, event_id, seen=fingerprint([reserve]))
    duos.draw(SYSTEM, event_id, [reserve])
    *old, new = current(event_id).entrants
    assert (tuple(old), {one.name for one in new.players}) == (before.entrants, {"Late", before.pool[0].name})


def test_a_reserve_takes_the_place_of_who_leaves(league):
    event_id = stored(waiting(3))
    duos.draw(SYSTEM, event_id)
    event = current(event_id)
    (leaver, partner), reserve = event.entrants[0].players, event.pool[0]
    with pytest.raises(UserError, match="Choose a player of a duo"):
        duos.substitute(SYSTEM, event_id, leaver.id, partner.id)
    for _ in range(2):
        duos.substitute(SYSTEM, event_id, leaver.id, reserve.id)
    event = current(event_id)
    assert (event.entrants[0].name, event.pool) == (f"{reserve.name} & {partner.name}", ())


def test_the_players_of_a_dissolved_duo_stay_and_are_drawn_again(app, browser):
    with app.app_context():
        duos.draw(SYSTEM, event_id := stored(waiting(4)))
        duo = current(event_id).entrants[0]
    browser("rtn").submit(f"/organise/{event_id}/entrants/{duo.id}", form="form[action$=remove]")
    with app.app_context():
        assert {one.id for one in current(event_id).pool} == {one.id for one in duo.players}
        assert (duos.draw(SYSTEM, event_id), current(event_id).pool) == (1, ())
