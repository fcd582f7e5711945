"""Rating returns, by clicking."""

from datetime import date
from io import BytesIO

import pytest

from interclub.core.actor import SYSTEM
from interclub.events.formats.trf import write_trf
from interclub.events.models import event_by_id
from interclub.events.operations import entries
from interclub.events.operations.configuring import configure
from interclub.events.operations.finishing import finish
from interclub.rating.operations import starting
from interclub.rating.queries.tournaments import of_event
from interclub.rules.events.event import EventPlayer
from tests.events.stored import stored
from tests.events.test_round_robin import run
from tests.rating.test_event_returns import closed
from tests.rating.test_rating_lists import JULY
from tests.support.league import ASTER, prepare
from tests.support.pages import soup, text_of
from tests.support.rating import ASTERS, registered, tournament

TYPED = {"name": "Summer Open", "time_control": "100 min + 10 s", "arbiter": "Zoë Claes", "responsible": "Fien Maes"}


@pytest.mark.slow
def test_a_club_registers_sends_and_matches_and_the_officer_accepts(app, browser):
    with app.app_context():
        starting.start(SYSTEM, JULY)
    club, officer = browser("aster-club"), browser("ratings")
    listed = club.page("/organise/").select_one('main a[href="/ratings/returns"]')["href"]
    new = club.page(listed).select_one("main a.primary")["href"]
    assert "one date on each line" in text_of(club.submit(new, TYPED | {"days": "soon"}))
    made = club.submit(new, TYPED | {"days": "14/08/2026, 2026-08-15\r\n"})
    url = made.request.path
    assert "rated under 2200" in text_of(soup(made).select_one("#ceiling"))
    assert "Saved" in text_of(club.submit(f"{url}/edit", {"days": "15 August 2026"}))
    assert "no player line" in text_of(club.submit(url, {"file": (BytesIO(b"hello"), "a.trf")}, form="#send"))
    data = write_trf(tournament([("Aster01, Ann", None), ASTERS[1]]))
    sent = club.submit(url, {"file": (BytesIO(data), "open.trf")}, form="#send")
    assert "no member number: Aster01, Ann" in text_of(sent)
    refused = club.submit(url, {"player-1": "99999"}, form="#players")
    assert soup(refused).select_one("[name=player-1]")["value"] == "99999"
    club.submit(url, {"player-1": "10101"}, form="#players")
    public = text_of(browser().page("/ratings/received").select_one("#returns"))
    assert ("Summer Open Results received" in public, "Fien" in public) == (True, False)
    review = officer.page(url).select_one("#state a.primary")["href"]
    officer.submit(review, form="#decision form")
    assert text_of(club.page(url).select_one("#results")) == "1 game Counts"


def test_the_entry_form_names_the_tournament_and_leads_to_it(app, browser, at):
    with app.app_context():
        season, return_id = prepare().name, registered(days=[date(2027, 5, 1)])
    at("2027-07-05T12:00")
    note = browser("aster-club").page(f"/me/clubs/{ASTER}/entry/{season}/teams").select_one(".overdue")
    assert ("Summer Open were due" in text_of(note), note.a["href"]) == (True, f"/ratings/returns/{return_id}")


@pytest.mark.slow
def test_the_organiser_registers_an_event_and_is_warned_when_gus_enters(app, browser):
    with app.app_context():
        event_id = stored(closed())
    club = browser("aster-club")
    link = club.page(f"/organise/{event_id}/").select_one("#return a")["href"]
    assert "Results due" in text_of(club.submit(link, {"responsible": "Fien Maes"}))
    assert "under 2200" in text_of(club.page(f"/organise/{event_id}/entries").select_one("#ceiling"))
    with app.app_context():
        entries.enter_guest(SYSTEM, event_id, EventPlayer(0, "Guest", "Gus", fide_rating=2210))
    assert "Gus Guest is rated 2210" in text_of(club.page(f"/organise/{event_id}/entries").select_one("#pace"))


def test_rounds_that_never_got_a_date_can_be_given_one_after_they_were_played(league):
    event_id = stored(run(closed("90/40+30+30", days=(1,))), None)
    assert of_event(event_by_id(event_id)).state == "ineligible"
    configure(SYSTEM, event_id, name="Open", place="", dates=[date(2026, 9, day) for day in (1, 2, 3)], settings={})
    finish(SYSTEM, event_id)
    assert of_event(event_by_id(event_id)).state == "counts"
