"""A restore brings back no name that was erased or shortened since the backup."""

import pytest
from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import db
from interclub.core.users import User
from interclub.events.models import PlayerRow
from interclub.league.members.operations import players
from interclub.league.members.operations.players import Particulars
from interclub.league.season_folder.operations.seasons import verify
from interclub.people.models.people import ERASED, Person, erased_ids
from interclub.site import backups
from interclub.site.privacy.operations.erasing import erase
from interclub.site.privacy.operations.initials import set_initials
from interclub.site.privacy.queries.subjects import has_asked, subject_of
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.league import ASTER, user

pytestmark = pytest.mark.usefixtures("league")


def restore(path):
    db.session.remove()
    return backups.restore(path, force=True).carried


def test_members_accounts_and_guests_stay_erased_or_shortened(tmp_path):
    stored(new_event(3, system="swiss", rounds=3))
    first, second, third = (f"event-guest:{one}" for one in db.session.scalars(select(PlayerRow.id)))
    account = f"account:{user('treasurer').id}"
    back_up(path := tmp_path / "old.sqlite")
    players.add_player(SYSTEM, "2026-27", 77, ASTER, Particulars("Late", "Bo", 1500))
    for key in ("10101", "77", account, first):
        erase(SYSTEM, key)
    for key in ("10102", second):
        set_initials(SYSTEM, key, wanted=True)

    assert restore(path) == ["10101", "77", account, first, "10102", second]
    assert (erased_ids(), verify()) == ({"10101", "77"}, [])
    assert [subject_of(SYSTEM, key).is_erased for key in (account, first, second)] == [True, True, False]
    assert {one.last_name for one in subject_of(SYSTEM, "10101").memberships()} == {ERASED}
    assert [has_asked(subject_of(SYSTEM, key)) for key in ("10102", second, third)] == [True, True, False]


def test_a_backup_that_has_the_erasure_is_restored_as_it_is(tmp_path):
    erase(SYSTEM, "10101")
    back_up(path := tmp_path / "old.sqlite")
    players.add_player(SYSTEM, "2026-27", 77, ASTER, Particulars("Late", "Bo", 1500))
    set_initials(SYSTEM, "77", wanted=True)
    assert (restore(path), erased_ids()) == ([], {"10101"})
    assert db.session.get(Person, "77") is None


def test_an_account_that_the_backup_links_to_the_wrong_member_is_erased_alone(tmp_path):
    number = user("treasurer").id
    db.session.get_one(User, number).person_id = "10103"
    db.session.commit()
    back_up(path := tmp_path / "old.sqlite")
    db.session.get_one(User, number).person_id = None
    db.session.commit()
    erase(SYSTEM, f"account:{number}")
    assert (restore(path), erased_ids(), db.session.get_one(User, number).name) == (
        [f"account:{number}"],
        set(),
        ERASED,
    )
