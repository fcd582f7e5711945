"""Taking a rehearsal over, and importing a folder with settled rounds."""

from dataclasses import replace
from datetime import date
from io import BytesIO
from threading import enumerate as threads

import pytest
from python_calamine import CalamineWorkbook

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.errors import UserError
from interclub.finance.models import balances, entries_where
from interclub.league.amendments.operations.teams import add_team, rename_team
from interclub.league.models.review import findings_where
from interclub.league.moving_over.formats.sheets import Manager
from interclub.league.moving_over.operations import taking_over
from interclub.league.moving_over.queries.takeover import Choices, takeover
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.league.tasks.operations.tick import tick
from interclub.seasons.models import season_named, teams_of
from tests.support.league import ASTER, BIRCH, actor, enter, mail_to, match_of
from tests.support.pages import client_of, soup, text_of
from tests.support.source import pull, take_over

UNLISTED = ["10109", "10110", "10111", "10121"]


def owed():
    return {club: cents for club, cents in balances().items() if cents}


def found():
    return [(row.round, row.code, row.status, row.fine > 0) for row in findings_where()]


def test_settled_rounds_cost_nothing_and_tell_nobody_but_count_towards_a_repeat(bare, source, at):
    source.play("Aster 2", "1-11", home=UNLISTED)
    pull(source)
    managers = (Manager(ASTER, "new@example.org", "New", "nl"), Manager(BIRCH, "treasurer@example.org", "", "en"))
    take_over(1, balances={ASTER: 1250, BIRCH: -500}, managers=managers)
    assert found() == [(1, "board-forfeit", "upheld", False), (1, "unqualified", "lapsed", False)]
    at("2026-10-07T09:00")
    assert not tick(clock.now()).failing
    assert (owed(), mail_to("aster-club")) == ({ASTER: 1250, BIRCH: -500}, [])
    assert (len(mail_to("new")), len(mail_to("treasurer"))) == (1, 1)
    with pytest.raises(UserError, match="is no rehearsal"):
        pull(source)
    at("2026-10-11T19:00")
    enter("Aster 2", "1111", 2, home=UNLISTED)
    assert (2, "unqualified-repeat", "open", True) in found()
    assert (match_of("Aster 2", 2).timed, verify()) == (True, [])


@pytest.mark.slow
def test_a_match_of_a_settled_round_that_is_played_afterwards_is_judged_as_usual(bare, source, at):
    source.match("Aster 2", 1)[0].clear()
    pull(source)
    take_over(1)
    at("2026-09-28T22:00")
    enter("Aster 2", "111-")
    assert found() == [(1, "board-forfeit", "open", True)]


@pytest.mark.slow
def test_the_settled_rounds_can_be_corrected_and_survive_export(bare, source, at, tmp_path):
    source.play("Aster 2", "1-11")
    at("2026-10-07T09:00")
    pull(source)
    take_over(0)
    assert owed() == {ASTER: 1875, BIRCH: -937}
    taking_over.resettle(actor("rtn"), "2026-27", 1)
    assert (owed(), verify()) == ({}, [])
    write_season(stored_season(), tmp_path / "out")
    assert read_season(tmp_path / "out") == stored_season()


@pytest.mark.slow
def test_a_result_that_comes_after_the_preview_is_stored_and_stops_the_takeover(bare, source):
    pull(source)
    taking_over.choose(actor("rtn"), "2026-27", Choices(1, balances={ASTER: 100}))[1]()
    seen = fingerprint(takeover(season_named("2026-27"), Choices(1, balances={ASTER: 100}), clock.now()))
    source.play("Aster 2", "0000")
    with pytest.raises(UnconfirmedError):
        taking_over.confirm(actor("rtn"), "2026-27", seen)[1]()
    assert (season_named("2026-27").rehearsal, len(match_of("Aster 2").cards), owed()) == (True, 2, {})


def test_an_import_replaces_a_rehearsal_only_if_told_and_charges_nothing_that_is_settled(bare, source, at):
    source.play("Aster 2", "1-11")
    at("2026-10-07T09:00")
    pull(source)
    folder = replace(stored_season(), rehearsal=False, archived=None)
    with pytest.raises(UserError, match="exists as a rehearsal"):
        import_season(SYSTEM, folder)
    with pytest.raises(UserError, match="Round 2 has not been played"):
        import_season(SYSTEM, folder, settled_round=2, replace_rehearsal=True)
    assert import_season(SYSTEM, folder, settled_round=1, replace_rehearsal=True).is_open
    assert not tick(clock.now()).failing
    assert (entries_where(), mail_to("aster-club"), verify()) == ([], [], [])


@pytest.mark.slow
def test_a_team_that_joins_after_the_takeover_pays_its_fee(bare, source):
    source.groups["4A"][2] = None
    pull(source)
    take_over(1)
    season = season_named("2026-27")
    add_team(actor("rtn"), season, BIRCH, ("4A", 3), "Birch 4")
    rename_team(actor("rtn"), season, teams_of(season)["Birch 4"].id, "Birch Juniors")
    taking_over.resettle(actor("rtn"), "2026-27", 0)
    assert (owed(), verify()) == ({BIRCH: season.rulebook.divisions[4].entry_fee}, [])


def awaited(client, response):
    for thread in threads():
        if thread.name.startswith("pull:"):
            thread.join()
    return client.get(response.request.full_path, follow_redirects=True)


@pytest.mark.slow
def test_the_pages_lead_from_a_wrong_address_to_a_takeover(bare_app, source, printed_as_text):
    source.open_rounds = 2
    source.play("Aster 1", "xxxxxxxx")
    rtn, public = client_of(bare_app, "rtn"), client_of(bare_app)
    values = {"address": f"{source.address}/wrong", "rulebook": "frbe-2016"}
    page = awaited(rtn, rtn.submit("/desk/moving-over", values))
    assert "/icclub: the answer has status 404" in text_of(page)
    page = awaited(rtn, rtn.submit("/desk/moving-over", {"address": source.address}, page=soup(page)))
    assert "Some dates are estimated" in text_of(page)
    assert "at the source;" not in text_of(page)
    with bare_app.app_context():
        match = match_of("Aster 1")
        match_id, team_id = match.id, match.home_id
    pages = ("/", f"/matches/{match_id}", f"/teams/{team_id}", "/players/10101", "/embed/seasons/2026-27/series/1A")
    marked = (*pages, f"/calendars/teams/{team_id}.ics", "/seasons/2026-27/tables.pdf")
    marked += ("/seasons/2026-27/tables.csv", "/seasons/2026-27/lists.csv", f"/teams/{team_id}/fixtures.csv")
    players = CalamineWorkbook.from_filelike(BytesIO(public.get("/seasons/2026-27/lists.xlsx").data))
    assert players.get_sheet_by_index(0).to_python()[1][-1] == "Unofficial"
    assert [url for url in marked if "Unofficial" not in public.get(url, follow_redirects=True).text] == []
    assert public.get("/api/v1/seasons/2026-27").json["rehearsal"] is True
    assert public.get("/api/v1/interclubs/anon/icstandings").headers["X-Interclub-Unofficial"] == "2026-27"

    def sheets(managers):
        files = {"balances": "Club;Solde\n101;-12,50\nTotal;-12,50\n", "managers": managers}
        files = {name: (BytesIO(text.encode("cp1252")), f"{name}.csv") for name, text in files.items()}
        return files | {"balance-102": "30", "date-2026-10-25": "2026-11-08"}

    address = "/desk/moving-over/2026-27/take-over"
    refused = text_of(rtn.submit(address, sheets("club,email\n999,a@example.org\n101,nobody\n")))
    assert "is no club of this season" in refused
    assert "must be one email address" in refused
    page = awaited(rtn, rtn.submit(address, sheets("Nom;E-mail;Cercle\nZoé;zoe@example.org;101\n")))
    assert "Zoé zoe@example.org" in text_of(page)
    page = awaited(rtn, rtn.submit(f"{address}/preview", page=soup(page), form="#confirm"))
    assert "This season was taken over" in text_of(page)
    assert [url for url in marked if "Unofficial" in public.get(url, follow_redirects=True).text] == []
    with bare_app.app_context():
        assert (owed(), match_of("Aster 1", 3).first_date) == ({ASTER: -1250, BIRCH: 3000}, date(2026, 11, 8))
