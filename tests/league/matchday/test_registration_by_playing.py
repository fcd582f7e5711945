"""In a league without lists, a captain names a new player in a lineup or on the card."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.errors import ForbiddenError, UserError
from interclub.league.fixtures.operations.editing import redate
from interclub.league.matchday.operations import guests, merging
from interclub.league.matchday.operations.cards import save_card
from interclub.league.matchday.operations.guests import Newcomer
from interclub.league.members.operations import importing
from interclub.league.members.queries.register import ListSource
from interclub.league.models.lists import listed_ids
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season, season_named
from tests.league.competitions.cups import CUP, add_cup
from tests.support import other_league
from tests.support.apps import new_app
from tests.support.league import ASTER, BIRCH, DATES, actor, enter, entries, findings, match_of, player, titulars
from tests.support.pages import client_of, form_values, soup, text_of

pytestmark = pytest.mark.slow
RULES = {"eligibility": {"order": {"rating": "frozen"}, "quota": {"tag": "guest", "sex": "F", "maximum": 0}}}
LINEUPS = f"/seasons/2026-27/clubs/{ASTER}/lineups/{DATES[0]}"


@pytest.fixture
def app(empty_app, at):
    other_league.install(empty_app, RULES)
    return empty_app


def typed_card(team, number, name):
    """With that name on the home team's last board."""
    match = match_of(team, number)
    boards = entries(match, "=" * match.series.rules.boards)
    boards[-1] = replace(boards[-1], typed=(name, "") if match.home.name == team else ("", name))
    side = Side.HOME if match.home.name == team else Side.AWAY
    save_card(actor("aster-captain"), match.id, side, boards, len(match.cards))
    return match.cards[-1].boards[-1].players[side]


def test_a_player_is_added_from_the_lineups_without_losing_a_pick_and_is_checked_at_once(app):
    captain = client_of(app, "aster-captain")
    assert "may not play" not in text_of(captain.page(LINEUPS))
    first = captain.page(LINEUPS).select_one(".seat select")["name"]
    typed = {"new-name": "Doe, Jo", "new-rating": "1650", "new-sex": "F", "new-tag-guest": "on", "add": "1"}
    page = soup(captain.submit(LINEUPS, typed | {first: player(ASTER, 5)}))
    assert form_values(page.select_one("main form"))[first] == player(ASTER, 5)
    added = next(one["value"] for one in page.select(f"[name={first}] option") if one.text == "Doe Jo (1650)")
    refused = text_of(captain.submit(LINEUPS, {first: added, first[:-1] + "2": player(ASTER, 5)}))
    assert "too many women marked “guest”" in refused
    assert "Aster05 (2100) sits below Doe (1650)" in refused
    again = captain.submit(LINEUPS, {"new-name": "jo  DOE", "add": "1"})
    assert "The club has Jo Doe already" in text_of(again)
    similar = {"new-name": "J. Doe", "add": "1"}
    assert "Pick that player, or say that this is another" in text_of(captain.submit(LINEUPS, similar))
    assert "The player is added" in text_of(captain.submit(LINEUPS, similar | {"new-is_other": "y"}))


def test_only_the_clubs_own_people_add_a_player(league):
    with pytest.raises(ForbiddenError):
        guests.add_to_club(actor("aster-captain"), latest_season(), BIRCH, Newcomer("Jo Doe"))
    with pytest.raises(UserError, match="Rating"):
        guests.add_to_club(actor("aster-captain"), latest_season(), ASTER, Newcomer("Jo Doe", 16500))


def test_a_name_on_the_card_joins_the_club_with_its_rating_and_survives_an_export(app, at, tmp_path):
    with app.app_context():
        at(f"{DATES[1]}T20:00")
        new = typed_card("Aster 3", 1, "Doe, Jo (2300)")
        assert findings() == [("Aster 3", 4, "order")]
        assert typed_card("Aster 3", 2, "jo doe") == new
        season = stored_season()
        assert (season.players[new].club_id, season.players[new].national_rating, verify()) == (ASTER, 2300, [])
        write_season(season, tmp_path / "out")
    with new_app(tmp_path / "other", quick=True) as other, other.app_context():
        import_season(SYSTEM, read_season(tmp_path / "out"))
        assert stored_season().players == season.players


def test_a_mistyped_name_is_merged_into_the_player_who_was_meant(app, at):
    with app.app_context():
        at(f"{DATES[1]}T20:00")
        meant, mistyped = typed_card("Aster 3", 1, "Jo Doe 1500"), typed_card("Aster 3", 2, "Jo Deo 2500")
        assert findings() == [("Aster 3", 4, "order")]
        with pytest.raises(UserError, match="cannot be one player"):
            merging.merge(actor("rtn"), latest_season(), mistyped, player(ASTER, 13))
    rtn, address = client_of(app, "rtn"), f"/members/2026-27/merge/{mistyped}"
    assert rtn.page(f"/members/2026-27/player/{mistyped}").select_one(f'a[href="{address}"]')
    assert rtn.page(address).select("option")[1]["value"] == meant
    shown = soup(rtn.submit(address, {"meant": meant}))
    assert "Jo Deo → Jo Doe" in text_of(shown)
    assert "sits below" in text_of(shown.select_one("#preview"))
    with app.app_context():
        assert findings() == [("Aster 3", 4, "order")]
    assert "Saved." in text_of(rtn.submit(address, page=shown, form="#preview form"))
    with app.app_context():
        assert meant in match_of("Aster 3", 2).cards[-1].boards[-1].players
        assert (findings(), verify()) == ([], [])
        assert {meant, mistyped} & set(listed_ids(latest_season().id, ASTER)) == {meant}


def test_a_merge_reaches_the_cup(app, at):
    with app.app_context():
        at(f"{DATES[1]}T20:00")
        meant, mistyped = typed_card("Aster 3", 1, "Jo Doe"), typed_card("Aster 3", 2, "Jo Deo")
        add_cup()
        tie = next(one for one in matches_where(MatchRow.season_id == season_named(CUP).id) if ASTER in one.clubs)
        redate(SYSTEM, tie.id, DATES[1] + timedelta(days=2))
        at(f"{DATES[2]}T20:00")
        seated = [[*titulars(team.name)[:3], mistyped if team.club_id == ASTER else None] for team in tie.teams]
        save_card(SYSTEM, tie.id, None, entries(tie, "===.", *seated), 0)
        with pytest.raises(UnconfirmedError) as shown:
            merging.merge(actor("rtn"), season_named("2026-27"), mistyped, meant, "")
        assert set(shown.value.facts.seasons) == {"2026-27", CUP}
        merging.merge(actor("rtn"), season_named("2026-27"), mistyped, meant, fingerprint(shown.value.facts))
        assert (meant in tie.cards[-1].boards[-1].players, verify()) == (True, [])


def test_a_player_who_was_registered_by_playing_moves_to_another_club_and_keeps_the_games(app, at):
    with app.app_context():
        at(f"{DATES[0]}T20:00")
        new = typed_card("Aster 3", 1, "Jo Doe")
    rtn = client_of(app, "rtn")
    assert "Saved." in text_of(rtn.submit(f"/members/2026-27/transfer/{new}", {"club": str(BIRCH)}))
    with app.app_context():
        assert [new in listed_ids(latest_season().id, club) for club in (ASTER, BIRCH)] == [False, True]
        assert new in match_of("Aster 3", 1).cards[-1].boards[-1].players
        assert (findings(), verify()) == ([], [])


def test_a_member_list_gives_and_takes_away_tags_so_that_a_quota_follows(app, at):
    def imported(tags):
        rows = [f"{one.id};{one.last_name};Ann;{one.club_id};;" for one in stored_season().players.values()]
        rows[12] = rows[12].removesuffix(";") + f"F;{tags}"
        sheet = BytesIO("\n".join(["IdNumber;Name;FirstName;Club;Sex;Tags", *rows]).encode())
        shown = importing.preview(actor("rtn"), "2026-27", ListSource.NATIONAL, sheet, "members.csv")
        importing.apply(actor("rtn"), "2026-27", ListSource.NATIONAL, shown.token)
        return findings()

    with app.app_context():
        at(f"{DATES[0]}T20:00")
        enter("Aster 3", "====")
        assert (imported("Guest, resident"), imported("")) == ([("Aster 3", 1, "quota")], [])
