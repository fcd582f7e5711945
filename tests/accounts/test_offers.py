"""Roles that must be accepted, and the link between an account and its member."""

import json
import re

import pytest
from sqlalchemy import select

from interclub.accounts.operations import accounts
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import Role, RoleOffer
from interclub.league.members.operations.clubs import add_club
from interclub.people.models.people import Person
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.queries.subjects import likely_matches, subject_of
from tests.support.league import ASTER, PASSWORD, actor, user
from tests.support.mails import link_for, mails_to
from tests.support.pages import form_values, is_in, soup, text_of

WELCOME = {"name": "Zoë Müller", "password": PASSWORD, "again": PASSWORD}
CAPTAIN = (Role.CAPTAIN, ASTER)
MEMBER = "10103"


def offer(browser, name, **values):
    return browser("aster-club").submit("/users/invite", {"email": f"{name}@example.org", **values})


def roles(app, name):
    with app.app_context():
        return actor(name).grants


def offers(app):
    with app.app_context():
        return db.session.scalars(select(RoleOffer.email)).all()


@pytest.mark.parametrize("name", ["admin", "birch-captain", "arbiter"])
def test_a_manager_sees_the_same_whether_or_not_the_address_has_an_account(app, browser, name):
    def seen(address):
        pages = [offer(browser, address), *(manager.get(url) for url in ("/users/", f"/manage/clubs/{ASTER}"))]
        manager.submit("/users/", form="#offers form[action$=withdraw]")
        texts = [text_of(soup(page).main).partition("History")[0] for page in pages]
        return [re.sub(rf"\b{address}@", "@", text) for text in texts]

    with app.app_context():
        accounts.edit_user(SYSTEM, user(name).id, email=f"{name}@example.org", name="Secret Name", phone="", member="")
        accounts.set_active(SYSTEM, user("arbiter").id, active=False)
    manager = browser("aster-club")
    assert seen(name) == seen("nobody")
    assert "Secret" not in manager.get(f"/manage/clubs/{ASTER}").text
    assert (offers(app), mails_to(app, "nobody")) == ([], [])


def test_a_role_counts_once_accepted_and_losing_it_ends_nothing_else(app, browser):
    admin, manager = browser("admin"), browser("aster-club")
    offer(browser, "admin")
    with app.app_context():
        page = f"/users/{user('admin').id}"
    assert (CAPTAIN in roles(app, "admin"), manager.get(page).status_code) == (False, 403)
    assert "The role is yours" in text_of(admin.submit("/account/", form=".offer form"))
    assert (admin.get("/users/").status_code, admin.get("/me/", follow_redirects=True).status_code) == (200, 200)
    manager.submit(page, form="#roles li form")
    assert (is_in(admin), admin.get("/outbox/").status_code, admin.get("/me/").status_code) == (True, 200, 403)
    assert offers(app) == []


@pytest.mark.parametrize("holder", [None, "aster-club"])
def test_the_link_alone_neither_accepts_for_an_account_nor_sets_its_password(app, browser, holder):
    offer(browser, "rtn")
    client, link = browser(holder), link_for(app, "rtn")
    page = client.page(link)
    assert "Log in with that address" in text_of(page)
    token = page.select_one("main [name=csrf_token]")["value"]
    assert client.post(link, data=WELCOME | {"csrf_token": token}).status_code == 403
    assert CAPTAIN not in roles(app, "rtn")
    browser("rtn").submit(link)
    assert CAPTAIN in roles(app, "rtn")


def test_declining_does_not_tell_the_club_who_declined(app, browser):
    offer(browser, "rtn")
    link = link_for(app, "rtn")
    browser("rtn").submit("/account/", form=".offer form[action$=decline]")
    history = text_of(browser("aster-club").page(f"/manage/clubs/{ASTER}"))
    assert ("Invitation declined" in history, "rtn@" in history) == (True, False)
    assert (offers(app), browser("rtn").get(link).status_code) == ([], 404)


def test_an_expired_offer_can_be_sent_again_by_its_own_club_only(app, browser, at):
    offer(browser, "rtn")
    at("2026-10-10T12:00")
    assert browser("rtn").page("/account/").select(".offer") == []
    page = browser("aster-club").page("/users/")
    assert "Link expired" in text_of(page)
    assert browser("birch-club").page("/users/").select("#offers") == []
    browser("aster-club").submit("/users/", form="#offers form")
    assert len(browser("rtn").page("/account/").select(".offer")) == 1


def test_a_disabled_account_is_told_why_it_cannot_accept(app, browser):
    with app.app_context():
        accounts.set_active(SYSTEM, user("arbiter").id, active=False)
    offer(browser, "arbiter")
    assert "Your account is disabled" in text_of(browser().page(link_for(app, "arbiter")))


def test_the_only_manager_is_offered_no_button_that_locks_the_club_out(app, browser):
    with app.app_context():
        url = f"/users/{user('aster-club').id}"
    page = browser("aster-club").page(url)
    assert (page.select("#access form, #roles li form"), "only manager" in text_of(page)) == ([], True)


@pytest.mark.parametrize("by", ["aster-club", "rtn"])
def test_an_invitation_links_the_account_so_that_export_and_erasure_find_it(app, browser, by):
    form = browser(by).page(f"/users/invite?club={ASTER}")
    assert form.select_one(f'#members [value="{MEMBER}"]')
    browser(by).submit("/users/invite", {"email": "zoe@example.org", "club": ASTER, "member": MEMBER})
    browser().submit(link_for(app, "zoe"), WELCOME)
    with app.app_context():
        assert [one["email"] for one in json.loads(exporting.export(SYSTEM, MEMBER))["accounts"]] == ["zoe@example.org"]
        account = user("zoe")
        erasing.erase(SYSTEM, MEMBER)
        assert (account.active, "zoe" in account.email) == (False, False)


def test_a_club_links_only_its_own_members(app, browser):
    assert "not of your club" in text_of(offer(browser, "zoe", member="10203"))
    assert offers(app) == []


def test_an_open_offer_is_exported_without_its_link_and_erased(app, browser):
    offer(browser, "zoe", member=MEMBER)
    token = link_for(app, "zoe").rpartition("/")[2]
    with app.app_context():
        exported = exporting.export(SYSTEM, MEMBER).decode()
        erasing.erase(SYSTEM, MEMBER)
    assert ("zoe@example.org" in exported, token in exported) == (True, False)
    assert (offers(app), mails_to(app, "zoe")) == ([], [])


@pytest.mark.parametrize(
    ("email", "name", "likely"),
    [
        ("z", "Zoe Van Mueller", True),
        ("z", "vanmüller zoë", True),
        ("z", "Z. Van Müller", True),
        ("zoe.vanmuller82", "", True),
        ("vanmuller", "", True),
        ("z", "Bert Van Müller", False),
        ("zoe", "Zoë Maes", False),
    ],
)
def test_an_account_is_a_likely_match_by_its_name_or_address(league, email, name, likely):
    person = db.session.get(Person, MEMBER)
    person.first_name, person.last_name = "Zoë", "Van Müller"
    db.session.commit()
    account = accounts.add_user(SYSTEM, f"{email}@example.org", *CAPTAIN, name=name)
    for key in (MEMBER, account.email):
        found = [(one.account, one.person) for one in likely_matches(subject_of(SYSTEM, key))]
        assert found == [(account, person)] * likely


@pytest.mark.parametrize("page", [MEMBER, f"{MEMBER}/erase", "zoe@example.org", "zoe@example.org/erase"])
def test_a_likely_match_is_linked_from_the_export_and_the_erasure_page(app, browser, page):
    with app.app_context():
        accounts.add_user(SYSTEM, "zoe@example.org", *CAPTAIN, name=db.session.get(Person, MEMBER).name)
    after = soup(browser("admin").submit(f"/admin/people/{page}", form="#matches form"))
    assert (after.select("#matches"), "zoe@example.org" in text_of(after), MEMBER in text_of(after)) == ([], True, True)


def test_the_link_that_invites_a_manager_opens_with_that_role(app, browser):
    with app.app_context():
        add_club(SYSTEM, "2026-27", 105, "Elm")
    rtn = browser("rtn")
    link = rtn.page("/members/").find("a", string="Invite a manager")
    assert form_values(rtn.page(link["href"]).select_one("main form"))["role"] == Role.CLUB
    assert rtn.get("/users/invite?role=king").status_code == 200
