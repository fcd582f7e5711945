import pytest

from interclub.accounts.operations import accounts
from interclub.accounts.queries.invitations import first_admin_link
from interclub.core.actor import SYSTEM
from interclub.core.users import Role
from tests.support.league import ASTER, BIRCH, PASSWORD, actor, match_of, user
from tests.support.mails import link_for, mails_to
from tests.support.pages import soup, text_of

WELCOME = {"name": "Zoë Müller", "phone": "+32 470 12 34 56", "password": PASSWORD + "é", "again": PASSWORD + "é"}


def id_of(app, name):
    with app.app_context():
        return user(name).id


def listed(client, query=""):
    return [link.text.split("@")[0] for link in client.page(f"/users/{query}").select("main .list a")]


@pytest.fixture(params=["aster-club", "rtn"])
def invitation(app, browser, request):
    """A club offers the role; the RTN makes the account at once."""
    browser(request.param).submit("/users/invite", {"email": "Zoe@Example.org", "club": ASTER})
    return link_for(app, "zoe")


def test_an_invitation_makes_an_account_once(app, browser, invitation):
    client = browser()
    client.submit(invitation, WELCOME)
    assert "Captain of Aster" in text_of(client.page("/account/"))
    assert browser().get(invitation).status_code == 404
    other = browser()
    other.log_in("zoe", WELCOME["password"])
    assert other.page("/account/").select_one("#phone")["value"] == WELCOME["phone"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"password": "too short", "again": "too short"}, "10 to 128 characters"),
        ({"again": "something else"}, "differ"),
        ({"phone": "call me"}, "not a phone number"),
    ],
)
def test_a_refused_welcome_keeps_what_was_typed_and_the_link(app, browser, invitation, values, message):
    response = browser().submit(invitation, WELCOME | values)
    assert message in text_of(response)
    assert soup(response).select_one("#name")["value"] == "Zoë Müller"
    assert browser().page(invitation).select_one("#name")["value"] == ""


@pytest.mark.parametrize(("time", "status"), [("2026-10-09T19:59", 200), ("2026-10-09T20:01", 404)])
def test_an_invitation_lasts_fourteen_days(browser, invitation, at, time, status):
    at(time)
    assert browser().get(invitation).status_code == status


@pytest.mark.parametrize("invitation", ["rtn"], indirect=True)
def test_inviting_again_voids_the_earlier_link(app, browser, invitation):
    browser("aster-club").submit(f"/users/{id_of(app, 'zoe')}", form="#invitation form")
    assert [browser().get(link).status_code for link in (invitation, link_for(app, "zoe"))] == [404, 200]


@pytest.mark.parametrize("invitation", ["rtn"], indirect=True)
def test_an_invitation_is_no_other_kind_of_link(browser, invitation):
    assert browser().get(invitation.replace("/invitation/I", "/invitation/J")).status_code == 404
    assert browser().get(invitation.replace("/invitation/", "/reset/")).location == "/reset"


def test_the_first_administrator_link_works_only_while_there_is_none(empty_app):
    with empty_app.app_context():
        link = first_admin_link()
    client, late = empty_app.test_client(), empty_app.test_client()
    assert client.get("/setup/guess").status_code == 404
    opened = late.page(link)
    assert client.submit(link, WELCOME | {"email": "zoe@example.org"}).request.path == "/guide/league"
    assert late.submit(link, WELCOME | {"email": "late@example.org"}, page=opened).status_code == 404
    with empty_app.app_context():
        assert first_admin_link() is None


def test_each_manager_lists_the_accounts_whose_roles_they_manage(browser):
    assert listed(browser("aster-club")) == ["aster-captain", "aster-club"]
    assert (len(listed(browser("rtn"))), len(listed(browser("admin")))) == (8, 14)


@pytest.mark.parametrize(("text", "found"), [("BIRCH captain", ["birch-captain"]), ("%", []), ("rtn", ["rtn"])])
def test_search_needs_every_word(browser, text, found):
    assert listed(browser("admin"), f"?q={text}") == found


def test_a_page_beyond_the_list_is_not_found(browser):
    assert browser("admin").get(f"/users/?page={10**30}").status_code == 404


@pytest.mark.parametrize("values", [{"role": "admin", "club": ""}, {"role": "rtn"}, {"club": BIRCH}])
def test_a_club_cannot_invite_beyond_itself(app, browser, values):
    assert browser("aster-club").submit("/users/invite", {"email": "zoe@example.org", **values}).status_code == 403
    assert mails_to(app, "zoe") == []


@pytest.mark.parametrize("values", [{"role": "king"}, {"role": ""}, {"club": "x"}, {"club": 10**30}, {"club": ""}])
def test_a_faulty_invitation_is_shown_again(app, browser, values):
    page = soup(browser("admin").submit("/users/invite", {"email": "zoe@example.org", "club": ASTER, **values}))
    assert page.select(".problem, .note.bad")
    assert (page.select_one("#email")["value"], mails_to(app, "zoe")) == ("zoe@example.org", [])


def test_a_change_shows_in_the_history_as_text(app, browser):
    client, url = browser("aster-club"), f"/users/{id_of(app, 'aster-captain')}"
    client.submit(url, {"name": "<b>Ann</b>", "member": "10103"}, form="#details")
    client.submit(url, {"role": "club"}, form="#add-role")
    client.submit(url, form="#roles li form")
    history = text_of(soup(client.submit(url, form="#access form")).select_one("details"))
    for text in ("Name: <b>Ann</b>", "Member number: 10103", "Role: Club manager of Aster", "Account disabled"):
        assert text in history
    with app.app_context():
        assert [grant.role for grant in user("aster-captain").grants] == [Role.CLUB]


def test_a_club_sees_neither_details_nor_history_of_an_account_with_other_roles(app, browser):
    with app.app_context():
        accounts.add_user(SYSTEM, "rtn@example.org", Role.CAPTAIN, ASTER)
    page = browser("aster-club").page(f"/users/{id_of(app, 'rtn')}")
    assert (page.select("#details, #access, details"), len(page.select("#roles li form"))) == ([], 1)


def test_users_change_their_own_details(app, browser):
    browser("arbiter").submit("/account/", {"name": " Ann   Maes "}, form="#details")
    with app.app_context():
        assert user("arbiter").name == "Ann Maes"


def test_a_club_sets_its_contacts(app, browser):
    with app.app_context():
        field, captain = f"team{match_of('Aster 1').home_id}", actor("aster-captain").user_id
    page = soup(browser("aster-club").submit(f"/manage/clubs/{ASTER}", {field: captain}))
    assert page.select_one(f"#{field} [selected]").text == "aster-captain@example.org"
    assert "Aster 1: aster-captain@example.org" in text_of(page)


def test_a_club_page_is_for_that_club_and_the_rtn(browser):
    names = ("aster-club", "rtn", "birch-club", "aster-captain", "admin")
    assert [browser(name).get(f"/manage/clubs/{ASTER}").status_code for name in names] == [200, 200, 403, 403, 403]
    assert browser("aster-club").get("/manage/clubs/").location == f"/manage/clubs/{ASTER}"
    assert len(browser("rtn").page("/manage/clubs/").select("main .list a")) == 4


def test_without_a_server_the_administrator_is_told_and_can_read_the_mail(browser, invitation):
    admin = browser("admin")
    assert "No mail server is set" in text_of(admin.page("/account/"))
    assert "No mail server is set" not in text_of(browser("rtn").page("/account/"))
    url = admin.page("/outbox/?show=unsent").select_one("main .list a")["href"]
    assert invitation in text_of(admin.page(url))
    assert browser("rtn").get(url).status_code == 403
