"""What a real server writes to its log."""

import re
import socket
import sys
from urllib.parse import urlsplit

from sqlalchemy import make_url

from tests.cli.commands import eventually
from tests.drills.outages import LOOPBACK
from tests.drills.servers import filled_card, serve
from tests.support.apps import POSTGRES
from tests.support.league import PASSWORD
from tests.support.mails import link_for
from tests.support.pages import soup

#: `interclub`, with views that crash and say all that they know.
CARELESS = """
from flask import current_app, request
from sqlalchemy import text
from interclub import cli
from interclub.core.database import db
from interclub import factory
from interclub.core.web.access import anyone

@anyone
def blurt(**_):
    settings = current_app.config["SETTINGS"]
    known = request.url, request.cookies, request.form, settings.database_url, settings.mail_password
    raise RuntimeError(f"{known} {settings.secret_key}\\n2026-01-01T00:00:00Z INFO forged")

@anyone
def clash(**_):
    insert = text("INSERT INTO rate_counter VALUES (:key, 1, '2030-01-01')")
    for _ in range(2):
        db.session.execute(insert, {"key": request.args["value"]})

def careless(settings, create=factory.create_app):
    app = create(settings)
    for rule in app.url_map.iter_rules():
        if "token>" in rule.rule or rule.endpoint == "security.change_password":
            app.view_functions[rule.endpoint] = blurt
    app.view_functions["api_guide"] = clash
    return app

factory.create_app = careless
cli.main()
"""
SECRETS = {"mail_password": "the-mail-password", "secret_key": "the-secret-key-" * 3}
ENTRY = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (INFO|WARNING|ERROR) \[[\w-]+\] ")


def test_the_log_ties_each_failure_to_its_request_and_holds_no_secret(playing):
    with socket.create_server((LOOPBACK, 0)) as probe:
        mail = {"mail_server": LOOPBACK, "mail_port": probe.getsockname()[1], "mail_username": "league"}
    with serve(playing, program=[sys.executable, "-c", CARELESS], **mail, **SECRETS) as server:
        public, captain = server.visitor(), server.visitor("aster-captain")
        path, values = filled_card(playing, "Aster 1", "1=01=010")
        saved, csrf = captain.submit(path, values), captain.form(path)[1]["csrf_token"]
        public.submit("/reset", {"email": "rtn@example.org"})
        reset = urlsplit(link_for(playing, "rtn")).path
        crashes = [public.get(link) for link in (reset, "/invitation/invited-1", "/setup/first-admin", "/p/personal1")]
        crashes.append(captain.post("/account/password", {"csrf_token": csrf, "new_password": "a new password"}))
        crashes.append(public.get("/developers?value=a-value-in-sql"))
        public.post("/p/personal1/mistyped?key=in-the-query", {})
        ids = {server.visitor().get("/").headers["X-Request-ID"] for _ in range(3)}
        eventually(lambda: "is not sent" in server.log)
        log = server.log.partition("(Ctrl-C stops)\n")[2]
    assert len(ids) == 3
    assert f"INFO [{saved.headers['X-Request-ID']}] POST {path.replace('home', '<side>')} 302 in " in log
    for crash in crashes:
        assert (crash.status_code, soup(crash).code.text) == (500, crash.headers["X-Request-ID"])
        assert re.search(rf"ERROR \[{crash.headers['X-Request-ID']}\] \w+ /\S+ failed\n  Traceback", log)
    assert ("GET /reset/<token> failed" in log, "INSERT INTO rate_counter" in log) == (True, True)
    secrets = [PASSWORD, "a new password", csrf, reset.rpartition("/")[2], "invited-1", "first-admin", "personal1"]
    secrets += ["a-value-in-sql", "in-the-query", "rtn@example.org", *SECRETS.values()]
    secrets += [cookie.value for cookie in (*captain.cookies, *public.cookies)]
    secrets += [make_url(POSTGRES).password] if POSTGRES else []
    assert [secret for secret in secrets if secret in log] == []
    entries = [line for line in log.splitlines() if not line.startswith("  ")]
    assert [line for line in entries if "forged" in line or not ENTRY.match(line)] == []
