"""The top division ends Aster, Cedar, Dune, Birch, with Cedar and Dune level."""

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.league.closing.operations import play_offs, seasons
from interclub.league.closing.operations.club_cup import reply
from interclub.league.closing.queries import club_cup_of, play_offs_of
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.seasons.models import season_named
from tests.support.ended import HALL, NAME, add_ended, close, play, state
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE, actor, mail_to
from tests.support.pages import text_of

pytestmark = pytest.mark.slow


@pytest.fixture
def ended(league):
    return add_ended(level=frozenset({"Cedar 1", "Dune 1"}), top={"relegated": 1})


def states():
    return [one.state.value for one in club_cup_of(season_named(NAME)).candidates]


def test_a_tie_for_a_declined_place_is_flagged_and_the_play_off_decides(ended, browser, at):
    assert state().preview.is_ready
    reply(actor("aster-club"), ended, ASTER, False)
    assert states() == ["declined", "play-off-due", "play-off-due", "reserve"]
    assert "depends on the tie between Cedar 1, Dune 1" in mail_to("rtn")[-1].body
    assert "European Club Cup depends" in browser("rtn").page(f"/desk/closing?season={NAME}").select_one("#state").text
    badges = browser(None).page(f"/seasons/{NAME}/series/1A").select("table.standings .badge")
    assert [badge.text for badge in badges] == ["play-off due"] * 2
    with pytest.raises(UserError, match="cannot be closed"):
        close()
    play_offs.order(SYSTEM, season_named(NAME), [play_offs.PlayOffPairing("Dune 1", "Cedar 1", HALL)])
    at("2026-09-26T20:00")
    play(play_offs_of(season_named(NAME))[0], "1=======")
    close()
    assert club_cup_of(season_named(NAME)).teams("offered") == ["Dune 1"]
    assert "has a place, and is asked" in mail_to("dune-club")[-1].body
    assert verify() == []


def test_replies_after_the_closing_change_no_movement_and_travel_with_the_season(ended, tmp_path):
    close()
    published = state().revision
    reply(actor("aster-club"), ended, ASTER, False)
    seasons.finalise(SYSTEM, ended)
    reply(actor("rtn"), ended, CEDAR, False)
    reply(actor("dune-club"), ended, DUNE, True)
    assert (states(), state().revision) == (["declined", "declined", "entered", "reserve"], published)
    with pytest.raises(ConflictError, match="Another club has accepted"):
        reply(actor("aster-club"), ended, ASTER, True)
    reply(actor("rtn"), ended, ASTER, None)
    assert states() == ["offered", "declined", "reserve", "reserve"]
    assert "has no place, unless" in mail_to("dune-club")[-1].body
    write_season(stored_season(NAME), tmp_path / "season")
    assert read_season(tmp_path / "season").decisions == stored_season(NAME).decisions
    assert verify() == []


def test_only_the_clubs_manager_replies_and_only_once_the_table_is_final(ended):
    for name in ("aster-captain", "birch-club"):
        with pytest.raises(ForbiddenError):
            reply(actor(name), ended, ASTER, False)
    with pytest.raises(UserError, match="no claim"):
        reply(actor("birch-club"), season_named("2026-27"), BIRCH, True)


def test_a_manager_finds_the_offer_on_the_checklist_and_accepts_it(ended, browser):
    client = browser("aster-club")
    address = client.page(f"/me/clubs/{ASTER}/season").find("a", string="European Club Cup")["href"]
    seen = client.page(address).select_one("#reply [name=seen]")["value"]
    assert "has a place, and takes part" in text_of(client.submit(address, {"reply": "yes", "seen": seen}))
    assert "changed after you opened" in text_of(client.submit(address, {"reply": "no", "seen": seen}))
    assert states()[0] == "entered"


def test_a_club_that_loses_its_place_when_the_season_is_closed_again_is_told(league):
    season = add_ended(level=frozenset())
    close()
    assert "has a place" in mail_to("aster-club")[-1].body
    seasons.reopen(SYSTEM, season, "An appeal")
    own = matches_where(MatchRow.season_id == season.id)
    match = next(one for one in own if {team.name for team in one.teams} == {"Aster 1", "Cedar 1"})
    play(match, "0=======" if match.home.name == "Aster 1" else "1=======")
    close()
    assert "has a place" in mail_to("cedar-club")[-1].body
    assert "has no place, unless" in mail_to("aster-club")[-1].body
