from io import BytesIO

import pytest
from flask import render_template
from flask_login import login_user

from interclub.core.database import db
from interclub.core.users import ClubRow
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.seasons.models import latest_season
from tests.league.rescheduling.steps import GAME, agree, appoint, propose, set_allowances
from tests.support.league import ASTER, BIRCH, DATES, actor, match_of, titulars, user
from tests.support.pages import text_of


@pytest.fixture
def address(app, at):
    at("2026-09-10T12:00")
    with app.app_context():
        return f"/matches/{match_of('Aster 1').id}"


def follow(client, url, label):
    return client.page(url).find("a", string=label)["href"]


def test_a_proposal_is_made_agreed_and_objected_to(browser, address):
    aster, birch, rtn = map(browser, ("aster-club", "birch-club", "rtn"))
    form = follow(aster, f"{address}/calendar", "Propose a change")
    refused = aster.submit(form, {"starts_at": "2026-09-28T14:00", "venue": "<b>Attic"})
    assert (refused.status_code, 'value="&lt;b&gt;Attic"' in refused.text) == (400, True)
    sent = aster.submit(form, {"starts_at": "2026-09-26T14:00"})
    assert "Birch 1 must answer before midnight on Sat 19 Sep" in text_of(sent)
    assert "The RTN may object" in text_of(birch.submit(f"/me/clubs/{BIRCH}/calendar"))
    assert "the RTN objected" in text_of(rtn.submit(follow(rtn, "/desk/calendar", "Object"), {"reason": "No."}))


def test_a_match_is_postponed_and_a_round_is_played_in_one_place(browser, address):
    aster, rtn = browser("aster-club"), browser("rtn")
    request = {"event": "Olympiad", "entered_on": "2026-09-09", "players": ["10101", "10102"]}
    aster.submit(follow(aster, f"{address}/calendar", "Ask for a postponement"), request)
    granted = rtn.submit(follow(rtn, "/desk/calendar", "Pick a date"), {"day": "2026-11-08"})
    assert "Sun 8 Nov, 14:00, Aster Hall" in text_of(granted)
    central = "/desk/calendar/2026-27/rounds/2/central"
    assert "In one place: Expo" in text_of(rtn.submit(central, {"divisions": "1", "venue": "Expo"}))
    assert "Expo" not in text_of(rtn.submit(central, {"call-off": "1"}))


def test_an_arbiter_is_appointed_reports_and_publishes_the_games(app, browser, address, at):
    rtn, arbiter, public = browser("rtn"), browser("arbiter"), browser()
    with app.app_context():
        set_allowances()
        choice = {f"match-{match_of('Aster 1').id}": user("arbiter").id}
    rtn.submit(follow(rtn, "/desk/season?season=2026-27", "Arbiters"), choice)
    assert "aster-captain@example.org" in text_of(arbiter.page("/me/arbiter"))
    assert public.get(f"{address}/games.pgn").status_code == 404
    at("2026-09-27T19:00")
    arbiter.submit(follow(arbiter, "/me/arbiter", "File the report"), {"report": "A cold room.", "kilometres": "10"})
    assert "A cold room." in text_of(rtn.page(f"{address}/arbiter-report"))
    assert "Total €28.00" in text_of(arbiter.page("/me/arbiter"))
    assert "Total €28.00" in text_of(browser("treasurer").page("/desk/allowances"))
    assert "cold room" not in text_of(browser("aster-club").page(address))
    assert "not valid PGN" in arbiter.submit(f"{address}/games", {"file": (BytesIO(b"Hello"), "a.pgn")}).text
    cut = BytesIO(b'[White "A"]\n[Black "B"]\n[Result "1-0"]\n1. e4'), "cut.pgn"
    assert "cut.pgn, line 4: the moves do not end" in text_of(arbiter.submit(f"{address}/games", {"file": cut}))
    arbiter.submit(f"{address}/games", {"file": (BytesIO(GAME.encode("cp1252")), "a.pgn")})
    for url in (f"{address}/games.pgn", "/games/2026-27/round-1.pgn"):
        assert public.get(url).data == f"{GAME}\n\n".encode()


def test_a_lineup_is_secret_until_the_new_start_even_to_the_arbiter(app, browser, address, at):
    with app.app_context():
        agree()
        appoint("Aster 1")
        draft = LineupDraft((*titulars("Aster 1")[:7], "10119"), ())
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], {"Aster 1": draft})
    for moment, shown in (("2026-09-26T13:59:59", False), ("2026-09-26T14:00", True)):
        at(moment)
        for who in ("arbiter", "birch-captain", None):
            assert ("Aster19" in text_of(browser(who).page(address))) == shown


@pytest.mark.parametrize(("who", "sees"), [("birch-club", True), ("cedar-club", False)])
def test_the_extras_show_a_proposal_to_its_clubs_only_and_never_the_arbiters_address(app, address, who, sees):
    with app.test_request_context():
        propose(venue="Attic")
        appoint("Aster 1")
        login_user(user(who))
        on_match = render_template("rescheduling/match_extras.html", match=match_of("Aster 1"))
        club = db.session.get(ClubRow, user(who).grants[0].club_id)
        on_club = render_template("rescheduling/club_extras.html", club=club)
    assert ("Attic" in on_match, "Agree" in on_club) == (sees, sees)
    assert ("Arbiter" in on_match, "arbiter@" in on_match) == (True, False)
