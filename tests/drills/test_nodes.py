"""Several nodes, each with a data folder of its own, on one database."""

import shutil
import socket
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, nullcontext
from email import message_from_bytes, policy
from functools import partial
from io import BytesIO

import pytest
from aiosmtpd.controller import Controller
from flask import current_app
from sqlalchemy import event, func, select
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from interclub.cli.context import database
from interclub.core import paths
from interclub.core.actor import SYSTEM
from interclub.core.database import db, schema
from interclub.core.database.outages import OtherVersionError
from interclub.core.database.revisions import OWN, upgrade
from interclub.core.models import Mail
from interclub.core.rule_files import RuleFileKind
from interclub.core.settings import load_settings
from interclub.core.write import writing
from interclub.factory import create_app
from interclub.league.models.tasks import Claim, failures
from interclub.league.rulebooks import find_rulebook
from interclub.league.season_folder.operations.seasons import verify
from interclub.people.models.people import Person
from interclub.site.rule_files.operations import save
from tests.cli.commands import PATIENCE, eventually
from tests.drills.outages import is_whole, kept_form, stored
from tests.drills.racing import FORK, in_processes
from tests.drills.servers import command, filled_card, serve
from tests.league.members.files import as_csv
from tests.support.apps import POSTGRES, postgres_database
from tests.support.league import match_of
from tests.support.pages import form_values, soup, text_of
from tests.support.pdfs import needs_pango


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((*envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)["Subject"]))
        return "250 OK"


@contextmanager
def mail_server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Inbox(), hostname="127.0.0.1", port=port, ready_timeout=PATIENCE)
    server.start()
    try:
        yield server.handler, {"mail_server": "127.0.0.1", "mail_port": port}
    finally:
        server.stop()


@contextmanager
def two_nodes(app, folder, **settings):
    """They start together, and so do their first ticks."""
    url = app.config["SETTINGS"].database
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        servers = [serve(app, data=folder / name, database_url=url, **settings) for name in "ab"]
        yield list(pool.map(stack.enter_context, servers))


def send_file(visitor, page, form, name, content, **values):
    action, held = visitor.form(page, form)
    boundary, body = encode_multipart(held | values | {"file": FileStorage(BytesIO(content), name)})
    return visitor._ask(action, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})


def a_list_previewed_on_one_is_imported_on_the_other(app, one, other):
    officer, page = one.visitor("ratings"), "/members/2026-27/import/national"
    preview = send_file(officer, page, "main form", "list.csv", as_csv())
    form = soup(preview).select_one("main form")
    assert officer.at(other).post(form["action"], form_values(form)).status_code == 302
    with app.app_context():
        assert db.session.get_one(Person, "501").last_name == "Lefèvre"


def a_card_opened_on_one_is_saved_on_the_other_and_shows_at_once(app, one, other):
    captain, public = one.visitor("aster-captain"), one.visitor()
    path, values = filled_card(app, "Aster 1", "1111111=")

    def shows_the_score():
        return "7½" in soup(public.get("/seasons/2026-27/series/1A")).text

    assert [shows_the_score(), shows_the_score()] == [False, False]
    action, held = captain.form(path)
    assert captain.at(other).post(action, held | values).status_code == 302
    assert shows_the_score()


def wrong_passwords_count_on_both(one, other):
    guess = {"email": "nobody@example.org", "password": "not the password"}
    answers = [server.visitor().submit("/login", guess).status_code for server in (one, other) * 6]
    assert answers == [200] * 10 + [429] * 2


def test_two_nodes_act_as_one_and_each_job_and_mail_happens_once(playing, tmp_path):
    def count(*conditions):
        with playing.app_context():
            return db.session.scalar(select(func.count()).where(*conditions))

    with playing.app_context(), writing(SYSTEM) as write:
        for number in range(30):
            write.queue("rtn@example.org", f"Circular {number}", "Good luck.")
        write.housekeeping()
    with mail_server() as (inbox, mailing), two_nodes(playing, tmp_path, **mailing) as nodes:
        a_list_previewed_on_one_is_imported_on_the_other(playing, *nodes)
        a_card_opened_on_one_is_saved_on_the_other_and_shows_at_once(playing, *nodes)
        wrong_passwords_count_on_both(*nodes)
        eventually(lambda: count(Claim.mailed) and not count(Mail.sent_at.is_(None)))
        for node in nodes:
            node.stop()
            assert "Traceback" not in node.log
    with playing.app_context():
        sent = db.session.scalars(select(Mail).where(Mail.sent_at.is_not(None))).all()
        assert Counter(inbox) == Counter((mail.recipient, mail.subject) for mail in sent)
        assert len({(mail.recipient, mail.subject, mail.body) for mail in sent}) == len(sent) > 30
        assert (list(failures()), verify()) == ([], [])


def test_two_nodes_offer_the_same_rule_files_and_a_backup_takes_them_to_another_database(playing, tmp_path):
    def shown(kind, name):
        return {rtn.at(node).get(f"/rule-files/{kind}/{name}.toml").text for node in nodes}

    rulebook, preset = find_rulebook("frbe-2026"), 'title = "Summer rapid"\nsystem = "swiss"\n'
    with playing.app_context():
        save(SYSTEM, RuleFileKind.RATING, "rating", "floor = 1400")
        save(SYSTEM, RuleFileKind.PRESET, "summer", preset)
    with two_nodes(playing, tmp_path) as nodes:
        rtn = nodes[0].visitor("rtn")
        assert (
            send_file(rtn, "/rule-files/", "#add", "ours.toml", rulebook.encode(), kind="rulebook").status_code == 302
        )
        [numbers] = shown("rating", "rating")
        assert (shown("rulebook", "ours"), shown("preset", "summer")) == ({rulebook}, {preset})
        assert "Summer rapid" in text_of(soup(rtn.at(nodes[1]).get("/organise/new")))
    url, backup = playing.config["SETTINGS"].database, tmp_path / "backup.sqlite"
    assert command(playing, "backup", backup, data=tmp_path / "b", database_url=url).returncode == 0
    with postgres_database(None) if POSTGRES else nullcontext("") as empty:
        elsewhere = partial(command, playing, data=tmp_path / "c", database_url=empty)
        assert elsewhere("restore", backup).returncode == 0
        assert elsewhere("rulebook", "show", "ours").stdout == rulebook
        assert elsewhere("rule-file", "show", "preset", "summer").stdout == preset
        assert elsewhere("rule-file", "show", "rating").stdout == numbers


@needs_pango
@pytest.mark.own_app
def test_a_reader_who_waits_for_a_pdf_gets_it_from_another_node(app, tmp_path):
    own = app.config["SETTINGS"]
    other = create_app(own.model_copy(update={"data": tmp_path / "other", "database_url": own.database}))
    with app.app_context():
        sheet = f"/matches/{match_of('Aster 1').id}/sheet.pdf"
    app.extensions["render_queue"].short.places, other.extensions["render_queue"].short.timeout = 0, PATIENCE
    waiting = app.test_client().get(sheet)
    document = other.test_client().get(sheet + waiting.headers["Refresh"].partition("url=")[2])
    with other.app_context():
        db.engine.dispose()
    assert (waiting.status_code, document.data[:5]) == (202, b"%PDF-")


@pytest.mark.parametrize("revision", [None, "0017"], ids=["empty", "outdated"])
def test_of_nodes_that_start_at_once_one_migrates_and_all_get_one_key(tmp_path, revision):
    def settings(name):
        return load_settings({"INTERCLUB_DATA": str(tmp_path / name), "INTERCLUB_DATABASE_URL": url})

    def start(name):
        migrations, migrate = [], schema.migrate
        schema.upgrade = lambda connection: migrations.append(upgrade(connection))
        schema.migrate = lambda: (barrier.wait(PATIENCE), migrate())
        with database(settings(name)):
            return len(migrations), current_app.secret_key, settings(name).secret()

    barrier = FORK.Barrier(2)
    with postgres_database(None) if POSTGRES else nullcontext(f"sqlite:///{tmp_path}/league.sqlite") as url:
        if revision:
            with create_app(settings("a")).app_context():
                with db.engine.connect() as connection:
                    upgrade(connection, revision)
                db.engine.dispose()
        started = in_processes(partial(start, "a"), partial(start, "b"))
    key = started[0][1]
    assert sorted(started) == [(0, key, key), (1, key, key)]


def later_migrations(folder):
    """Those of a next version, which adds a table."""
    shutil.copytree(paths.MIGRATIONS, folder)
    (folder / "versions" / "9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{OWN}'\n"
        "def upgrade(): op.execute('CREATE TABLE later (id integer)')\n"
    )
    return folder


def test_a_card_that_an_old_node_refuses_after_an_upgrade_is_saved_by_the_new_one(playing, tmp_path):
    imports = "from interclub import cli; from interclub.core import paths"
    code = f"{imports}; paths.MIGRATIONS = paths.Path({str(tmp_path / 'later')!r}); cli.main()"
    later_migrations(tmp_path / "later")
    with serve(playing) as old:
        captain, (path, values) = old.visitor("aster-captain"), filled_card(playing, "Aster 1", "1111111=")
        action, held = captain.form(path)
        with serve(playing, program=[sys.executable, "-c", code]) as new:
            cards, refusal = stored(playing)[0], captain.post(action, held | values)
            assert (refusal.status_code, soup(refusal).h1.text, stored(playing)[0]) == (503, "Nothing was saved", cards)
            assert [node.visitor().get("/healthz").status_code for node in (old, new)] == [503, 200]
            assert f"its schema is 9999, and this process works with {OWN}" in old.log
            assert captain.at(new).post(action, kept_form(refusal)).status_code == 302
            assert (stored(playing)[0], is_whole(playing)) == (cards + 1, True)


@pytest.mark.own_app
def test_a_write_that_begins_during_a_migration_waits_for_it_and_is_refused(app, tmp_path, monkeypatch):
    def write():
        with app.app_context(), writing(SYSTEM) as write:
            write.audit("league", "written")

    def begin_a_write(_connection, _cursor, statement, *_):
        if statement.startswith("CREATE TABLE later"):
            writes.append(pool.submit(write))
            wait(writes, timeout=1)

    monkeypatch.setattr(paths, "MIGRATIONS", later_migrations(tmp_path / "later"))
    writes = []
    with ThreadPoolExecutor(1) as pool, app.app_context(), db.engine.connect() as connection:
        event.listen(connection, "after_cursor_execute", begin_a_write)
        upgrade(connection)
    assert [type(one.exception()) for one in writes] == [OtherVersionError]
