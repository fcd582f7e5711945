"""A hall's board, and a club's live page. Aster hosts three matches in round 1."""

import pytest

from interclub.rules.league.hall import LINES, is_same_venue, screens
from tests.league.rescheduling.steps import agree
from tests.league.tasks.steps import field
from tests.support.league import enter, match_of
from tests.support.pages import text_of


def board_of(app, team):
    with app.app_context():
        return f"/matches/{match_of(team).id}/hall-board"


def test_the_board_has_numbered_boards_then_names_from_the_start_then_results(app, browser, at, printed_as_text):
    url, public = board_of(app, "Aster 2"), browser()
    addresses = (url, f"{url}.pdf", "/clubs/101/live", "/clubs/101/live?part=scores")
    with app.app_context():
        field("Aster 2")
    at("2026-09-27T13:59:59")
    assert [text_of(one) for one in public.page(url).select("b.number")] == list("1234567812341234")
    assert not any("Aster09" in browser("aster-captain").get(address).text for address in addresses)
    at("2026-09-27T14:00")
    assert all("Aster09" in public.get(address).text for address in addresses)
    with app.app_context():
        enter("Aster 2", "1=..")
    for text in (text_of(public.get(address)) for address in addresses):
        assert "Aster 2 1½–½ Birch 3" in text
        assert "Aster 1" in text
        assert "Cedar 1" not in text
    assert "Aster09 1–0 Birch13" in text_of(public.get("/clubs/101/live"))


def test_a_match_is_on_the_board_of_its_real_day_and_venue(app, browser, at):
    at("2026-09-10T12:00")
    with app.app_context():
        agree(start="2026-09-26T14:00")
    assert "Aster 1" not in text_of(browser().page(board_of(app, "Aster 2")))
    assert "Sat 26 Sept" in text_of(browser().page(board_of(app, "Aster 1")))
    live = browser().page("/clubs/101/live")
    assert "Aster 2" not in text_of(live)
    assert "Aster 2" in text_of(browser().page(live.select_one("[rel=next]")["href"]))
    with app.app_context():
        agree(start="2026-09-27T14:00", venue="cedar hall")
    assert "Aster 1" in text_of(browser().page(board_of(app, "Cedar 1")))
    assert browser().get("/seasons/2026-27/clubs/101/live/2026-09-26").status_code == 404


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Rue de l'École 5, 1000", "rue de l ecole 5", True),
        ("Parish hall, 1000", "Parish hall, 9000", False),
        ("Kerkstraat 1", "Kerkstraat", False),
        ("", "", False),
    ],
)
def test_which_addresses_are_one_venue(one, other, same):
    assert is_same_venue(one, other) == is_same_venue(other, one) == same


@pytest.mark.parametrize("boards", [[4], [8, 8, 6, 6, 4, 4, 4, 4, 4], [50, 0, 4]])
def test_every_board_is_on_one_screen_in_a_column_that_fits(boards):
    columns = [column for screen in screens(boards) for column in screen]
    assert all(sum(one.height for one in column) <= LINES for column in columns)
    shown = [(one.match, board) for column in columns for one in column for board in range(one.start, one.stop)]
    assert shown == [(match, board) for match, count in enumerate(boards) for board in range(count)]
