from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import NotFoundError
from interclub.league.entries.models import site_rows, stated_sites
from interclub.league.entries.operations.venues import save_venue
from interclub.league.models.lists import ListState
from interclub.league.season_folder.operations.seasons import import_season
from interclub.people.models.people import Person
from interclub.rules.common.results import Result
from interclub.rules.league.site import Site
from interclub.seasons.models import latest_season
from interclub.site.public.queries import clubs, games, matches, players, teams
from interclub.site.public.queries.scorers import top_scorers
from interclub.site.public.queries.search import search
from tests.support.league import ASTER, BIRCH, DATES, actor, enter, match_of, small_season, titulars

pytestmark = pytest.mark.usefixtures("league")


@pytest.fixture
def played(league, at):
    at("2026-09-27T19:00")
    return enter("Aster 1", "1=0+-111")


def found(text):
    return [player.id for player, _ in search(text).players]


def withhold(club_id):
    db.session.add(ListState(season_id=latest_season().id, club_id=club_id, version=1, published=False))
    db.session.commit()


def test_boards_show_only_from_the_start_of_the_match(played, at):
    match = matches.match(played.id)
    assert [board.players[0].id for board in matches.boards_of([match])[match.id]] == titulars("Aster 1")
    at("2026-09-27T13:59")
    assert matches.boards_of([match]) == {}
    assert players.games_of("10101", players.career("10101").seasons) == []
    assert top_scorers(latest_season(), 1) == []


def test_a_list_that_is_not_published_shows_no_name_and_no_rating(played):
    withhold(BIRCH)
    assert clubs.club(latest_season(), BIRCH).strength_list is None
    assert found("birch") == titulars("Birch 1")
    assert {board.players[1].rating for board in matches.boards_of([matches.match(played.id)])[played.id]} == {None}
    with pytest.raises(NotFoundError):
        players.career("10220")


def test_forfeits_count_apart_from_games(played):
    won, absent, drawn = (players.career(one).score for one in ("10104", "10105", "10102"))
    assert (won.games, won.forfeits_won, won.performance) == (0, 1, None)
    assert (absent.games, absent.forfeits_lost) == (0, 1)
    assert (drawn.games, drawn.halves, drawn.performance) == (1, 1, 2160)


def test_scorers_go_by_points_then_performance_and_can_be_limited_to_a_board(played):
    assert [one.player.id for one in top_scorers(latest_season(), 1)][:3] == ["10101", "10203", "10106"]
    assert [one.player.id for one in top_scorers(latest_season(), 1, 3)] == ["10203", "10103"]
    assert top_scorers(latest_season(), 1, limit=2) == top_scorers(latest_season(), 1)[:2]


def test_an_overruled_game_keeps_the_score_of_the_board(at):
    at("2026-09-27T19:00")
    match = enter("Aster 2", "1111")
    match.outcome = match.outcome._replace(results=(Result.HOME_ABSENT, *match.outcome.results[1:]))
    career = players.career("10109")
    (game,) = players.games_of("10109", career.seasons)
    assert (career.score.halves, game.forfeit, game.overruled, game.counted) == (2, False, True, 0)


def test_the_usual_lineup_leaves_out_whoever_did_not_come(played):
    usual = games.usual_lineup(games.appearances(played.home_id, matches.of_team(played.home_id)))
    assert [board.number for board in usual] == [1, 2, 3, 4, 6, 7, 8]


def test_a_member_on_no_list_is_public_only_while_a_card_names_them(at):
    at("2026-09-27T19:00")
    assert found("Aster21") == []
    enter("Aster 2", "1111", home=[*titulars("Aster 2")[:3], "10121"])
    assert found("Aster21") == ["10121"]
    enter("Aster 2", "1111")
    assert found("Aster21") == []


def test_search_ignores_accents_case_and_punctuation():
    names = {"10101": ("Müller", "Łukasz"), "10102": ("D'Hondt-Weiß", "Zoë"), "10103": ("Van Damme", "Jean-Luc")}
    for number, (last, first) in names.items():
        person = db.session.get(Person, number)
        person.last_name, person.first_name = last, first
    queries = {
        "10101": ("lukasz MULLER", "Müller, Łukasz", "010101"),
        "10102": ("dhondt", "weiss zoe", "d\N{RIGHT SINGLE QUOTATION MARK}hondt"),
        "10103": ("vandamme", "jean luc", "Vân Dàmme"),
    }
    for number, texts in queries.items():
        assert [found(text) for text in texts] == [[number]] * 3
    assert found("mueller") == ["10101"]
    assert found("%") == found("__") == found("") == []
    assert [team.name for team in search("aster 2").teams] == ["Aster 2"]
    assert [club.name for club in search("102").clubs] == ["Birch"]


def test_a_team_and_a_player_are_followed_across_seasons():
    import_season(SYSTEM, small_season("2025-26", tuple(day.replace(year=2025) for day in DATES)))
    assert [one.season for one in teams.line_of(match_of("Aster 1").home_id)] == ["2026-27", "2025-26"]
    assert [one.season for one in players.career("10101").seasons] == ["2026-27", "2025-26"]


def test_a_day_has_the_matches_that_start_on_it():
    assert [one.state.venue for one in matches.of_day(latest_season(), DATES[0])] == [
        f"{name} Hall" for name in ("Aster", "Cedar", "Aster", "Aster")
    ]


def test_a_venue_contact_is_public_only_by_choice():
    season, site = latest_season(), Site(ASTER, "Hall 1", "1000", 20, True, contact="Ann, 0470 00 00 00")
    save_venue(actor("aster-club"), season, site)
    assert "0470" not in repr(clubs.club(season, ASTER))
    save_venue(actor("aster-club"), season, replace(site, publish_contact=True), site_rows(season)[0].id)
    assert clubs.club(season, ASTER).venues[0].contact == stated_sites(season)[0].contact == site.contact
