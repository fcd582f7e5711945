"""Whoever is asked to sign a card again sees which boards have changed."""

import pytest

from interclub.league.matchday.operations.cards import save_card, sign_card
from interclub.rules.common.results import Side
from tests.support.league import actor, enter, entries, mail_to
from tests.support.pages import text_of

WAS_4 = "changed; it was Ann Aster12 – Ann Birch16 1–0"


@pytest.fixture(autouse=True)
def sunday(at):
    at("2026-09-27T19:00")


def marks(client, match_id):
    games = client.page(f"/matches/{match_id}").select(".game")
    return {number: text_of(mark) for number, game in enumerate(games, 1) if (mark := game.select_one(".badge"))}


def marked(mail):
    lines = mail.body.splitlines()
    return {int(lines[index - 1][0]): line.strip("* ") for index, line in enumerate(lines) if "***" in line}


def test_the_changed_board_is_marked_for_the_clubs_until_it_is_confirmed(app, browser):
    with app.app_context():
        match_id = enter("Aster 2", "1111").id
        assert marked(mail_to("birch-captain")[-1]) == {}
        enter("Birch 3", "1110")
        assert marked(mail_to("aster-captain")[-1]) == {4: WAS_4}
    assert (marks(browser("aster-captain"), match_id), marks(browser(), match_id)) == ({4: WAS_4}, {})
    with app.app_context():
        sign_card(actor("aster-captain"), match_id, Side.HOME, 2)
    assert marks(browser("aster-captain"), match_id) == {}


def test_a_second_correction_does_not_hide_the_first(app, browser):
    with app.app_context():
        enter("Aster 2", "1111")
        enter("Birch 3", "1110")
        match_id = enter("Birch 3", "1110", home=["10109", "10110", "10117", "10112"]).id
        expected = {3: "changed; it was Ann Aster11 – Ann Birch15 1–0", 4: WAS_4}
        assert marked(mail_to("aster-captain")[-1]) == expected
    assert marks(browser("aster-captain"), match_id) == expected


def test_each_side_hears_what_the_rtn_has_changed_since_it_signed(league):
    enter("Aster 2", "1111")
    match = enter("Birch 3", "1110")
    save_card(actor("rtn"), match.id, None, entries(match, "0110"), 2)
    assert [list(marked(mail_to(name)[-1])) for name in ("aster-captain", "birch-captain")] == [[1, 4], [1]]
