from hashlib import sha256

import pytest
from argon2 import PasswordHasher
from flask_security.recoverable import generate_reset_password_token
from sqlalchemy import select

from interclub.accounts import queries
from interclub.accounts.operations import accounts, profiles
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import RateCounter, changes_to
from interclub.errors import ConflictError
from interclub.factory import create_app
from tests.support.apps import no_room_for_new_rows
from tests.support.league import PASSWORD, user
from tests.support.mails import link_for, mails_to
from tests.support.pages import Browser, form_values, text_of

NEW = "another löng password"


def logged_in(client):
    return client.get("/account/").status_code == 200


def post_login(client, email, password=PASSWORD, url="/login", source="127.0.0.1"):
    values = form_values(client.page("/login").select_one("main form")) | {"email": email, "password": password}
    return client.post(url, data=values, environ_base={"REMOTE_ADDR": source})


def actions(app, name):
    with app.app_context():
        return [entry.action for entry in changes_to(queries.account_subject(user(name)))]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("aster-captain", "/me/"),
        ("aster-club", "/me/"),
        ("rtn", "/desk/"),
        ("admin", "/users/"),
        ("arbiter", "/me/arbiter"),
        ("ratings", "/members/"),
        ("organiser", "/organise/"),
    ],
)
def test_login_leads_to_the_page_of_the_role(browser, name, page):
    client = browser()
    assert client.get(post_login(client, f"{name.upper()}@example.org").location).location == page


def test_login_goes_on_to_the_page_that_was_asked_for(browser):
    client = browser()
    login = client.get("/users/?q=aster").location
    response = client.submit(login, {"email": "rtn@example.org", "password": PASSWORD})
    assert response.request.full_path == "/users/?q=aster"


@pytest.mark.parametrize(
    "target", ["https://example.org/", "//example.org", "/\\example.org", "http://[", "/%09/x.org"]
)
def test_login_never_leads_to_another_site(browser, target):
    assert post_login(browser(), "rtn@example.org", url=f"/login?next={target}").location == "http://localhost/login"


def test_a_failed_login_does_not_tell_whether_the_account_exists(app, browser):
    with app.app_context():
        accounts.set_active(SYSTEM, user("arbiter").id, active=False)
        accounts.add_user(SYSTEM, "invited@example.org", "rtn")
    tries = [("rtn", "wrong password"), ("nobody", PASSWORD), ("arbiter", PASSWORD), ("invited", PASSWORD)]
    (page,) = {text_of(browser().log_in(*values)) for values in tries}
    assert "do not match" in page


def test_a_reset_request_does_not_tell_whether_the_account_exists(app, browser):
    pages = {
        text_of(browser().submit("/reset", {"email": f"{name}@example.org"})).replace(name, "")
        for name in ("arbiter", "nobody")
    }
    assert len(pages) == 1
    assert (len(mails_to(app, "arbiter")), mails_to(app, "nobody")) == (1, [])


def test_a_huge_password_is_refused_in_plain_words(browser):
    assert post_login(browser(), "rtn@example.org", "x" * 5000).status_code == 400


def test_login_takes_no_json_and_gives_no_token(browser):
    client = browser()
    token = client.page("/login").select_one("[name=csrf_token]")["value"]
    values = {"email": "rtn@example.org", "password": PASSWORD}
    assert client.post("/login?include_auth_token", json=values, headers={"X-CSRFToken": token}).status_code == 415


def test_logout_takes_a_form(browser):
    client = browser()
    client.log_in("admin")
    assert (client.get("/logout").status_code, client.post("/logout").status_code) == (405, 400)
    assert logged_in(client)
    client.submit("/account/", form="form[action='/logout']")
    assert not logged_in(client)


def test_a_phone_stays_logged_in_after_its_browser_closes(browser, at):
    client = browser()
    client.log_in("admin")
    client.delete_cookie("session")
    at("2027-04-25T12:00")
    cookie = client.get_cookie("remember_token")
    assert (cookie.expires.year, cookie.http_only, cookie.same_site) == (2027, True, "Lax")
    assert logged_in(client)


def test_disabling_ends_sessions_for_good(app, browser):
    client = browser()
    client.log_in("arbiter")
    assert logged_in(client)
    for active in (False, True):
        with app.app_context():
            accounts.set_active(SYSTEM, user("arbiter").id, active)
        assert not logged_in(client)


def test_a_reset_link_holds_a_plain_digest_because_a_slow_one_would_tell_who_has_an_account(league):
    arbiter = user("arbiter")
    _, digest = league.extensions["security"].reset_serializer.loads(generate_reset_password_token(arbiter))
    assert digest == sha256(arbiter.password.encode()).hexdigest()


def test_a_reset_link_works_once_and_logs_other_devices_out(app, browser):
    phone, client = browser("arbiter"), browser()
    client.submit("/reset", {"email": "arbiter@example.org"})
    link = link_for(app, "arbiter")
    client.submit(link, {"password": NEW, "password_confirm": NEW})
    assert not logged_in(phone)
    assert client.get(link).location == "/reset"
    assert "do not match" in text_of(client.log_in("arbiter"))
    client.log_in("arbiter", NEW)
    assert logged_in(client)
    assert actions(app, "arbiter") == ["account.password", "account.reset-asked"]
    assert mails_to(app, "arbiter")[-1].subject == "Your password for Interclub was changed"


@pytest.mark.parametrize(("time", "status"), [("2026-09-26T19:59", 200), ("2026-09-26T20:01", 302)])
def test_a_reset_link_lasts_a_day(app, browser, at, time, status):
    browser().submit("/reset", {"email": "arbiter@example.org"})
    at(time)
    assert browser().get(link_for(app, "arbiter")).status_code == status


@pytest.mark.parametrize(("language", "day"), [("en", "1 day"), ("fr", "1 jour"), ("nl", "1 dag"), ("de", "1 Tag")])
def test_a_reset_link_that_has_expired_says_how_long_it_lasted(app, browser, at, language, day):
    browser().submit("/reset", {"email": "arbiter@example.org"})
    at("2026-09-26T20:01")
    answer = browser().get(f"{link_for(app, 'arbiter')}?lang={language}", follow_redirects=True)
    assert day in text_of(answer)


def test_a_link_in_a_mail_ignores_the_host_header(app, browser):
    browser().submit("http://127.0.0.1:81/reset", {"email": "arbiter@example.org"})
    assert link_for(app, "arbiter").startswith("http://localhost/reset/")


def test_changing_the_password_needs_the_old_one_and_keeps_only_this_device(app, browser):
    phone, client = browser("arbiter"), browser("arbiter")
    new = {"new_password": NEW, "new_password_confirm": NEW}
    client.submit("/account/password", {"password": "not my password", **new})
    assert actions(app, "arbiter") == []
    client.submit("/account/password", {"password": PASSWORD, **new})
    assert (logged_in(client), logged_in(phone)) == (True, False)
    with app.app_context():
        (entry,) = changes_to(queries.account_subject(user("arbiter")))
        assert (entry.actor, entry.before, entry.after, entry.personal) == (user("arbiter"), {}, {}, None)
        assert user("arbiter").password.startswith("$argon2id$")


def test_a_reset_loses_to_a_disabling_that_came_in_between(app):
    with app.app_context():
        stale = user("arbiter")
        stale.password, stale.fs_uniquifier = "a new hash", "a new key"
        with app.app_context():
            accounts.set_active(SYSTEM, user("arbiter").id, active=False)
        with pytest.raises(ConflictError):
            profiles.keep_password(stale)
        assert user("arbiter").password.startswith("$argon2id$")


@pytest.mark.as_shipped
def test_a_weak_hash_is_renewed_at_login_without_a_notice(app, browser):
    weak = PasswordHasher(time_cost=1, memory_cost=64).hash(PASSWORD)
    with app.app_context():
        user("arbiter").password = weak
        db.session.commit()
    client = browser()
    client.log_in("arbiter")
    assert logged_in(client)
    assert mails_to(app, "arbiter") == []
    with app.app_context():
        assert user("arbiter").password != weak


def test_ten_failures_close_an_address_on_every_worker_for_a_quarter_of_an_hour(app, browser, at):
    client = browser()
    for number, email in enumerate(["rtn@example.org", "RTN@Example.org"] * 5):
        assert post_login(client, email, "wrong", source=f"127.0.0.{number}").status_code == 200
    worker = create_app(app.config["SETTINGS"])
    assert post_login(Browser(worker, worker.response_class), "rtn@example.org").status_code == 429
    assert post_login(browser(), "admin@example.org").status_code == 302
    at("2026-09-25T20:15")
    assert post_login(client, "rtn@example.org").status_code == 302
    with worker.app_context():
        assert not any("rtn" in key or "127." in key for key in db.session.scalars(select(RateCounter.key)))
        db.session.remove()
        db.engine.dispose()


def fail(client, name, times):
    return [post_login(client, f"{name}@example.org", "wrong").status_code for _ in range(times)]


@pytest.mark.slow
def test_a_browser_that_has_logged_in_keeps_an_allowance_that_strangers_cannot_use_up(app, browser):
    phone, stranger = browser(), browser()
    for client, name in ((phone, "rtn"), (phone, "arbiter"), (stranger, "admin")):
        client.log_in(name)
        client.submit("/account/", form="form[action='/logout']")
    assert fail(stranger, "rtn", 11)[-1] == 429
    assert [fail(stranger, f"nobody{n}", 1) for n in range(41)][-1] == [429]
    assert fail(phone, "rtn", 9) == [200] * 9
    assert post_login(phone, "RTN@example.org").status_code == 302
    phone.submit("/account/", form="form[action='/logout']")
    assert fail(phone, "rtn", 2) == [200, 429]


def test_the_mark_of_a_known_browser_holds_for_its_own_address_only(browser):
    def mark(name):
        cookies = post_login(browser(), f"{name}@example.org").headers.getlist("Set-Cookie")
        (cookie,) = (one for one in cookies if one.startswith("known-"))
        assert all(part in cookie for part in ("HttpOnly", "Path=/login", "SameSite=Lax"))
        return cookie.partition(";")[0].split("=")

    (key, value), (_key, other), client = mark("rtn"), mark("admin"), browser()
    fail(client, "rtn", 10)
    for tried, status in ((other, 429), (value[:-3], 429), (value, 302)):
        client.set_cookie(key, tried, path="/login")
        assert post_login(client, "rtn@example.org").status_code == status


def test_a_reset_link_lets_a_new_browser_past_an_address_that_is_closed(app, browser):
    client = browser()
    assert fail(client, "rtn", 11)[-1] == 429
    client.submit("/reset", {"email": "rtn@example.org"})
    client.submit(link_for(app, "rtn"), {"password": NEW, "password_confirm": NEW})
    assert post_login(client, "rtn@example.org", NEW).status_code == 302


def test_logins_that_succeed_are_not_counted(app, browser):
    assert post_login(browser(), "rtn@example.org").status_code == 302
    with app.app_context():
        assert db.session.scalars(select(RateCounter)).all() == []


def test_a_login_that_succeeds_leaves_earlier_failures_as_they_were(browser):
    assert fail(browser(), "rtn", 9) == [200] * 9
    assert post_login(browser(), "rtn@example.org").status_code == 302
    assert fail(browser(), "rtn", 2) == [200, 429]


def test_while_a_wrong_password_cannot_be_counted_the_right_one_gets_the_same_answer(browser):
    client = browser()
    with no_room_for_new_rows():
        answers = [post_login(client, "rtn@example.org", password) for password in ("wrong", PASSWORD)]
    assert ([answer.status_code for answer in answers], logged_in(client)) == ([503, 503], False)
    assert post_login(client, "rtn@example.org").status_code == 302


def test_fifty_failures_close_a_network(browser):
    client = browser()
    statuses = [post_login(client, f"nobody{n}", source=f"2001:db8::{n}").status_code for n in range(51)]
    assert statuses == [200] * 50 + [429]
    assert post_login(client, "rtn@example.org", source="2001:db8:1::1").status_code == 302


def test_reset_requests_cannot_flood_a_mailbox(app, browser):
    statuses = [browser().submit("/reset", {"email": "rtn@example.org"}).status_code for _ in range(4)]
    assert (statuses, len(mails_to(app, "rtn"))) == ([200, 200, 200, 429], 3)


def test_only_the_routes_in_use_are_declared(app):
    rules = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("security.")}
    assert rules == {"/login", "/logout", "/reset", "/reset/<token>", "/account/password"}
