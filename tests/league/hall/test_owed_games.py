"""Division I's games of Sunday 27 September are due before midnight on Sunday 4 October."""

from interclub.league.hall.queries.games import owed_games
from interclub.league.matchday.operations.notices import announce
from interclub.league.rescheduling.operations.games import upload
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from tests.league.rescheduling.steps import GAME, agree
from tests.league.tasks.steps import clubs_of, mailed, play_round_one
from tests.support.league import actor, brussels, match_of
from tests.support.pages import text_of


def send(team, count):
    games = "\n\n".join(GAME.replace("Interclub", f"Board {board}") for board in range(count))
    upload(actor("rtn"), match_of(team).id, games.encode())


def test_the_host_is_reminded_once_before_and_once_after_until_every_played_game_is_in(league, at):
    at("2026-09-27T19:00")
    play_round_one(Aster_1="1111===+")
    assert not mailed("2026-10-02T23:59", "Games")
    assert clubs_of(mailed("2026-10-03T00:00", "Games due")) == {"aster", "cedar"}
    at("2026-10-03T12:00")
    send("Aster 1", 7)
    send("Cedar 1", 7)
    assert not mailed("2026-10-04T23:59", "Games")
    late = mailed("2026-10-05T00:00", "Games overdue: Cedar 1")
    assert clubs_of(late) == {"cedar"}
    assert "They were due before midnight on Sun 4 Oct" in late[0].body
    assert not mailed("2026-10-06T00:00", "Games")


def test_the_time_runs_from_the_day_of_play_and_a_forfeit_leaves_no_games(league, at):
    at("2026-09-10T12:00")
    agree()
    announce(actor("dune-captain"), match_of("Dune 1").id, Side.AWAY, None)
    at("2026-09-28T12:00")
    (owed,) = owed_games(latest_season(), brussels("2026-09-28T12:00"))
    assert (owed.match.home.name, owed.deadline.at) == ("Aster 1", brussels("2026-10-04T00:00"))


def test_the_rtn_and_the_host_see_what_is_overdue(app, browser, at):
    at("2026-10-05T09:00")
    with app.app_context():
        send("Aster 1", 8)
        send("Cedar 1", 3)
    rtn = browser("rtn")
    text = text_of(rtn.get(rtn.page("/desk/season").find("a", string="Games")["href"]))
    assert "Overdue Cedar 1 – Dune 1" in text
    assert "3 of 8 games are in" in text
    assert "Aster" not in text
    assert "games overdue" in text_of(browser("cedar-captain").page("/me/"))
    assert "games overdue" not in text_of(browser("dune-captain").page("/me/"))
