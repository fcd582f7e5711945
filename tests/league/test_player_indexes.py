"""The tables in which players are looked up follow the lists and the cards, and `verify` tells if they do not."""

from dataclasses import replace

import pytest
from sqlalchemy import delete, update

from interclub.core import clock
from interclub.core.database import db
from interclub.league.models.listed import Listed, file_lists
from interclub.league.models.lists import current_lists
from interclub.league.models.seats import Seat
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.strength_lists.queries.club_list import loans_of
from interclub.rules.league.season import Loan
from interclub.seasons.models import latest_season
from interclub.site.public.queries.players import career, games_of
from interclub.site.public.queries.search import search
from tests.support.league import ASTER, BIRCH, DATES, enter, titulars


@pytest.fixture
def played(league, at):
    at("2026-09-27T19:00")
    return enter("Aster 1", "1=0+-111")


def refile(club_id, player_id, **values):
    season_id = latest_season().id
    filed = current_lists(season_id)[club_id]
    lines = tuple(replace(one, **values) if one.player_id == player_id else one for one in filed)
    file_lists(season_id, {club_id: lines}, clock.now())


def test_a_career_follows_a_corrected_card(played):
    enter("Aster 1", "0=0+-111", home=["10109", *titulars("Aster 1")[1:]])
    assert career("10101").seasons[0].match_ids == ()
    assert [(one.games, one.halves) for one in (career("10109").score, career("10201").score)] == [(1, 0), (1, 2)]
    assert verify() == []


def test_a_career_takes_the_opponents_rating_from_the_current_published_line(played):
    refile(BIRCH, "10201", adjusted_rating=2345)
    (game,) = games_of("10101", career("10101").seasons)
    assert career("10101").score.opponents_average == game.opponent.rating == career("10201").player.rating == 2345
    refile(BIRCH, "10201", added_on=DATES[0])
    assert (career("10101").score.opponents_average, career("10201").player.rating) == (None, None)


def test_a_card_counts_for_a_career_only_from_the_start(played, at):
    refile(BIRCH, "10201", added_on=DATES[0])
    assert len(search("10201").players) == career("10101").score.games == 1
    at("2026-09-27T13:59")
    assert len(search("10201").players) == career("10101").score.games == 0


def test_a_loan_that_only_a_list_shows_is_known_to_both_clubs(league):
    refile(BIRCH, "10220", lent_by=ASTER)
    assert loans_of(latest_season(), ASTER) == loans_of(latest_season(), BIRCH) == [Loan("10220", ASTER, BIRCH, True)]
    assert loans_of(latest_season(), 103) == []


def test_verify_finds_an_index_that_differs(played):
    db.session.execute(update(Listed).filter_by(player_id="10101").values(adjusted_rating=1))
    db.session.execute(delete(Seat).filter_by(player_id="10101"))
    db.session.commit()
    assert verify() == [
        f"2026-27: the index of the strength list of club {ASTER} differs from that list",
        f"2026-27: the index of the card of match {played.id} differs from that card",
    ]
