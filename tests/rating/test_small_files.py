"""A file of one or two games is counted once, whatever it is called and however it is dated."""

from dataclasses import replace
from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.rating.operations import starting, uploads
from interclub.rating.queries.next_list import compute_list
from tests.rating.test_rating_events import mark_rated, swiss
from tests.rating.test_rating_lists import JULY
from tests.support.league import enter
from tests.support.rating import ASTERS, tournament

MATCH = tournament(ASTERS[:2], "Match")


@pytest.fixture(autouse=True)
def _started(league):
    starting.start(SYSTEM, JULY)


def games():
    return len(compute_list(SYSTEM).games)


def test_it_is_known_on_other_days_under_its_name_and_on_its_days_under_any_name():
    uploads.add(SYSTEM, MATCH, 120)
    for again in (
        replace(MATCH, start=date(2026, 9, 1), end=date(2026, 9, 1)),
        replace(MATCH, start=date(2026, 8, 2), end=date(2026, 8, 16)),
        replace(MATCH, name="Final", start=date(2026, 8, 2), end=date(2026, 8, 16)),
    ):
        with pytest.raises(UserError, match="held already"):
            uploads.add(SYSTEM, again, 120)
    assert uploads.add(SYSTEM, tournament(day=date(2026, 8, 20)), 120)[1] == 1
    assert games() == 3


def test_a_game_that_is_dated_on_another_day_of_a_long_match_is_another_game():
    uploads.add(SYSTEM, replace(MATCH, round_dates=(date(2026, 8, 5),)), 120)
    day = date(2026, 8, 9)
    uploads.add(SYSTEM, replace(MATCH, name="Cup", start=day, end=day), 120)
    assert games() == 2


def test_it_adds_no_game_of_the_league(at):
    at("2026-09-30T20:00")
    enter("Aster 1", "1=0====+")
    board = tournament([ASTERS[0], ("Birch01, Ann", 10201)], day=date(2026, 9, 29))
    with pytest.raises(UserError, match="held already"):
        uploads.add(SYSTEM, board, 120)


def test_it_adds_no_game_of_an_event_whichever_came_first():
    event_id, file = swiss(None, rated=False), tournament([ASTERS[0], ASTERS[3]], "Extract", date(2026, 8, 25))
    upload_id, _held = uploads.add(SYSTEM, file, 120)
    mark_rated(event_id, True)
    assert games() == 3
    uploads.withdraw(SYSTEM, upload_id)
    with pytest.raises(UserError, match="games of the event"):
        uploads.add(SYSTEM, file, 120)
