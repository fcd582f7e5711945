from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.assistant.queries import Instructions, assistant_for
from interclub.league.availability.models import Answer
from interclub.league.matchday.queries.lineups import club_day
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from interclub.site.privacy.operations.erasing import erase
from tests.support.league import ASTER, DATES, match_of, player
from tests.support.pages import form_values, text_of

LINEUPS = f"/seasons/2026-27/clubs/{ASTER}/lineups/{DATES[0]}"
ASSISTANT = f"{LINEUPS}/assistant"


def answer(app, answers):
    with app.app_context():
        key = {"season_id": match_of("Aster 1").season_id, "club_id": ASTER, "day": DATES[0]}
        for place, can in answers.items():
            said = {"available": can, "revision": 1, "at": clock.now(), "by_player": True}
            db.session.add(Answer(person_id=player(ASTER, place), **key, **said))
        db.session.commit()


def test_a_proposal_follows_the_answers_and_is_saved_with_one_button(app, browser):
    answer(app, {1: False, 2: True})
    captain = browser("aster-captain")
    assert captain.page("/me/").select_one(f'a[href="{ASSISTANT}"]')
    saved = captain.submit(f"{ASSISTANT}?p10103=bench&p10120=Aster+1", form="#proposal")
    assert "The lineups are saved" in text_of(saved)
    assert "Aster01 Ann (2180) · cannot play" in text_of(saved)
    assert "Aster02 Ann (2160) · can play" in text_of(saved)
    with app.app_context():
        match = match_of("Aster 1")
        assert list(match.lineup(Side.HOME).players) == [player(ASTER, n) for n in (2, 4, 5, 6, 7, 8, 17, 20)]


def test_the_live_check_warns_of_a_player_who_cannot_play_and_builds_no_choices(app, browser, monkeypatch):
    answer(app, {2: False})
    captain = browser("aster-captain")
    sent = form_values(captain.page(LINEUPS).select_one("main form"))
    monkeypatch.delattr("interclub.league.matchday.forms.list_choices")
    checked = captain.post(f"{LINEUPS}/check", data=sent)
    assert "Board 2: Aster02 has answered that they cannot play" in text_of(checked)


def test_a_short_club_reads_the_price_and_the_deadline_beside_a_link_to_announce(app, browser):
    answer(app, dict.fromkeys(range(1, 16), True))
    (note,) = browser("aster-captain").page(f"{ASSISTANT}?silent=out").select("#proposal .note")
    assert "Forfeit board 4. The forfeit costs €12.50 if announced by Sun 27 Sept, 10:00, otherwise €18.75" in text_of(
        note
    )
    assert note.a["href"].endswith("/forfeits#board4")


def test_a_proposal_does_not_overwrite_what_was_saved_meanwhile(browser):
    captain = browser("aster-captain")
    page = captain.page(f"{ASSISTANT}?p10101=bench")
    browser("aster-club").submit(f"{ASSISTANT}?p10102=bench", form="#proposal")
    assert "Somebody else has saved Aster 1" in text_of(captain.submit(ASSISTANT, form="#proposal", page=page))


def test_an_impossible_pin_is_explained_and_stays_in_the_form(browser):
    captain = browser("aster-captain")
    page = captain.page(f"{ASSISTANT}?p10101=Aster+2")
    assert "Aster01 is a titular of Aster 1, and may not play for Aster 2 (art. 33.a)" in text_of(page)
    assert page.select_one("#p10101 [selected]")["value"] == "Aster 2"
    assert not page.select("#proposal")
    assert "The club has no team called Birch 1" in text_of(captain.get(f"{ASSISTANT}?priority=Birch+1"))


def test_an_erased_player_is_proposed_only_if_pinned(league):
    erased = player(ASTER, 1)
    erase(SYSTEM, erased)
    assistant = assistant_for(club_day(SYSTEM, latest_season(), ASTER, DATES[0], clock.now()))
    assert erased not in assistant.propose(Instructions()).lineups["Aster 1"]
    assert erased in assistant.propose(Instructions(pins={erased: "Aster 1"})).lineups["Aster 1"]


def test_a_proposal_that_gives_up_a_team_says_so_first_and_offers_to_keep_it(app, browser):
    answer(app, dict.fromkeys(range(1, 9), True))
    captain = browser("aster-captain")
    warning = captain.page(f"{ASSISTANT}?silent=out").select_one("#exclusion")
    assert "for the rest of the season" in text_of(warning)
    assert warning.a["href"] == f"{ASSISTANT}?silent=out&keep=1"
    assert "No lineups were found that keep every team" in text_of(captain.page(warning.a["href"]))
    assert not captain.page(ASSISTANT).select("#exclusion")
