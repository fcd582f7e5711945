"""A link goes through a real mail server with TLS and a login, and is followed as it arrived."""

import re
import socket

import pyotp
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from interclub.core import clock, outbox
from tests.support.apps import change_settings
from tests.support.league import ASTER, PASSWORD
from tests.support.mail_server import LOOPBACK, Mailbox, make_certificate
from tests.support.pages import is_in, soup, text_of

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
NEW = "another long password"


def knows_the_league(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"league", b"secret"), handled=False)


@pytest.fixture(params=["starttls", pytest.param("tls", marks=pytest.mark.slow)])
def delivered_link(request, app, tmp_path, monkeypatch):
    """Sends what is due, which is one mail to that name, and gives its first link that does not just log in."""
    certificate, context = make_certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port = probe.getsockname()[1]
    login = {"mail_username": "league", "mail_password": "secret"}
    change_settings(app, mail_server=LOOPBACK, mail_port=port, mail_use_ssl=request.param == "tls", **login)
    options = {
        "starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
        "tls": {"ssl_context": context, "auth_require_tls": False},
    }[request.param]
    server = Controller(Mailbox(), hostname=LOOPBACK, port=port, authenticator=knows_the_league, **options)

    def deliver(name):
        with app.app_context():
            outbox.deliver_due()
        (message,) = [message for to, message in server.handler.received if to == [f"{name}@example.org"]]
        return re.search(r"http(?!\S*/login/link/)\S+", message.get_content()).group()

    server.start()
    yield deliver
    server.stop()


def test_an_invitation_makes_an_account(browser, delivered_link):
    browser("aster-club").submit("/users/invite", {"email": "zoe@example.org", "club": ASTER})
    link = delivered_link("zoe")
    browser().submit(link, {"name": "Zoë Müller", "password": NEW, "again": NEW})
    phone = browser()
    phone.log_in("zoe", NEW)
    assert "Captain of Aster" in text_of(phone.page("/account/"))
    assert browser().get(link).status_code == 404


@pytest.mark.slow
def test_a_reset_link_changes_the_password(browser, delivered_link):
    browser().submit("/reset?lang=fr", {"email": "arbiter@example.org"})
    browser().submit(delivered_link("arbiter"), {"password": NEW, "password_confirm": NEW})
    old, new = browser(), browser()
    old.log_in("arbiter")
    new.log_in("arbiter", NEW)
    assert (is_in(old), is_in(new)) == (False, True)


def test_a_two_factor_link_sets_up_the_code_that_the_next_login_needs(app, browser, at, delivered_link):
    change_settings(app, two_factor_roles=("treasurer",))
    laptop, phone = browser("treasurer"), browser()
    laptop.submit("/account/two-factor", form="#link")
    page = laptop.page(link := delivered_link("treasurer"))
    codes = pyotp.TOTP(page.select_one("#key").text.replace(" ", ""))
    laptop.submit(link, {"password": PASSWORD, "code": codes.at(clock.now())}, form="#switch", page=page)
    at("2026-09-25T20:05")
    asked = phone.log_in("treasurer")
    assert (asked.request.path, is_in(phone)) == ("/login/code", False)
    phone.submit("/login/code", {"code": codes.at(clock.now())}, page=soup(asked))
    assert is_in(phone)
