"""Getting in through a mailed link."""

import re

import pyotp
import pytest

from interclub.accounts.operations import login_links, profiles
from interclub.core import outbox, smtp
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import SecondFactor
from interclub.core.write import writing
from tests.support.apps import at_once
from tests.support.league import match_of, user
from tests.support.mails import link_for, mails_to
from tests.support.pages import is_in, text_of


@pytest.fixture
def ask(app, browser, at):
    """Gives the link. It is Sunday night."""
    at("2026-09-27T23:50")

    def login_link(name="cedar-captain", page="/reset"):
        browser().submit(page, {"email": f"{name}@example.org"})
        return re.search(r"http\S+/login/link/\S+", mails_to(app, name)[-1].body).group()

    return login_link


def card_of(app, team):
    with app.app_context():
        return f"/matches/{match_of(team).id}/home/card"


def test_it_leads_straight_to_the_card_that_is_due(app, browser, ask):
    assert browser().submit(ask()).request.path == card_of(app, "Cedar 1")


@pytest.mark.slow
def test_with_several_cards_it_leads_to_that_of_the_captains_own_team_or_else_to_the_list(app, browser, ask):
    assert browser().submit(ask("aster-captain")).request.path == "/me/"
    with app.app_context():
        match_of("Aster 3").home.captain_id = user("aster-captain").id
        db.session.commit()
    assert browser().submit(ask("aster-captain")).request.path == card_of(app, "Aster 3")


@pytest.mark.slow
def test_it_leads_to_the_page_that_asked_for_a_login_but_never_to_another_site(app, browser, ask):
    card = card_of(app, "Aster 2")
    forgotten = browser().page(card).find("a", string="Forgot your password?")["href"]
    assert browser().submit(ask("aster-captain", forgotten)).request.path == card
    assert browser().submit(ask("treasurer") + "?next=//example.com/").request.host == "localhost"


def test_opening_it_uses_nothing_up_and_pressing_its_button_voids_every_link(app, browser, ask):
    earlier, link, scanner, captain = ask(), ask(), browser(), browser()
    page = scanner.page(link)
    assert not is_in(scanner)
    captain.submit(link)
    assert is_in(captain)
    assert [scanner.get(one).status_code for one in (earlier, link)] == [410, 410]
    assert "This link has been used" in text_of(scanner.submit(link, page=page))
    assert not is_in(scanner)
    assert captain.get(link_for(app, "cedar-captain")).status_code == 200


@pytest.mark.slow
def test_of_two_who_come_together_one_gets_in(app, ask):
    token = ask().rpartition("/")[2]
    outcomes = at_once(app, *[lambda: login_links.use(token) and None] * 2)
    assert sorted(map(bool, outcomes)) == [False, True]


@pytest.mark.parametrize(("time", "status"), [("2026-09-28T00:05", 200), ("2026-09-28T00:06", 410)])
def test_it_lasts_a_quarter_of_an_hour(browser, ask, at, time, status):
    link = ask()
    at(time)
    assert browser().get(link).status_code == status


@pytest.mark.parametrize(
    "change",
    [profiles.end_sessions, lambda one: setattr(one, "active", False), lambda one: setattr(one, "email", "a@b.org")],
)
def test_it_ends_with_the_logins_the_account_or_the_address(app, browser, ask, change):
    link = ask()
    with app.app_context():
        change(user("cedar-captain"))
        db.session.commit()
    assert browser().get(link).status_code == 410


def test_the_code_is_still_asked_for(app, browser, ask):
    secret, captain = pyotp.random_base32(), browser("aster-captain")
    with app.app_context():
        user("cedar-captain").second_factor = SecondFactor(secret, 0, ())
        db.session.commit()
    assert captain.submit(ask()).request.path == "/login/code"
    assert not is_in(captain)
    assert captain.submit("/login/code", {"code": pyotp.TOTP(secret).now()}).request.path == card_of(app, "Cedar 1")


@pytest.mark.slow
def test_asking_reveals_no_account_and_is_limited_also_on_the_way_to_a_page(app, browser):
    def answers(name):
        sent = [browser().submit("/reset?next=/me/", {"email": f"{name}@example.org"}) for _ in range(4)]
        return [(answer.status_code, text_of(answer).replace(name, "")) for answer in sent]

    known = answers("cedar-captain")
    assert known == answers("nobody-at-all")
    assert ([status for status, _ in known], len(mails_to(app, "cedar-captain"))) == ([200, 200, 200, 429], 3)


def test_its_mail_goes_ahead_of_the_queue(app, ask, monkeypatch):
    sent = []
    monkeypatch.setattr(outbox, "has_server", lambda: True)
    monkeypatch.setattr(smtp, "send", lambda _settings, recipient, *_mail: sent.append(recipient))
    with app.app_context(), writing(SYSTEM) as write:
        write.queue("earlier@example.org", "Card entered", "")
        write.housekeeping()
    ask()
    with app.app_context():
        outbox.deliver_due()
    assert (sent[0], sent[-1]) == ("cedar-captain@example.org", "earlier@example.org")
