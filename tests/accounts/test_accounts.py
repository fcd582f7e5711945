import pytest
from sqlalchemy import select

from interclub.accounts import queries
from interclub.accounts.operations import accounts
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.core.users import Role
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.league.entries.operations import contacts
from interclub.league.entries.queries.contacts import entry_of, teams_of
from tests.support.league import ASTER, BIRCH, PASSWORD, actor, match_of, user
from tests.support.mails import mails_to

pytestmark = pytest.mark.usefixtures("league")


def edit(by, name, /, **values):
    defaults = {"email": f"{name}@example.org", "name": "", "phone": "", "member": ""}
    accounts.edit_user(actor(by), user(name).id, **defaults | values)


def remove_first_role(by, name):
    accounts.remove_role(actor(by), user(name).id, user(name).grants[0].id)


def disable(by, name):
    accounts.set_active(actor(by), user(name).id, active=False)


@pytest.mark.parametrize(
    ("by", "role", "club"),
    [
        ("admin", Role.RTN, None),
        ("admin", Role.CLUB, BIRCH),
        ("rtn", Role.CLUB, BIRCH),
    ],
)
def test_managers_give_the_roles_that_they_manage(by, role, club):
    accounts.add_user(actor(by), "zoe@example.org", role, club)
    assert actor("zoe").grants == {(role, club)}


@pytest.mark.parametrize(
    ("by", "role", "club"),
    [
        ("rtn", Role.ADMIN, None),
        ("rtn", Role.RTN, None),
        ("aster-club", Role.CAPTAIN, BIRCH),
        ("aster-club", Role.TREASURER, ASTER),
        ("aster-captain", Role.CAPTAIN, ASTER),
        ("treasurer", Role.CAPTAIN, ASTER),
    ],
)
def test_nobody_gives_a_role_that_they_do_not_manage(by, role, club):
    with pytest.raises(ForbiddenError):
        accounts.add_user(actor(by), "zoe@example.org", role, club)
    assert queries.account_at("zoe@example.org") is None


def test_an_existing_account_gets_the_role_once_and_is_told(app):
    for _ in range(2):
        accounts.add_user(actor("admin"), " RTN@example.org ", Role.CAPTAIN, ASTER, name="Another name")
    assert (len(user("rtn").grants), user("rtn").name) == (2, "")
    (mail,) = mails_to(app, "rtn")
    assert "Captain of Aster" in mail.body


@pytest.mark.parametrize("victim", ["rtn", "birch-captain"])
@pytest.mark.parametrize(
    "act",
    [
        disable,
        remove_first_role,
        lambda by, name: edit(by, name, name="Somebody else"),
        lambda by, name: accounts.add_user(actor(by), f"{name}@example.org", Role.CLUB, ASTER, password=PASSWORD),
    ],
)
def test_a_club_cannot_touch_a_captains_account_that_has_other_roles(victim, act):
    accounts.add_user(SYSTEM, f"{victim}@example.org", Role.CAPTAIN, ASTER)
    with pytest.raises(ForbiddenError):
        act("aster-club", victim)


def test_only_the_administrator_changes_an_address():
    with pytest.raises(ForbiddenError):
        edit("aster-club", "aster-captain", email="zoe@example.org")
    with pytest.raises(UserError, match="Another account"):
        edit("admin", "aster-captain", email="rtn@example.org")
    key = user("aster-captain").fs_uniquifier
    edit("admin", "aster-captain", email="zoe@example.org")
    assert user("zoe").fs_uniquifier != key


def test_an_account_without_roles_is_the_administrators_alone():
    remove_first_role("aster-club", "aster-captain")
    with pytest.raises(ForbiddenError):
        disable("aster-club", "aster-captain")
    disable("admin", "aster-captain")
    assert not user("aster-captain").active


@pytest.mark.parametrize("act", [disable, remove_first_role])
def test_the_last_administrator_stays_until_another_can_log_in(act):
    accounts.add_user(SYSTEM, "invited@example.org", Role.ADMIN)
    with pytest.raises(UserError, match="last administrator"):
        act("admin", "admin")
    accounts.add_user(SYSTEM, "rtn@example.org", Role.ADMIN)
    act("admin", "admin")
    assert not actor("admin").has(Role.ADMIN)


@pytest.mark.parametrize("act", [disable, remove_first_role])
def test_a_clubs_only_manager_stays_until_another_can_log_in(act):
    accounts.add_user(SYSTEM, "invited@example.org", Role.CLUB, ASTER)
    with pytest.raises(UserError, match="only manager"):
        act("aster-club", "aster-club")
    accounts.add_role(actor("aster-club"), user("aster-captain").id, Role.CLUB, ASTER)
    act("aster-club", "aster-club")
    assert not actor("aster-club").has(Role.CLUB)


@pytest.mark.parametrize("act", [disable, remove_first_role])
def test_the_rtn_can_remove_a_clubs_only_manager(act):
    act("rtn", "aster-club")
    assert not actor("aster-club").has(Role.CLUB)


@pytest.mark.parametrize(("by", "address"), [("aster-club", "admin"), ("aster-club", "zoe"), ("rtn", "admin")])
def test_no_role_is_put_on_a_stranger_unasked(by, address):
    with pytest.raises(ForbiddenError):
        accounts.add_user(actor(by), f"{address}@example.org", Role.CAPTAIN, ASTER)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"member": "99"}, "no member 99"),
        ({"member": "10203"}, "not of your club"),
        ({"name": "Ann\x1b[2J"}, "control character"),
        ({"name": "x" * 101}, "longer than 100"),
        ({"name": "Ann", "email": "a@example.org\nBcc: b@example.org"}, "not an email address"),
    ],
)
def test_faulty_details_store_nothing(values, message):
    with pytest.raises(UserError, match=message):
        edit("aster-club", "aster-captain", **values)
    assert (user("aster-captain").name, user("aster-captain").person_id) == ("", None)


def test_the_log_itself_holds_no_name_address_or_password():
    accounts.add_user(SYSTEM, "zoe@example.org", Role.CLUB, ASTER, password=PASSWORD, name="zoe", phone="0470 123456")
    entries = db.session.scalars(select(AuditEntry)).all()
    log = str([(entry.subject, entry.before, entry.after) for entry in entries])
    assert not any(text in log for text in ("zoe", "0470", "argon"))
    assert [set(entry.personal.after) for entry in entries if entry.personal] == [{"email", "name", "phone"}]


def test_a_contact_holds_a_role_in_the_club_and_the_team_is_the_clubs():
    match = match_of("Aster 1")
    with pytest.raises(UserError, match="needs a role"):
        contacts.set_contacts(actor("rtn"), ASTER, {match.home_id: user("birch-captain").id})
    with pytest.raises(NotFoundError):
        contacts.set_contacts(actor("aster-club"), ASTER, {match.away_id: user("aster-captain").id})
    with pytest.raises(ForbiddenError):
        contacts.set_contacts(actor("birch-club"), ASTER, {})


@pytest.mark.parametrize("leave", [disable, remove_first_role])
def test_a_captain_who_leaves_is_no_longer_the_contact(leave):
    team = teams_of(entry_of(ASTER))[0]
    contacts.set_contacts(actor("aster-club"), ASTER, {team.id: user("aster-captain").id})
    assert team.captain == user("aster-captain")
    leave("aster-club", "aster-captain")
    assert team.captain is None
