from io import BytesIO

import pytest

from interclub.errors import UserError
from interclub.events.queries.entry_files import preview_entry_file
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.pages import soup, text_of

FILE = b"member_number,last_name,first_name\n,ASTER01,ann\n,Aster02,Bo\n10103,Aster03,Ann\n"
HINT = "is also the name of member 10101 (Aster)"


@pytest.fixture
def entries(app):
    with app.app_context():
        return f"/organise/{stored(new_event(0, system='swiss', rounds=3))}/entries"


def test_the_preview_points_out_a_line_with_a_members_name_and_no_number(entries, browser):
    preview = browser("aster-club").submit(f"{entries}/file", {"file": (BytesIO(FILE), "list.csv")})
    [hint] = soup(preview).select(".namesake")
    assert f"ann ASTER01 {HINT}" in text_of(hint)


def test_a_guest_with_a_members_name_is_entered_with_a_hint(entries, browser):
    page = browser("aster-club").submit(f"{entries}/guest", {"last_name": "Ann Aster01"})
    assert ("Ann Aster01 is entered." in text_of(page), HINT in text_of(page)) == (True, True)


def test_an_event_for_members_says_whose_number_may_be_missing(league):
    with pytest.raises(UserError, match="also the name of member 10101"):
        preview_entry_file(new_event(0, system="swiss", admission={"members_only": True}), FILE, "list.csv")
