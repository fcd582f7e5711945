import io
from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.errors import ForbiddenError, UserError
from interclub.league.members.operations import importing, players
from interclub.league.members.operations.fide_lists import remove_list
from interclub.league.members.operations.players import Particulars
from interclub.league.members.queries.fide_lists import held_lists
from interclub.league.members.queries.register import ListSource
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.people.queries.fide import fide_games, fide_list_before, fide_list_days, fide_list_on
from interclub.people.queries.standing import standing_in, standings
from interclub.rules.common.titles import FideEntry
from interclub.seasons.models import any_season_named
from interclub.site.privacy.operations import erasing
from tests.league.members.files import FIDE_HEADER, as_fide, take_in
from tests.support.league import actor
from tests.support.pages import text_of

NOW, ANN = "2026-27", "10101"
MARCH, AUGUST, SEPTEMBER, OCTOBER = (date(2026, month, 1) for month in (3, 8, 9, 10))


def give_id(fide_id=7, rating=2000):
    players.edit_player(actor("rtn"), NOW, ANN, Particulars("Aster01", "Ann", 2180, rating, fide_id=fide_id))


@pytest.fixture(autouse=True)
def _ann_has_an_id(league):
    give_id()


def send(column, rating):
    return take_in(as_fide({7: rating}, column), source=ListSource.FIDE)


def in_season():
    return standing_in(any_season_named(NOW), ANN).fide_rating


def on(day):
    return standings(day, [ANN])[ANN].fide_rating


def test_a_list_is_kept_with_title_federation_activity_and_games():
    header = f"{FIDE_HEADER}SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
    line = f"{'7':15}{'Aster01, Ann':61}{'NED F   WIM':37}2210  12  20 2100  5   20 2050  9   20 1990  wi  "
    take_in(f"{header}\r\n{line}\r\n".encode(), source=ListSource.FIDE)
    send("MAR26", 2150)
    listed = fide_list_on(date(2026, 9, 30))
    assert (listed.day, listed.entries) == (SEPTEMBER, {ANN: FideEntry(2210, "WIM", "NED", active=False, games=12)})
    assert fide_list_before(listed).entries == {ANN: FideEntry(2150, "", "BEL", active=True, games=0)}
    assert not fide_list_on(date(2026, 8, 31)).is_current_on(date(2026, 8, 31))
    assert fide_list_on(date(2026, 2, 28)) is None
    assert (fide_games(MARCH, SEPTEMBER, [ANN]), fide_games(SEPTEMBER, OCTOBER, [ANN])) == ({ANN: 12}, {})


def test_an_older_list_answers_for_its_month_and_changes_nothing_in_a_season():
    before = stored_season()
    assert send("MAR26", 1900).month.is_older
    assert (on(date(2026, 3, 31)), on(date(2026, 9, 25)), stored_season()) == (1900, 2000, before)
    send("SEP26", 2100)
    send("AUG26", 2050)
    assert (on(AUGUST), on(date(2026, 9, 25)), in_season(), verify()) == (2050, 2100, 2100, [])


def test_an_officers_correction_comes_before_that_months_list(at):
    send("SEP26", 2100)
    at("2026-09-26T10:00")
    give_id(rating=2111)
    assert (on(SEPTEMBER), on(date(2026, 9, 26)), in_season()) == (2100, 2111, 2111)


def test_next_months_list_waits_for_its_first_day(at):
    send("OCT26", 2100)
    assert in_season() == 2000
    at("2026-10-01T00:01")
    assert in_season() == on(OCTOBER) == 2100


def test_removing_a_list_takes_back_its_ratings_unless_the_next_repeats_them():
    send("AUG26", 2050)
    send("SEP26", 2050)
    remove_list(actor("ratings"), AUGUST)
    assert (fide_list_days(), in_season()) == ([SEPTEMBER], 2050)
    with pytest.raises(ForbiddenError):
        remove_list(actor("aster-club"), SEPTEMBER)
    remove_list(actor("ratings"), SEPTEMBER, fingerprint(held_lists()[0]))
    assert (fide_list_days(), in_season(), verify()) == ([], 2000, [])


def test_a_month_is_replaced_and_a_list_that_names_nobody_is_not_kept():
    send("SEP26", 2050)
    assert send("SEP26", 2060).month.replaces == 1
    take_in(as_fide({8: 1500}, "SEP26"), source=ListSource.FIDE)
    assert fide_list_on(SEPTEMBER).entries[ANN].rating == 2060


@pytest.mark.parametrize(
    ("column", "month", "cause"),
    [("AUG26", MARCH, "list of August 2026, and you chose March 2026"), ("NOV26", None, "has not come out yet")],
)
def test_a_month_that_cannot_be_right_is_refused(column, month, cause):
    with pytest.raises(UserError, match=cause):
        importing.preview(actor("rtn"), NOW, ListSource.FIDE, io.BytesIO(as_fide({7: 1}, column)), "list", month)


def test_a_line_found_by_a_wrong_id_stops_counting_and_erasure_deletes_it():
    send("MAR26", 1900)
    give_id(8)
    assert fide_list_on(MARCH).entries == {}
    erasing.erase(SYSTEM, ANN)
    assert held_lists()[0].members == 0


def test_the_officer_dates_a_combined_list_sees_it_and_removes_it(browser):
    client, address = browser("ratings"), f"/members/{NOW}/import/fide"
    assumed = client.submit(address, {"file": (io.BytesIO(as_fide({7: 1900})), "list.txt")})
    assert "does not name its month" in text_of(assumed)
    chosen = client.submit(address, {"file": (io.BytesIO(as_fide({7: 1900})), "list.txt"), "month": "2026-03-01"})
    assert "FIDE's list of March 2026" in text_of(chosen)
    assert "This is an older list" in text_of(chosen)
    send("MAR26", 1900)
    assert "March 2026" in client.page("/members/fide-lists").select_one("#lists").text
    removal = "/members/fide-lists/2026-03/remove"
    client.submit(removal, {"seen": client.page(removal).select_one("[name=seen]")["value"]})
    assert fide_list_days() == []
    assert [client.get(one).status_code for one in (removal, removal.replace("03", "13"))] == [404, 404]
