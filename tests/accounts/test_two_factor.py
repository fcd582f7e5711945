import time

import pyotp
import pytest
from click.testing import CliRunner
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from interclub.accounts import queries
from interclub.accounts.operations import accounts, two_factor
from interclub.accounts.queries.invitations import first_admin_link, invitation_link
from interclub.accounts.queries.two_factor import TwoFactorSetup, ticket_for
from interclub.cli import users
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail, changes_to
from interclub.core.users import SecondFactor
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.queries.subjects import find
from tests.support.apps import at_once, change_settings, no_room_for_new_rows
from tests.support.league import PASSWORD, actor, user
from tests.support.mails import link_for
from tests.support.pages import is_in, soup, text_of

OFFER = TwoFactorSetup("JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP", ["abcdefghijklmnop", "qrstuvwxyz234567"])
NEW = "another long password"


def code(steps=0, secret=OFFER.secret):
    return pyotp.TOTP(secret).generate_otp(int(time.time()) // 30 + steps)


def switch_on(name="rtn"):
    return ticket_for(two_factor.switch_on(actor(name), PASSWORD, OFFER, code(-1)))


def refused(ticket, attempt):
    with pytest.raises(UserError) as error:
        two_factor.admit(ticket, attempt)
    return str(error.value)


def actions(name="rtn"):
    return [entry.action for entry in changes_to(queries.account_subject(user(name)))]


def test_switching_takes_the_password_and_switching_on_a_code_too(league):
    for password, attempt, cause in (("wrong", code(), "password"), (PASSWORD, "é" * 6, "code is wrong")):
        with pytest.raises(UserError, match=cause):
            two_factor.switch_on(actor("rtn"), password, OFFER, attempt)
    switch_on()
    with pytest.raises(UserError, match="password"):
        two_factor.switch_off(actor("rtn"), "x" * 5000)
    two_factor.switch_off(actor("rtn"), PASSWORD)
    assert (user("rtn").second_factor, actions()) == (None, [two_factor.OFF, two_factor.ON])


def test_a_code_works_once_and_only_around_its_time(league):
    ticket = switch_on()
    assert all("wrong" in refused(ticket, attempt) for attempt in (code(-1), code(2)))
    for attempt in (code(), "ABCD efgh-ijk1 mn0p"):
        outcomes = at_once(league, *[lambda attempt=attempt: two_factor.admit(ticket, attempt)] * 2)
        assert outcomes.count(None) == 1
    assert len(user("rtn").second_factor.recovery) == 1


def test_while_a_wrong_code_cannot_be_counted_the_right_one_fails_too(league):
    ticket = switch_on()
    for attempt in ("no", code()):
        with no_room_for_new_rows(), pytest.raises(OperationalError):
            two_factor.admit(ticket, attempt)
    assert two_factor.admit(ticket, code()) == user("rtn")
    assert actions() == [two_factor.ON]


def test_wrong_codes_are_limited_by_the_quarter_and_by_the_day_whatever_the_password(league, at):
    ticket = switch_on()
    at_once(league, *[lambda: two_factor.admit(ticket, "no")] * 7)
    assert actions().count(two_factor.REFUSED) == 5
    assert "Too many" in refused(ticket, code())
    for minute in ("15", "30", "45"):
        at(f"2026-09-25T20:{minute}")
        assert all("wrong, or" in refused(ticket_for(user("rtn")), "no") for _ in range(5))
    accounts.add_user(SYSTEM, "rtn@example.org", "rtn", password=NEW)
    at("2026-09-26T19:59")
    assert "Too many" in refused(ticket_for(user("rtn")), code())
    at("2026-09-26T20:00")
    assert two_factor.admit(ticket_for(user("rtn")), code()) == user("rtn")


def test_the_first_step_lapses_after_ten_minutes_or_when_logins_end(league, at):
    ticket = switch_on()
    at("2026-09-25T20:11")
    assert "start again" in refused(ticket, code())
    ticket = ticket_for(user("rtn"))
    accounts.add_user(SYSTEM, "rtn@example.org", "rtn", password=NEW)
    assert "start again" in refused(ticket, code())


def test_only_another_administrator_or_the_command_line_resets(league, monkeypatch):
    switch_on("admin"), switch_on("aster-captain")
    with pytest.raises(ForbiddenError):
        two_factor.reset(actor("rtn"), user("aster-captain").id)
    with pytest.raises(UserError, match="your own"):
        two_factor.reset(actor("admin"), user("admin").id)
    key = user("admin").fs_uniquifier
    monkeypatch.setattr(users, "database", league.app_context)
    assert CliRunner().invoke(users.user, ["reset-two-factor", "Admin@example.org"]).exit_code == 0
    db.session.expire_all()
    assert (user("admin").second_factor, actions("admin")[0]) == (None, two_factor.RESET)
    assert user("admin").fs_uniquifier != key


def test_the_secrets_are_in_no_log_mail_or_export_and_go_with_erasure(league):
    switch_on()
    account = user("rtn")
    hashes, (subject,) = account.second_factor.recovery, find(SYSTEM, "rtn@example.org")
    log = [(entry.before, entry.after, entry.personal) for entry in changes_to(queries.account_subject(account))]
    texts = f"{log} {db.session.scalars(select(Mail.body)).all()} {exporting.export(SYSTEM, subject.key)}"
    assert not any(secret in texts for secret in (OFFER.secret, *OFFER.recovery_codes, *hashes))
    assert not set(hashes) & set(OFFER.recovery_codes)
    erasing.erase(SYSTEM, subject.key)
    assert account.second_factor is None


def test_a_role_that_needs_it_sets_it_up_first_and_older_logins_end(app, browser):
    change_settings(app, two_factor_roles=("treasurer",))
    phone, client = browser(), browser("treasurer")
    phone.log_in("treasurer")
    assert {client.get("/").location, client.post("/account/").location} == {"/account/two-factor"}
    assert is_in(browser("rtn"))
    page = client.page("/account/two-factor")
    key = page.select_one("#key").text
    assert client.page("/account/two-factor").select_one("#key").text == key
    values = {"password": PASSWORD, "code": code(secret=key.replace(" ", ""))}
    client.submit("/account/two-factor", values, form="#switch", page=page)
    assert (is_in(client), is_in(phone)) == (True, False)
    phone.submit("/login?next=/account/", {"email": "treasurer@example.org", "password": PASSWORD})
    assert not is_in(phone)
    assert phone.submit("/login/code", {"code": page.select_one("#recovery li").text}).request.path == "/account/"
    phone.delete_cookie("session")
    assert is_in(phone)
    client.submit("/account/two-factor/off", {"password": PASSWORD})
    assert phone.get("/account/").location == "/account/two-factor"


def test_with_a_mail_server_a_role_that_needs_it_sets_it_up_from_a_mailed_link(app, browser):
    change_settings(app, two_factor_roles=("rtn",), mail_server="localhost")
    client = browser("rtn")
    assert client.page("/account/two-factor").select_one("#key") is None
    assert "on its way" in text_of(client.submit("/account/two-factor", form="#link"))
    link = link_for(app, "rtn")
    elsewhere = browser()
    page = soup(elsewhere.submit(elsewhere.get(link).location, {"email": "rtn@example.org", "password": PASSWORD}))
    values = {"password": PASSWORD, "code": code(secret=page.select_one("#key").text.replace(" ", ""))}
    elsewhere.submit(link, values, form="#switch", page=page)
    assert (is_in(elsewhere), is_in(client)) == (True, False)
    assert "Link to set up" in text_of(elsewhere.page("/account/"))
    assert browser("arbiter").page("/account/two-factor").select_one("#key")


def test_the_mailed_link_is_for_one_account_and_one_hour(league, at):
    change_settings(league, two_factor_roles=("rtn", "admin"), mail_server="localhost")

    def token(name):
        two_factor.send_link(actor(name))
        return link_for(league, name).partition("token=")[2]

    old = token("rtn")
    at("2026-09-25T21:01")
    for wrong in ("", "forged", old, token("admin")):
        with pytest.raises(UserError, match="link"):
            two_factor.switch_on(actor("rtn"), PASSWORD, OFFER, code(), wrong)
    assert two_factor.switch_on(actor("rtn"), PASSWORD, OFFER, code(), token("rtn")).second_factor


def test_an_invitation_and_a_reset_link_lead_a_role_that_needs_it_only_to_the_set_up(app, browser):
    change_settings(app, two_factor_roles=("rtn",))
    with app.app_context():
        invitation = invitation_link(accounts.add_user(SYSTEM, "new@example.org", "rtn"))
    welcomed = browser().submit(invitation, {"name": "N", "password": NEW, "again": NEW})
    client = browser()
    client.submit("/reset", {"email": "rtn@example.org"})
    client.submit(link_for(app, "rtn"), {"password": NEW, "password_confirm": NEW})
    assert {welcomed.request.path, client.log_in("rtn", NEW).request.path} == {"/account/two-factor"}


def test_a_role_that_is_given_to_an_open_login_needs_it_at_once(app, browser):
    change_settings(app, two_factor_roles=("rtn",))
    client = browser("arbiter")
    assert is_in(client)
    with app.app_context():
        accounts.add_user(SYSTEM, "arbiter@example.org", "rtn")
    assert client.get("/start").location == "/account/two-factor"
    assert client.get("/api/v1/seasons").json == browser().get("/api/v1/seasons").json


def test_neither_a_reset_link_nor_a_setup_link_stands_in_for_the_code(app, browser):
    with app.app_context():
        switch_on()
        with writing(SYSTEM) as write:
            user("admin").active = False
            write.housekeeping()
        setup = first_admin_link()
    client = browser()
    client.submit("/reset", {"email": "rtn@example.org"})
    client.submit(link_for(app, "rtn"), {"password": NEW, "password_confirm": NEW})
    assert not is_in(client)
    assert client.log_in("rtn", NEW).request.path == "/login/code"
    assert (is_in(client), client.get_cookie("remember_token")) == (False, None)
    values = {"email": "rtn@example.org", "name": "R", "password": NEW, "again": NEW}
    assert client.submit(setup, values).request.path == "/login/code"
    assert "code is wrong" in text_of(client.submit("/login/code", {"code": "no"}))
    assert not is_in(client)
    client.submit("/login/code", {"code": code()})
    assert is_in(client)


def test_an_administrator_resets_it_from_the_account_page(app, browser):
    with app.app_context():
        user("rtn").second_factor = SecondFactor(OFFER.secret, 0, ())
        db.session.commit()
        address = f"/users/{user('rtn').id}"
    phone = browser("rtn")
    assert "Two-factor login reset" in text_of(browser("admin").submit(address, form="#two-factor form"))
    assert not is_in(phone)


@pytest.mark.slow
@pytest.mark.parametrize("address", ["/account/two-factor", "/account/two-factor/off"])
def test_switching_on_or_off_may_fail_ten_times(app, browser, address):
    app.config["WTF_CSRF_ENABLED"] = False
    if address.endswith("off"):
        with app.app_context():
            switch_on()
    client = browser("rtn")
    assert [client.post(address, data={"password": "wrong"}).status_code for _ in range(11)] == [200] * 10 + [429]
