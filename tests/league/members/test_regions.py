from datetime import date

import pytest

from interclub.league.members.operations import club_sheet, clubs
from interclub.league.season_folder.operations.seasons import stored_season
from interclub.people.queries.regions import club_regions, region_member_counts, region_names
from tests.league.members.files import as_csv, as_dbf, as_sqlite, preview, take_in
from tests.support.bars import add_period, lapse
from tests.support.league import ASTER, BIRCH, actor, prepare

pytestmark = pytest.mark.usefixtures("league")
NOW = "2026-27"


def type_in(club, region, season=NOW):
    clubs.edit_club(actor("rtn"), season, club, f"Club {club}", region=region)


@pytest.mark.parametrize("make", [as_csv, as_sqlite, as_dbf])
def test_the_member_lists_letters_give_each_club_its_region(make):
    assert take_in(make()).regions == {ASTER: ("", "VSF"), 601: ("", "FEFB")}
    assert club_regions() == {ASTER: "VSF", 601: "FEFB"}
    assert preview(make()).comparison.regions == {}


def test_a_club_goes_by_most_of_its_members_and_a_country_is_no_region():
    rows = [(501, "A, B", ASTER, "North"), (502, "C, D", ASTER, "north"), (503, "E, F", ASTER, "South")]
    rows += [(504, "G, H", BIRCH, "North"), (505, "I, J", BIRCH, "South")]
    assert preview(as_csv(rows, ("IdNumber", "Name", "Club", "Region"))).comparison.regions == {ASTER: ("", "North")}
    assert preview(as_csv([(501, "A, B", ASTER, "BEL")], ("IdNumber", "Name", "Club", "Fed"))).comparison.regions == {}


def test_a_region_is_typed_or_comes_from_the_sheet_in_one_spelling_and_can_be_taken_away(browser):
    browser("rtn").submit(f"/members/{NOW}/clubs/{ASTER}/edit", {"name": "Aster", "region": "VSF"})
    sheet = f"Club;Naam;Regio\n{BIRCH};Birch;v.s.f.\n{ASTER};Aster;".encode()
    club_sheet.apply(actor("rtn"), NOW, club_sheet.preview(actor("rtn"), NOW, sheet, "clubs.csv").token)
    assert (club_regions(), stored_season().clubs[BIRCH].region) == ({ASTER: "VSF", BIRCH: "VSF"}, "VSF")
    prepare()
    type_in(BIRCH, "")
    assert club_regions() == {ASTER: "VSF"}


def test_regions_count_their_affiliated_members_on_a_day():
    assert (region_names(), region_member_counts(date(2027, 1, 1))) == ([], {})
    type_in(ASTER, "VSF")
    type_in(BIRCH, "FEFB")
    before = region_member_counts(date(2026, 12, 31))
    assert before["VSF"] == sum(player.club_id == ASTER for player in stored_season().players.values())
    add_period(actor("rtn"), NOW, "10101", lapse("2027-01-01"))
    assert region_member_counts(date(2027, 1, 1)) == before | {"VSF": before["VSF"] - 1}
    prepare()
    type_in(BIRCH, "SVDB", "2027-28")
    assert [club_regions(date(year, 1, 1))[BIRCH] for year in (2020, 2027, 2028)] == ["FEFB", "FEFB", "SVDB"]
