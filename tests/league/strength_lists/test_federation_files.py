"""The federation's own files, as it hands them out: the member CSV, the grid and the player list."""

import io
import zipfile

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.files.problems import InvalidFilesError
from interclub.core.files.writing import write_workbook
from interclub.errors import ConflictError
from interclub.league.draw import operations as draw
from interclub.league.draw.formats.series_grid import read_grid
from interclub.league.members.operations import importing as member_import
from interclub.league.members.queries.register import ListSource
from interclub.league.models.lists import current_lists
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.strength_lists.formats import COLUMNS
from interclub.league.strength_lists.operations import importing
from interclub.people.formats.member_list import read_member_list
from interclub.people.models.people import members
from interclub.people.queries.standing import season_standings
from interclub.rating.queries.reports import ReportKind, player_list, rating_report
from interclub.seasons.models import any_season_named, latest_season
from tests.league.rescheduling.steps import appoint
from tests.support.league import ASTER, enter, prepare, user
from tests.support.pages import form_values, soup, text_of

HEADER = (
    "idnumber,last_name,first_name,idfide,natfide,birthday,fullname,title,fiderating,gender,gender2,idclub,belrating"
)
MEMBERS = f"""{HEADER}
10101,D'Août,Zoé,299991,BEL,1990-02-03,"Daout, Zoe Marie",WIM,2210,F,F,101,2180
10102,Peeters,Jan,299992,NED,1980-01-01,"Peeters, Jan","",0,M,M,101,0
70001,Maes,Wim,0,BEL,1946-11-15,,,,,M,701,1733
""".encode()
GRID = b"""ClubId,TeamName,Division,PairingNumber
101,Aster 1,1,1
701,2 Fous 1,1,2
101,Aster 2,5A,1
0,Bye 1,5A,2
701,2 Fous 2,5A,3
"""
FIDE = "\n".join(
    f"{number:<15}{name:<61}{rest}"
    for number, name, rest in [
        ("ID Number", "Name", "Fed Sex Tit  WTit OTit           FOA SRtng SGm"),
        ("299992", "Peeters, Jan, Dr.", "NED M   FM        IA             AGM 2301  0  "),
        ("299991", "Daout, Zoe", "BEL F        WGM                     2222  0  "),
    ]
).encode()


def workbook(*rows):
    return write_workbook({"Sheet": [COLUMNS, *rows]})


def send_members(season, content, source=ListSource.NATIONAL):
    token = member_import.preview(SYSTEM, season, source, io.BytesIO(content), "list").token
    member_import.apply(SYSTEM, season, source, token)


def send_lists(season, content):
    token, _found = importing.preview(SYSTEM, season, content, "players.xlsx")
    return importing.apply(SYSTEM, season, token)


def test_the_member_csv_in_its_zip_gives_fides_names_titles_and_ratings(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "list.zip", "w") as archive:
        archive.writestr("eloprocessing.csv", MEMBERS)
    names = ("last_name", "fide_name", "fide_title", "fide_rating")
    assert [[one.values.get(name, "?") for name in names] for one in read_member_list(path, "list.zip")] == [
        ["D'Août", "Daout, Zoe Marie", "WIM", 2210],
        ["Peeters", "Peeters, Jan", "", None],
        ["Maes", "?", "?", "?"],
    ]


def test_a_list_whose_only_name_is_fullname_still_reads(tmp_path):
    (path := tmp_path / "list.csv").write_text('idnumber,fullname,idclub,title\n1,"Maes, Wim",101,Dr\n')
    assert read_member_list(path, "list.csv")[0].values == {"last_name": "Maes", "first_name": "Wim", "club_id": 101}


def test_the_grid_may_be_a_plain_table():
    blocks = [(one.division, one.letter, [team and team.name for team in one.places]) for one in read_grid(GRID, "g")]
    assert blocks == [(1, "A", ["Aster 1", "2 Fous 1"]), (5, "A", ["Aster 2", None, "2 Fous 2", None])]


@pytest.mark.parametrize("order", ["members grid lists", "grid members lists", "grid lists members"])
def test_a_grid_the_members_and_the_lists_make_a_season_in_any_order(league, order):
    name = prepare().name
    lists = workbook(
        (701, 70001, "Maes, Wim", 701, 1740, 0, 1733, "Deux Fous 2"),
        (701, 80001, "Claes, An", 802, 1900, 1950, 0, "2 fous 1"),
        (903, 90001, "Idle, Ed", 903, 1500, 0, 1500, None),
    )
    for step in order.split():
        if step == "grid":
            draw.upload(SYSTEM, name, GRID, "grid.csv")
            draw.accept(SYSTEM, name)
        elif step == "members":
            send_members(name, MEMBERS)
        else:
            assert "903" in send_lists(any_season_named(name), lists).notes[0]
    season = any_season_named(name)
    filed = [(one.player_id, one.titular_of, one.lent_by, one.fide_rating) for one in current_lists(season.id)[701]]
    assert filed == [("80001", "2 Fous 1", 802, 1950), ("70001", "2 Fous 2", None, None)]
    assert [season_standings(season)[player].club_id for player in ("70001", "80001")] == [701, 802]
    assert (members(season.id, ["80001"])["80001"].name, verify()) == ("An Claes", [])


def test_our_own_workbook_changes_nothing(league):
    season = latest_season()
    found = send_lists(season, player_list(season, current_lists(season.id)))
    assert (found.clubs, found.newcomers, found.unchanged) == ({}, [], 4)


def test_a_team_that_the_club_lacks_or_a_player_who_comes_twice_refuses_the_file(league):
    row = (101, 10101, "A, B", 101, 2180, 0, 2180, "Aster 7")
    for content, cause in ((workbook(row), "line 2, column Titular.*Aster 1"), (workbook(row, row), "line 2 too")):
        with pytest.raises(InvalidFilesError, match=cause):
            send_lists(latest_season(), content)


def test_the_rtn_sees_what_a_list_does_to_played_matches_and_imports_only_that(app, at, browser):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", "11111111")
        season = latest_season()
        before = player_list(season, current_lists(season.id))
        shorter = player_list(season, {ASTER: current_lists(season.id)[ASTER][1:]})
    rtn = browser("rtn")
    url = rtn.page("/desk/lists/2026-27").select_one("a[href$='/import']")["href"]
    preview = soup(rtn.submit(url, {"file": (io.BytesIO(shorter), "players.xlsx")}))
    assert "Removed: 1" in text_of(preview)
    assert "Findings that come: 1" in text_of(preview)
    with app.app_context(), pytest.raises(ConflictError):
        importing.apply(SYSTEM, latest_season(), form_values(preview.select_one("#confirm"))["upload"], "other")
    assert "1 list is imported" in text_of(rtn.submit(url, form="#confirm", page=preview))
    assert "List imported" in text_of(rtn.page(f"/me/clubs/{ASTER}/lists/2026-27"))
    with app.app_context():
        assert (len(send_lists(latest_season(), before).findings[0]), verify()) == (1, [])


def test_fides_report_has_its_names_and_titles_the_arbiters_and_the_time_control(league, at):
    def lines():
        report = rating_report("2026-27", ReportKind.FIDE, 1)
        return report.write(report.usual_heading(league.config["SETTINGS"])).decode().splitlines()

    def player(fide_id):
        return next((line[10:13].strip(), line[14:47].strip()) for line in lines() if fide_id in line)

    user("arbiter").name = "Eva Wouters"
    db.session.commit()
    appoint("Aster 1")
    send_members("2026-27", MEMBERS)
    at("2026-09-27T19:00")
    enter("Aster 1", "11111111")
    assert player("299991") == ("WIM", "Daout, Zoe Marie")
    send_members("2026-27", FIDE, ListSource.FIDE)
    assert (player("299991"), player("299992")) == (("WGM", "Daout, Zoe"), ("FM", "Peeters, Jan, Dr."))
    assert "112 Eva Wouters" in lines()
    assert any(line.startswith("122 ") and "min/40 moves" in line for line in lines())
