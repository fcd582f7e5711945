"""A league without lists, whose players come by playing or from the secretary's sheet."""

from dataclasses import replace
from io import BytesIO

import pytest

from interclub.league.competitions.operations.creating import CupSetup, create_cup
from interclub.league.fixtures.operations.editing import redate
from interclub.league.matchday.operations.cards import BoardEntry, save_card
from interclub.league.members.operations import importing
from interclub.league.members.queries.register import ListSource
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.rules.common.results import Result
from interclub.rules.league.competition import CupDraw
from tests.league.competitions.cups import CUP, PLAY_BY, add_cup, tie
from tests.support.evening import NAME, fixture, import_evening
from tests.support.league import ASTER, BIRCH, actor, entries, titulars
from tests.support.pages import text_of


def first_board(match, names):
    boards = [BoardEntry((None, None), Result("1-0"), names), *[BoardEntry((None, None), Result("0-0F"))] * 3]
    save_card(actor("rtn"), match.id, None, boards, 0)
    return match.cards[-1].boards[0].players


@pytest.mark.usefixtures("printed_as_text")
def test_whoever_first_plays_in_the_cup_is_the_same_player_in_the_league(app, browser, at, tmp_path):
    with app.app_context():
        import_evening(tmp_path / "in")
        setup = CupSetup("Cup", PLAY_BY[:1], ("Aster A", "Birch A"), pairing=CupDraw.SEEDED)
        match = tie("Aster A", "Birch A", create_cup(actor("rtn"), NAME, setup).name)
        redate(actor("rtn"), match.id, PLAY_BY[0].replace(day=1))
        at("2026-10-06T23:00")
        players, match_id = first_board(match, ("Jo Doe 1650", "Al Roe")), match.id
        joined = stored_season(NAME).players[players[0]]
        assert (joined.club_id, joined.national_rating) == (ASTER, 1650)
        assert first_board(fixture(3), ("Doe, Jo", "al roe")) == players
        assert verify() == []
    assert f"Season {NAME} · Cup" in " ".join(browser().get(f"/matches/{match_id}/sheet.pdf").text.split())


def test_the_names_are_asked_for_at_once_where_a_club_has_too_few_players(app, browser, at, tmp_path):
    with app.app_context():
        players = "player_id,last_name,first_name,club_id\n1,Ash,Al,101\n2,Oak,Cy,101\n3,Elm,Di,102\n"
        import_evening(tmp_path / "in", players=players)
        match_id = fixture(3).id
    at("2026-10-06T23:00")
    page = browser("aster-captain").page(f"/matches/{match_id}/home/card")
    assert [one.has_attr("open") for one in page.select("fieldset details")] == [False, True, True, True]
    assert "A new player joins the club" in text_of(page)


def test_a_sheet_of_players_may_name_their_clubs(league, tmp_path):
    import_evening(tmp_path / "in")
    sheet = BytesIO(b'ECF code,Name,Club,Rating\n123456a,"Doe, Jo",aster,1650\n012345B,"Roe, Al",102,\n')
    shown = importing.preview(actor("rtn"), NAME, ListSource.NATIONAL, sheet, "players.csv")
    importing.apply(actor("rtn"), NAME, ListSource.NATIONAL, shown.token)
    players = stored_season(NAME).players
    assert [(players[one].club_id, players[one].national_rating) for one in ("123456A", "012345B")] == [
        (ASTER, 1650),
        (BIRCH, None),
    ]


def test_a_finding_in_a_cup_tells_of_no_places(app, browser, at):
    with app.app_context():
        add_cup()
        redate(actor("rtn"), tie("Aster 1", "Dune 1").id, PLAY_BY[0].replace(day=1))
        at("2026-10-01T23:00")
        match = tie("Aster 1", "Dune 1")
        boards = entries(match, "====", titulars("Aster 1")[:4], titulars("Dune 1")[:4])
        boards[0] = replace(boards[0], typed=("Jo Doe", ""))
        save_card(actor("rtn"), match.id, None, boards, 0)
    shown = text_of(browser("rtn").page(f"/desk/?season={CUP}"))
    assert "If it is upheld" in shown
    assert "place 0" not in shown
