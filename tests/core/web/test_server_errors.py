"""The page for a problem of the server. tests/drills has the problems themselves."""

import errno
import sqlite3
from contextlib import contextmanager
from io import BytesIO

import pytest
from sqlalchemy import Engine, event, text
from sqlalchemy.exc import IntegrityError, OperationalError

from interclub.core.database import db
from interclub.core.database.outages import Cause, FileGoneError, outage_of
from interclub.core.web.server_errors import QUEUED
from tests.support.apps import new_app, sqlite_failure
from tests.support.pages import form_values, soup, text_of


@contextmanager
def failing():
    def fail(_connection, _cursor, statement, *_):
        raise OperationalError(statement, None, FileGoneError("/the/file is gone"))

    event.listen(Engine, "before_cursor_execute", fail)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", fail)


def test_the_page_keeps_the_form_as_text_in_the_browsers_language_and_names_no_file(browser):
    client, sent = browser("rtn"), {"reason": '"><script>x</script>\r\nnext', "csrf_token": "as it came"}
    with failing():
        answer = client.post("/account/", data=sent, headers={"Accept-Language": "nl-BE"})
    page = soup(answer)
    assert (answer.status_code, page.html["lang"], form_values(page.form)) == (503, "nl", sent)
    assert (page.script, "/the/file" in answer.text) == (None, False)
    assert client.get("/account/").status_code == 200


@pytest.mark.parametrize(("waited", "is_refused"), [(20, False), (20.1, True)])
def test_a_form_that_has_waited_too_long_for_a_thread_comes_back_unsaved(browser, waited, is_refused):
    answer = browser("rtn").post("/account/", data={"name": "Ann"}, environ_base={QUEUED: waited})
    assert (answer.status_code == 503, "Nothing was saved" in answer.text) == (is_refused, is_refused)
    assert not is_refused or form_values(soup(answer).form) == {"name": "Ann"}


def test_somebody_who_is_logged_in_gets_the_stylesheet_without_the_database(browser):
    client = browser("rtn")
    with failing(), client.get("/static/interclub.css") as answer:
        assert answer.status_code == 200
    assert client.get("/static/a%00b").status_code == 404


@pytest.mark.parametrize("field", [{"new_password": "a secret"}, {"file": (BytesIO(b"a list"), "list.csv")}])
def test_a_form_with_a_password_or_a_file_is_not_kept(browser, field):
    client = browser("rtn")
    with failing():
        answer = client.post("/account/", data={"name": "Ann", **field})
    assert (answer.status_code, soup(answer).form, "Go back" in text_of(answer)) == (503, None, True)


@pytest.mark.parametrize(("commit", "heading"), [(False, "Nothing was saved"), (True, "This may not have been saved")])
def test_only_a_failure_before_the_commit_is_called_unsaved(app, commit, heading):
    with app.test_request_context("/account/", method="POST"):
        db.session.execute(text("UPDATE league SET revision = revision"))
        if commit:
            db.session.commit()
        answer = app.handle_user_exception(OSError(errno.ENOSPC, "No space left on device"))
    assert f"<h1>{heading}</h1>" in answer.get_data(as_text=True)


@pytest.mark.own_app
@pytest.mark.parametrize(
    ("code", "heading"),
    [
        ("SQLITE_FULL", "Nothing was saved"),
        ("SQLITE_BUSY", "Nothing was saved"),
        ("SQLITE_IOERR_SHMSIZE", "This may not have been saved"),
        ("SQLITE_IOERR_WRITE", "This may not have been saved"),
        ("SQLITE_IOERR_FSYNC", "This may not have been saved"),
    ],
)
def test_a_commit_that_fails_is_called_unsaved_only_if_that_is_certain(app, browser, code, heading):
    def fail(_connection):
        raise sqlite_failure(code)

    client = browser("rtn")
    page = client.page("/account/")
    with app.app_context():
        event.listen(db.engine, "commit", fail)
    answer = client.submit("/account/", {"name": "Ann"}, form="#details", page=page)
    assert (answer.status_code, soup(answer).h1.text) == (503, heading)


def migrated_by_another_node(app, *changes):
    with app.app_context(), db.engine.begin() as connection:
        for statement in ("UPDATE alembic_version SET version_num = '9999'", *changes):
            connection.execute(text(statement))


def test_a_node_that_another_has_overtaken_stores_nothing_and_keeps_the_form(app, browser):
    client = browser("rtn")
    migrated_by_another_node(app)
    answer = client.submit("/account/", {"name": "Ann"}, form="#details")
    page = soup(answer)
    assert (answer.status_code, page.h1.text, form_values(page.form)["name"]) == (503, "Nothing was saved", "Ann")
    assert "is being upgraded" in text_of(page)
    assert "Ann" not in form_values(client.page("/account/").select_one("#details")).values()
    assert [client.get(path).status_code for path in ("/", "/healthz")] == [200, 503]
    assert browser().log_in("rtn").status_code == 503


def test_a_page_that_another_nodes_migration_has_broken_says_so(app, browser):
    migrated_by_another_node(app, "ALTER TABLE season RENAME TO year")
    answer = browser().get("/")
    assert (answer.status_code, "is being upgraded" in answer.text) == (503, True)


def test_a_bug_is_no_outage(league):
    with pytest.raises(IntegrityError) as refusal:
        db.session.execute(text("INSERT INTO league (id, revision) VALUES (1, :secret)"), {"secret": 4711})
    assert (outage_of(refusal.value), "4711" in str(refusal.value)) == (None, False)
    assert outage_of(FileNotFoundError(errno.ENOENT, "No such file")) is None


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count=1", Cause.FULL), ("query_only=1", Cause.UNUSABLE)])
def test_what_sqlite_refuses_has_its_cause(pragma, cause):
    connection = sqlite3.connect(":memory:")
    connection.execute(f"PRAGMA {pragma}")
    with pytest.raises(sqlite3.Error) as refusal:
        connection.execute("CREATE TABLE card (id)")
    connection.close()
    assert outage_of(refusal.value).cause is cause


def test_only_a_trusted_proxy_may_name_a_request(browser, tmp_path):
    def named(client, name):
        return client.get("/healthz", headers={"X-Request-ID": name}).headers["X-Request-ID"] == name

    with new_app(tmp_path, INTERCLUB_PROXIES="1") as proxied:
        assert [named(proxied.test_client(), name) for name in ("from-the-proxy", "] no such [id")] == [True, False]
    assert not named(browser(), "from-the-proxy")
