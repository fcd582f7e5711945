"""`interclub doctor`, with a real database and a real mail server."""

import socket
from datetime import timedelta
from threading import Event

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from sqlalchemy import text

from interclub.cli import diagnosis
from interclub.cli import doctor as command
from interclub.core import clock, pdf
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.rule_files import RuleFileKind
from interclub.league.tasks.operations.tick import tick
from interclub.site.backups import nightly
from interclub.site.rule_files.operations import save
from tests.cli.commands import PATIENCE, invoke
from tests.drills.outages import LOOPBACK, locked, relayed, sqlite_file
from tests.drills.servers import variables
from tests.support.apps import POSTGRES
from tests.support.mail_server import make_certificate
from tests.support.pdfs import needs_pango

REAL_PDF = pdf.render_pdf_apart


@pytest.fixture
def examine(playing, monkeypatch):
    """Gives the exit code, and by topic the state and the words. Only one test takes the time to make a PDF."""
    monkeypatch.setattr(pdf, "render_pdf_apart", lambda html, seconds: b"")
    monkeypatch.setattr(diagnosis, "WAIT_SECONDS", 1)

    def run(**settings):
        for name, value in variables(playing, **settings).items():
            monkeypatch.setenv(name, value)
        result = invoke("doctor")
        lines = result.stdout.splitlines()
        return result.exit_code, {line[9:20].strip(): (line[:7].strip(), line[22:]) for line in lines}

    return run


def failed(found):
    return {topic: words for topic, (state, words) in found.items() if state == "FAILED"}


def run_jobs(app, ago=timedelta()):
    with app.app_context():
        tick(clock.now() - ago, nightly(clock.now()))


def change(app, statement):
    with app.app_context(), db.engine.begin() as connection:
        connection.execute(text(statement))


def everything(app):
    with app.app_context():
        rows = {name: db.session.execute(table.select()).all() for name, table in db.metadata.tables.items()}
        db.session.remove()
        db.engine.dispose()
    return rows, {path: path.read_bytes() for path in app.config["SETTINGS"].data.rglob("*") if path.is_file()}


class Senders(list):
    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        self.append(address)
        return "250 OK"


@pytest.fixture
def mail(tmp_path_factory, monkeypatch):
    def check(server, session, envelope, mechanism, login):
        refusal = f"535 {login.password.decode()} is wrong"
        right = login.password == b"right password"
        return AuthResult(success=right, handled=False, message=None if right else refusal)

    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    certificate, context = make_certificate(tmp_path_factory.mktemp("certificate"))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    options = {"authenticator": check, "tls_context": context, "ready_timeout": PATIENCE}
    server = Controller(Senders(), hostname=LOOPBACK, port=port, **options)
    server.start()
    yield {"mail_server": LOOPBACK, "mail_port": port, "mail_username": "league"}
    server.stop()
    assert server.handler == []


@needs_pango
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_sound_league_passes_and_is_left_as_it_was(playing, examine, mail, monkeypatch):
    monkeypatch.setattr(pdf, "render_pdf_apart", REAL_PDF)
    monkeypatch.setattr(diagnosis, "LITTLE_ROOM", 0)
    run_jobs(playing)
    before = everything(playing)
    code, found = examine(**mail, mail_password="right password", base_url="https://league.example.org", proxies=1)
    assert (code, len(found), {state for state, _ in found.values()}) == (0, 10, {"ok"}), found
    assert everything(playing) == before


def test_a_folder_that_is_not_there_is_not_made(examine, tmp_path):
    code, found = examine(data=tmp_path / "mistyped", database_url="")
    assert (code, list(failed(found)), found["scheduler"][0]) == (1, ["data folder", "database"], "skipped")
    assert not (tmp_path / "mistyped").exists()


def test_a_faulty_setting_is_a_failure(examine):
    code, found = examine(mail_port="many")
    assert (code, "mail_port" in failed(found)["settings"]) == (1, True)


@pytest.mark.parametrize(("revision", "words"), [("0001", "behind"), ("9999", "later version")])
def test_a_database_of_another_version_fails_and_is_not_migrated(playing, examine, revision, words):
    change(playing, f"UPDATE alembic_version SET version_num = '{revision}'")
    before = everything(playing)
    code, found = examine()
    assert (code, words in failed(found)["migrations"], everything(playing)) == (1, True, before)


def test_a_scheduler_that_has_stopped_fails_and_what_is_merely_unset_warns(playing, examine):
    assert "never run" in failed(examine()[1])["scheduler"]
    run_jobs(playing, timedelta(minutes=10))
    assert "10 minutes ago" in failed(examine()[1])["scheduler"]
    run_jobs(playing)
    code, found = examine()
    assert (code, found["mail"][0], found["address"][0]) == (0, "warning", "warning")
    assert "INTERCLUB_PROXIES" in examine(base_url="https://league.example.org")[1]["address"][1]


def test_a_locked_database_fails_and_is_still_read(playing, examine):
    with locked(playing):
        found = examine()[1]
    assert ("locked" in failed(found)["database"], found["migrations"][0]) == (True, "ok")


@pytest.mark.skipif(bool(POSTGRES), reason="a problem of SQLite")
def test_a_damaged_file_fails(playing, examine):
    everything(playing)
    sqlite_file(playing).write_bytes(b"no database" * 100)
    assert "damaged" in failed(examine()[1])["database"]


@pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL")
@pytest.mark.parametrize("problem", ["refuse", "hang"])
def test_a_postgres_that_is_away_fails(playing, examine, problem):
    with relayed(playing) as (relay, url):
        getattr(relay, problem)()
        assert "does not answer" in failed(examine(database_url=url)[1])["database"]


def test_a_mistyped_url_is_not_quoted(examine):
    found = examine(database_url="postgresql://league:the-password/league")[1]
    assert ("cannot be used" in failed(found)["database"], "the-password" in str(found)) == (True, False)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_wrong_mail_password_fails_and_is_not_shown(examine, mail):
    assert "535, b'*** is wrong'" in failed(examine(**mail, mail_password="wrong password")[1])["mail"]


def test_a_mail_server_that_hangs_fails(examine):
    with socket.create_server((LOOPBACK, 0)) as silent:
        found = examine(mail_server=LOOPBACK, mail_port=silent.getsockname()[1])[1]
    assert "does not answer" in failed(found)["mail"]


def test_without_pango_it_names_the_packages(examine, monkeypatch, tmp_path):
    monkeypatch.setattr(pdf, "render_pdf_apart", REAL_PDF)
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.syspath_prepend(tmp_path)
    assert "apt install libpango" in failed(examine()[1])["Pango"]


def test_a_check_that_never_ends_fails(examine, monkeypatch):
    over = Event()
    monkeypatch.setattr(pdf, "render_pdf_apart", lambda html, seconds: over.wait(PATIENCE))
    monkeypatch.setattr(command, "MAX_SECONDS", 1)
    assert "No answer in 1 seconds" in failed(examine()[1])["Pango"]
    over.set()


def test_a_rule_file_in_the_data_folder_that_the_database_lacks_is_named(playing, examine):
    folder = playing.config["SETTINGS"].data
    (folder / "events").mkdir()
    (folder / "events" / "ours.toml").write_text("rounds = 0")
    (folder / "rating.toml").write_text("floor = 1300")
    with playing.app_context():
        save(SYSTEM, RuleFileKind.RATING, "rating", "floor = 1300")
    state, words = examine()[1]["rule files"]
    assert (state, "ours.toml is not used" in words, "rating.toml" in words) == ("warning", True, False)
