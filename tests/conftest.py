import os
from functools import partial
from uuid import uuid4

import pytest
import time_machine
from jinja2 import FileSystemBytecodeCache

from interclub.core import pdf
from interclub.core.web.tracing import TracedFlask
from tests.support.apps import new_app, restored, small_league
from tests.support.league import DATES, brussels
from tests.support.pages import client_of
from tests.support.routes import SharedRule

FRIDAY = "2026-09-25T20:00"


@pytest.fixture(scope="session", autouse=True)
def _compiled_once(tmp_path_factory, worker_id):
    """Routes once in each process, and templates once in the run, for the applications of commands too."""
    own = tmp_path_factory.getbasetemp()
    TracedFlask.jinja_options = {
        "bytecode_cache": FileSystemBytecodeCache(own if worker_id == "master" else own.parent)
    }
    TracedFlask.url_rule_class = SharedRule


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path_factory):
    """No test reads the settings or the data of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("INTERCLUB_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("INTERCLUB_DATA", str(tmp_path_factory.getbasetemp() / uuid4().hex))


@pytest.fixture
def at():
    """`at("2026-09-27T14:00")` sets the server's clock, in Brussels time. It starts on the Friday before round 1."""
    with time_machine.travel(brussels(FRIDAY).timestamp(), tick=False) as traveller:
        yield lambda text: traveller.move_to(brussels(text).timestamp())


@pytest.fixture(scope="session")
def league_template(tmp_path_factory):
    with small_league(tmp_path_factory.mktemp("league"), DATES, brussels(FRIDAY), quick=True) as settings:
        yield settings


@pytest.fixture
def empty_app(tmp_path):
    with new_app(tmp_path / "empty", quick=True) as app:
        yield app


@pytest.fixture(scope="session")
def _shared_app(tmp_path_factory, league_template):
    with new_app(tmp_path_factory.mktemp("shared"), league_template, quick=True) as app:
        # A busy machine must not turn a document into the page that waits for it.
        app.extensions["render_queue"].long.timeout = 60
        yield app


@pytest.fixture
def app(request, tmp_path, league_template, at):
    """The league of tests/support/league.py, with its accounts.

    Making an application takes longer than most tests, so they share one, whose data and settings are put back. A test
    that changes anything else in it is marked `own_app`.
    """
    quick = not request.node.get_closest_marker("as_shipped")
    own = not quick or request.node.get_closest_marker("own_app")
    if own:
        lifetime = new_app(tmp_path / "league", league_template, quick=quick)
    else:
        lifetime = restored(request.getfixturevalue("_shared_app"), league_template)
    with lifetime as app:
        yield app


@pytest.fixture
def league(app):
    """For calling operations. Requests must not be made inside it: they would share its session and its login."""
    with app.app_context():
        yield app


@pytest.fixture
def browser(app):
    """`browser("aster-captain")` is logged in; `browser()` is the public."""
    return partial(client_of, app)


@pytest.fixture
def printed_as_text(monkeypatch):
    """A PDF is given as the HTML that it is made of, which is quick and can be searched."""
    for name in ("render_pdf", "render_pdf_apart"):
        monkeypatch.setattr(pdf, name, str.encode)
