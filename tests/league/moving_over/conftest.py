import pytest

from interclub.core.actor import SYSTEM
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.moving_over.formats import client
from tests.support.source import Source, served


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(client, "BACK_OFF", (0, 0))


@pytest.fixture
def source(at):
    """On the Monday after round 1, which is played in full."""
    at("2026-09-28T09:00")
    with served(Source()) as source:
        for team, results in (
            ("Aster 1", "11==1010"),
            ("Cedar 1", "1111000="),
            ("Aster 2", "11=0"),
            ("Aster 3", "0001"),
        ):
            source.play(team, results)
        yield source


@pytest.fixture
def bare_app(app):
    """The accounts of the small league, without its season."""

    with app.app_context():
        delete_season(SYSTEM, "2026-27")
    return app


@pytest.fixture
def bare(bare_app):
    with bare_app.app_context():
        yield bare_app
