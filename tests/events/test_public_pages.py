from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from pypdf import PdfReader

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import event_by_id
from interclub.events.operations.finishing import finish
from interclub.rules.common.results import Result
from interclub.rules.events.event import Absence, AbsenceKind, EventBoard, EventNote, Pairing, Round
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.league import ASTER, player
from tests.support.pages import text_of

HOSTILE = "Zoë <b>%s"


def game(first, second, result=None):
    return Pairing(first, second, (EventBoard((first, second), result and Result(result)),))


def swiss():
    """Rounds 1 and 2 are played, and round 3 is a draft."""
    event = new_event(6, system="swiss", rounds=3, seed="secret-seed")
    entrants = [replace(one, number=one.id) for one in event.entrants]
    first = replace(entrants[0].players[0], first_name=HOSTILE, birth_date=date(1987, 3, 4), person_id=player(ASTER, 1))
    entrants[0] = replace(entrants[0], players=(first,))
    rounds = (
        Round(1, (game(1, 4, "0-1"), game(5, 2, "1/2-1/2"), game(3, 6, "1-0F")), True),
        Round(2, (game(4, 3, "0-1"), game(2, 1, "0-1"), Pairing(5, None)), True),
        Round(3, (game(3, 1), game(4, 5), game(6, 2))),
    )
    return replace(event, entrants=tuple(entrants), rounds=rounds, absences=(Absence(6, 2, AbsenceKind.HALF_POINT),))


@pytest.fixture
def address(app):
    with app.app_context():
        return f"/events/{stored(swiss())}"


def test_no_page_shows_a_draft_a_birth_date_or_the_seed_and_names_stay_text(address, browser):
    visitor = browser()
    own = visitor.page(f"{address}/entrants").select_one("tbody a")["href"]
    pages = [address + end for end in ("", "/pairings", "/standings", "/cross-table", "/entrants", "/hall")]
    for url in [*pages, own]:
        page = visitor.page(url)
        assert HOSTILE in text_of(page), url
        assert not any(secret in str(page) for secret in ("1987", "secret-seed", "ound 3", "/organise")), url
    assert not any(secret in visitor.get(f"/api/v1{address}").text for secret in ("1987", "secret-seed"))
    drafts = ("/rounds/3", "/rounds/0", "/rounds/3/slips.pdf", "/standings?after=3", "/standings.pdf?after=-1")
    hidden = [*(address + end for end in drafts), f"/api/v1{address}/rounds/3", f"/api/v1{address}/standings?after=3"]
    assert {visitor.get(url).status_code for url in hidden} == {404}


def test_a_name_is_found_without_its_accents_with_what_lies_behind_its_pairing(address, browser):
    page = browser().page(f"{address}/pairings?q=player001+ZOE")
    assert [text_of(one) for one in page.select("ol.list > li")] == [
        f"Ann Player002 2190 Table 2 0–1 {HOSTILE} Player001 2195"
    ]
    assert len(page.select("#reasons[open] tbody tr")) == 2


def test_the_cross_table_gives_points_opponent_and_colour(address, browser):
    rows = [text_of(one) for one in browser().page(f"{address}/cross-table").select("tbody tr")]
    line = {n: at for at, row in enumerate(rows, 1) for n in range(1, 7) if f"Player00{n}" in row}
    assert rows[:2] == [f"1 Ann Player003 2 1F {line[6]}w 1 {line[4]}b", f"2 Ann Player005 1.5 ½ {line[2]}w bye"]
    assert rows[line[6] - 1].endswith("b ½ bye")


def test_the_api_gives_a_round_and_the_standings_after_any_round(address, browser):
    visitor = browser()
    second = visitor.get(f"/api/v1{address}/rounds/2").json
    assert [(one["bye"], [b["result"] for b in one["boards"]]) for one in second["pairings"]] == [
        (False, ["0-1"]),
        (False, ["0-1"]),
        (True, []),
    ]
    assert [one["kind"] for one in second["absences"]] == ["half-point"]
    lines = visitor.get(f"/api/v1{address}/standings?after=1").json["tables"][0]["lines"]
    assert [line["figures"][0] for line in lines] == [1, 1, 0.5, 0.5, 0, 0]


def test_events_are_listed_by_stage_and_on_the_pages_of_their_club_and_players(app, address, browser):
    with app.app_context():
        finish(SYSTEM, stored(replace(swiss().after(2), name="Over"), None), early=True)
        stored(replace(new_event(2, system="swiss"), name="Soon"), None)
    visitor = browser()
    listed = [(one["name"], one["stage"]) for one in visitor.get("/api/v1/events").json["events"]]
    assert listed == [("Open", "running"), ("Soon", "coming"), ("Over", "finished")]

    def names(url):
        return [one.text for one in visitor.page(url).select("main li a[href^='/events/']")]

    assert names("/events") == ["Open", "Soon", "Over"]
    assert names(f"/clubs/{ASTER}") == ["Open"]
    assert names(f"/events?member={player(ASTER, 1)}") == ["Open", "Over"]


def test_the_hall_cycles_without_a_script(app, browser):
    event = new_event(42, system="swiss", rounds=3)
    entrants = tuple(replace(one, number=one.id) for one in event.entrants)
    rounds = (Round(1, tuple(game(one, one + 21) for one in range(1, 22)), True),)
    with app.app_context():
        url = start = f"/events/{stored(replace(event, entrants=entrants, rounds=rounds))}/hall?screen=1"
    seen = []
    for _ in range(3):
        page = browser().page(url)
        seen.append((page.h2.text, len(page.select("p.line"))))
        url = page.select_one("noscript meta")["content"].partition("url=")[2]
    assert (seen, url) == ([("Pairings of round 1", 21), ("Standings", 21), ("Standings", 21)], start)


def test_each_game_has_a_slip_and_a_bye_has_none(address, browser):
    [page] = PdfReader(BytesIO(browser().get(f"{address}/rounds/2/slips.pdf").data)).pages
    text = page.extract_text()
    assert (text.count("Arbiter"), HOSTILE in text, "Player005" in text) == (2, True, False)


def test_before_round_1_is_published_no_start_number_or_order_shows(app, browser):
    event = swiss()
    with app.app_context():
        address = f"/events/{stored(replace(event, rounds=(replace(event.rounds[0], published=False),)))}"
    visitor = browser()
    assert {one["number"] for one in visitor.get(f"/api/v1{address}").json["entrants"]} == {None}
    for end in ("/standings", "/cross-table", "/hall"):
        assert "Player00" not in text_of(visitor.page(address + end))
    assert "6 entrants" in text_of(visitor.page(address))


def test_the_hall_shows_every_title_on_a_line_of_its_own(app, browser):
    with app.app_context():
        finish(SYSTEM, event_id := stored(swiss().after(2), None), early=True)
        row = event_by_id(event_id)
        row.outcome = replace(row.outcome, awards=tuple(EventNote(f"Prize {number}") for number in range(12)))
        db.session.commit()
    first, second = (browser().page(f"/events/{event_id}/hall?screen={number}") for number in (1, 2))
    assert [one.text for one in first.select(".award")] == [f"Prize {number}" for number in range(12)]
    assert second.h2.text == "Standings"
