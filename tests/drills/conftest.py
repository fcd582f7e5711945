from datetime import timedelta

import pytest

from interclub.core import clock
from tests.support.apps import new_app, small_league


@pytest.fixture(scope="session")
def playing_template(tmp_path_factory):
    """A real server goes by the real clock, so round 1 was played yesterday, and its cards are still to come."""
    yesterday = clock.now() - timedelta(days=1)
    dates = tuple(yesterday.date() + timedelta(weeks=weeks) for weeks in (0, 2, 4))
    with small_league(tmp_path_factory.mktemp("playing"), dates, yesterday - timedelta(days=2)) as settings:
        yield settings


@pytest.fixture
def playing(tmp_path, playing_template):
    """An application on a copy of that league. `serve(playing)` starts a server on the same database."""
    with new_app(tmp_path / "league", playing_template) as app:
        yield app
