from datetime import timedelta

import pytest

from interclub.league.tasks.queries.outlook import outlook
from interclub.seasons.models import latest_season
from tests.league.tasks.steps import field
from tests.support.league import brussels


@pytest.mark.parametrize("days", [1, 4, 6, 8, 20])
def test_a_short_look_ahead_misses_nothing_that_is_due_by_then(league, days):
    field("Aster 1")
    season, now = latest_season(), brussels("2026-09-20T12:00")
    until = now + timedelta(days=days)
    whole, short = outlook(season, now, now + timedelta(weeks=52)), outlook(season, now, until)
    assert {one.key for one in short} == {one.key for one in whole if one.due_at <= until}
    assert short.plan(now).next_at == min(whole.plan(now).next_at, until)
