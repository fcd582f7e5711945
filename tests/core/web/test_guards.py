"""Headers, hosts, proxies, limits, and keeping the demo out of a real league."""

import io

import pytest
from click.testing import CliRunner
from flask_security.utils import hash_password
from werkzeug import Request, Response
from werkzeug.test import Client

from interclub.accounts.operations import accounts
from interclub.accounts.queries.invitations import invitation_link, invited
from interclub.cli import server
from interclub.core import clock, rate_limit
from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import db
from interclub.core.models import DEMO_MARK, demo_folder
from interclub.core.settings import load_settings
from interclub.core.users import User
from interclub.core.web.hosts import behind_proxies
from interclub.core.write import writing
from interclub.demo.setup import PASSWORD as DEMO_PASSWORD
from interclub.demo.setup import set_up
from interclub.errors import UserError
from interclub.factory import create_app
from interclub.league.loading import load_season
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season
from interclub.seasons.models import latest_season
from interclub.site import backups
from tests.support.apps import change_settings
from tests.support.league import ASTER, PASSWORD, actor, user
from tests.support.pages import Browser, is_in, text_of

FORWARDED = {
    "X-Forwarded-For": "192.0.2.1, 192.0.2.2",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "league.test",
}
UPLOAD, MULTIPART = "/ratings/desk/tournaments", "multipart/form-data; boundary=x"


class Unread(io.BytesIO):
    def read(self, *arguments):
        raise AssertionError("The body was read.")

    readinto = readline = read


def announce(client, path, size, kind):
    body = {"wsgi.input": Unread(), "CONTENT_LENGTH": str(size), "CONTENT_TYPE": kind}
    return client.post(path, environ_overrides=body)


def mark_as_demo(app):
    with app.app_context(), writing(SYSTEM) as write:
        write.audit("league", DEMO_MARK, after={"folder": str(app.config["SETTINGS"].data)})


def echo(tmp_path, **values):
    variables = {f"INTERCLUB_{name.upper()}": value for name, value in values.items()}
    application = Request.application(lambda request: Response(f"{request.remote_addr} {request.host_url}"))
    return Client(behind_proxies(application, load_settings({"INTERCLUB_DATA": str(tmp_path), **variables})))


def test_only_as_many_proxies_are_believed_as_are_set(tmp_path):
    seen = [echo(tmp_path, proxies=hops, trusted_hosts="league.test").get(headers=FORWARDED).text for hops in ("", "1")]
    assert seen == ["None http://localhost/", "192.0.2.2 https://league.test/"]


@pytest.mark.parametrize(
    ("base_url", "served"),
    [
        ("", {"localhost:8000", "[::1]:8000"}),
        ("http://127.0.0.1:8000", {"localhost:8000", "[::1]:8000"}),
        ("https://League.test/chess", {"league.test"}),
        ("https://liège.test", {"xn--lige-6oa.test"}),
        ("http://[2001:db8::1]:8000", {"[2001:db8::1]:8000"}),
    ],
)
def test_by_default_only_the_host_of_the_base_url_is_served(tmp_path, base_url, served):
    client = echo(tmp_path, base_url=base_url)
    hosts = ("localhost:8000", "[::1]:8000", "league.test", "xn--lige-6oa.test", "[2001:db8::1]:8000", "other.test")
    asked = (*hosts, "league.test:80@other.test", "www.league.test", "")
    assert {host for host in asked if client.get(environ_overrides={"HTTP_HOST": host}).status_code == 200} == served


def test_more_hosts_can_be_named(tmp_path):
    client = echo(tmp_path, base_url="https://league.test", trusted_hosts="a.test, .b.test", proxies="1")
    hosts = {"League.test:8000": 200, "a.test": 200, "www.b.test": 200, "www.a.test": 400, "localhost": 400}
    assert {host: client.get(headers={"Host": host}).status_code for host in hosts} == hosts
    assert client.get(headers=FORWARDED).status_code == 200
    assert client.get("http://a.test/", headers={"X-Forwarded-Host": "other.test"}).status_code == 400
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    "values", [{"trusted_hosts": "https://a.test"}, {"base_url": "http:///a"}, {"two_factor_roles": "admin,rnt"}]
)
def test_a_mistyped_guard_is_refused_rather_than_left_open(tmp_path, values):
    with pytest.raises(UserError, match=next(iter(values))):
        echo(tmp_path, **values)


def test_https_makes_every_cookie_secure_and_no_cached_page_reaches_another_host(app):
    values = {"base_url": "https://localhost", "trusted_hosts": ("a.test",), "proxies": 1}
    secure = create_app(app.config["SETTINGS"].model_copy(update=values))
    secure.jinja_env.bytecode_cache = app.jinja_env.bytecode_cache
    client = Browser(secure, secure.response_class)
    for _ in range(2):
        assert client.get("/api/v1/seasons").headers["Strict-Transport-Security"] == "max-age=31536000"
    for header in ("Host", "X-Forwarded-Host"):
        assert client.get("/api/v1/seasons", headers={header: "other.test"}).status_code == 400
    client.get("/language/en")
    client.submit("/login?next=/healthz", {"email": "rtn@example.org", "password": PASSWORD})
    cookies = [client.get_cookie(name) for name in ("session", "remember_token", "language")]
    assert {(cookie.secure, cookie.http_only, cookie.same_site) for cookie in cookies} == {(True, True, "Lax")}
    with secure.app_context():
        db.engine.dispose()


def test_a_page_may_only_use_this_site_and_the_embed_runs_nothing(browser):
    page, embed = (browser().get(path).headers for path in ("/login", "/embed/none"))
    assert "Strict-Transport-Security" not in page
    assert {"default-src 'self'", "object-src 'none'", "form-action 'self'", "frame-ancestors 'none'"} <= set(
        page["Content-Security-Policy"].split("; ")
    )
    assert {"default-src 'none'", "form-action 'none'"} <= set(embed["Content-Security-Policy"].split("; "))


def test_a_body_that_is_too_large_is_refused_unread(browser):
    for who, path, size, kind, most in (
        (None, "/login", 1_000_001, "application/x-www-form-urlencoded", 1),
        (None, "/login", 1_000_001, "application/json", 1),
        ("aster-captain", UPLOAD, 1_000_001, MULTIPART, 1),
        ("ratings", UPLOAD, 1_000_001, "application/x-www-form-urlencoded", 1),
        ("ratings", UPLOAD, 21_000_001, MULTIPART, 21),
    ):
        response = announce(browser(who), path, size, kind)
        assert response.status_code == 413
        assert f"the {most} MB" in text_of(response)


def test_a_body_of_unknown_length_is_refused_unread(browser):
    chunked = {"wsgi.input": Unread(), "HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_TYPE": MULTIPART}
    assert browser().post("/login", environ_overrides=chunked).status_code == 411


def test_a_form_has_a_thousand_parts_of_half_a_megabyte_at_most(browser):
    for data in ({"field": ["x"] * 1001}, {"field": "x" * 500_001}):
        response = browser().post("/login", data=data, content_type="multipart/form-data")
        assert (response.status_code, "too many fields" in response.text) == (413, True)


@pytest.mark.slow
def test_an_account_that_saves_600_times_in_a_minute_waits_for_its_end(app, browser, at):
    app.config["WTF_CSRF_ENABLED"] = False
    client = browser("rtn")
    for number in range(600):
        at(f"2026-09-25T20:00:{number // 20:02}")
        assert client.post("/account/", data={"name": f"Name {number}"}).status_code == 302
        with client.session_transaction() as session:
            session.pop("_flashes", None)
    response = announce(client, "/account/", 10, MULTIPART)
    assert (response.status_code, response.headers["Retry-After"], is_in(client)) == (429, "60", True)
    assert browser("admin").post("/account/", data={"name": "Other"}).status_code == 302
    at("2026-09-25T20:01:00")
    assert [client.post("/account/", data={"name": name}).status_code for name in "AB"] == [302, 302]


def test_each_save_counts_once_also_within_a_second_and_a_refused_one_does_not(app, at):
    with app.test_request_context():
        for number in range(3):
            accounts.add_user(actor("rtn"), f"new{number}@example.org", "captain", ASTER)
        with pytest.raises(UserError):
            accounts.add_user(actor("rtn"), "no address", "captain", ASTER)
        assert rate_limit.recent_writes(user("rtn").id) == 3
        at("2026-09-25T20:01:00")
        accounts.add_user(actor("rtn"), "later@example.org", "captain", ASTER)
        assert rate_limit.recent_writes(user("rtn").id) == 1


def test_disabling_ends_remembered_logins_and_losing_a_role_ends_no_login_or_invitation(app, browser):
    phone = browser()
    phone.submit("/login?next=/healthz", {"email": "arbiter@example.org", "password": PASSWORD})
    phone.delete_cookie("session")
    assert is_in(phone)
    with app.app_context():
        link = invitation_link(accounts.add_user(SYSTEM, "new@example.org", "arbiter"))
        for name in ("arbiter", "new"):
            accounts.remove_role(SYSTEM, user(name).id, user(name).grants[0].id)
        assert invited(link.rpartition("/")[2]) == user("new")
    assert is_in(phone)
    with app.app_context():
        accounts.set_active(SYSTEM, user("arbiter").id, active=False)
    assert not is_in(phone)
    phone.delete_cookie("session")
    assert not is_in(phone)


def test_changing_the_password_ends_the_remembered_logins_of_other_devices(browser):
    phone, laptop = browser(), browser()
    for client in (phone, laptop):
        client.log_in("arbiter")
    new = {"password": PASSWORD, "new_password": "another password", "new_password_confirm": "another password"}
    laptop.submit("/account/password", new)
    for client in (phone, laptop):
        client.delete_cookie("session")
    assert (is_in(phone), is_in(laptop)) == (False, True)


def test_the_demo_refuses_a_database_that_is_in_use(app):
    with app.app_context(), pytest.raises(UserError, match="in use"):
        set_up(clock.now())


def test_the_demo_command_never_opens_the_league_of_the_settings(monkeypatch, tmp_path):
    def stop(settings):
        opened.append(settings)
        raise SystemExit

    opened = []
    monkeypatch.setenv("INTERCLUB_DATA", str(tmp_path))
    monkeypatch.setenv("INTERCLUB_DATABASE_URL", f"sqlite:///{tmp_path}/real.sqlite")
    monkeypatch.setattr(server, "database", stop)
    monkeypatch.setattr(server.signal, "signal", lambda *arguments: None)
    CliRunner().invoke(server.demo, ["--port", "0"])
    assert [str(tmp_path) in f"{settings.data} {settings.database}" for settings in opened] == [False]
    assert clock.on_machine(now := clock.now()) == now


def test_the_demo_password_can_neither_be_chosen_nor_used_in_a_real_league(app, browser, tmp_path):
    new = {"password": PASSWORD, "new_password": DEMO_PASSWORD, "new_password_confirm": DEMO_PASSWORD}
    assert "everybody knows" in text_of(browser("rtn").submit("/account/password", new))
    with app.app_context():
        with pytest.raises(UserError, match="everybody knows"):
            accounts.add_user(SYSTEM, "new@example.org", "rtn", password=DEMO_PASSWORD)
        user("admin").password = hash_password(DEMO_PASSWORD)
        db.session.commit()
    client = browser()
    assert "do not match" in text_of(client.log_in("admin", DEMO_PASSWORD))
    mark_as_demo(app)
    client.log_in("admin", DEMO_PASSWORD)
    assert is_in(client)
    change_settings(app, data=tmp_path / "a copy")
    assert "do not match" in text_of(browser().log_in("admin", DEMO_PASSWORD))


def test_a_backup_of_the_demo_is_not_restored(app, tmp_path):
    mark_as_demo(app)
    with app.app_context():
        back_up(tmp_path / "demo.sqlite")
        with pytest.raises(UserError, match="backup of the demo"):
            backups.restore(tmp_path / "demo.sqlite", force=True)


def test_an_exported_season_carries_no_account(app, empty_app, tmp_path):
    mark_as_demo(app)
    with app.app_context():
        write_season(load_season(latest_season()).season, tmp_path / "season")
    with empty_app.app_context():
        import_season(SYSTEM, read_season(tmp_path / "season"))
        assert (db.session.query(User).count(), demo_folder(db.session.connection())) == (0, None)
