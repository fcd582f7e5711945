"""The feeds are written with icalendar, and read here with vobject."""

from datetime import timedelta

import pytest
import vobject

from interclub.league.rescheduling.operations import agreements
from interclub.rules.common.results import Side
from tests.support.league import ASTER, actor, brussels, match_of

VENUE = "Café « L’Échiquier »; salle 2, à l’arrière \\ " + "très " * 12 + "loin"


def entries(response):
    calendar = vobject.readOne(response.text, validate=True)
    return {event.uid.value: event for event in calendar.vevent_list}


@pytest.mark.parametrize("feed", ["teams/{home}", "teams/{away}", "clubs/{club}"])
def test_a_subscriber_follows_a_match_that_is_moved_and_put_back(app, browser, at, feed):
    with app.app_context():
        match = match_of("Aster 1", 2)
        address = f"/calendars/{feed.format(home=match.home_id, away=match.away_id, club=ASTER)}.ics"
        change_id = agreements.propose(actor("aster-club"), match.id, Side.HOME, brussels("2026-10-10T10:00"), VENUE).id
    answers = [browser().get(address)]
    for minute, step in enumerate(
        (
            lambda: agreements.answer(actor("cedar-club"), change_id, agree=True),
            lambda: agreements.object_to(actor("rtn"), change_id, "No arbiter is free."),
        ),
        1,
    ):
        at(f"2026-09-25T20:0{minute}")
        with app.app_context():
            step()
        answers.append(browser().get(address, headers={"If-None-Match": answers[-1].headers["ETag"]}))
    before, moved, back = feeds = list(map(entries, answers))
    assert before.keys() == moved.keys() == back.keys()
    (uid,) = (uid for uid in before if before[uid].serialize() != moved[uid].serialize())
    versions = [feed[uid] for feed in feeds]
    assert [(one.summary.value, one.dtstart.value, one.location.value) for one in versions] == [
        ("Aster 1 – Cedar 1", brussels("2026-10-11T14:00"), "Aster Hall"),
        ("Aster 1 – Cedar 1", brussels("2026-10-10T10:00"), VENUE),
        ("Aster 1 – Cedar 1", brussels("2026-10-11T14:00"), "Aster Hall"),
    ]
    (length,) = {one.dtend.value - one.dtstart.value for one in versions}
    assert length > timedelta()
    for rising in ([int(one.sequence.value) for one in versions], [one.dtstamp.value for one in versions]):
        assert rising == sorted(set(rising))
