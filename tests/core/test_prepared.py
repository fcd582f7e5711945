"""What is worked out before the lock is worked out again only if it may be out of date."""

import pytest
from sqlalchemy import delete

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.database.changes import CommitRow
from interclub.core.prepared import Prepared
from interclub.core.users import ClubRow
from interclub.core.write import writing
from interclub.seasons.zones import local_today


def change(how):
    with writing(SYSTEM) as write:
        write.audit("test", "changed")
        how()


@pytest.mark.parametrize(
    ("meanwhile", "runs"), [("another table", 1), ("its table", 2), ("midnight", 2), ("log lost", 2)]
)
def test_it_is_done_again_only_after_a_change_to_what_it_rests_on(league, at, meanwhile, runs):
    change(lambda: None)
    club, done = db.session.get_one(ClubRow, 101), []

    def work():
        done.append(1)
        return club.name, local_today()

    prepared = Prepared(work)
    {
        "another table": lambda: change(lambda: None),
        "its table": lambda: change(lambda: setattr(club, "name", "Other")),
        "midnight": lambda: at("2026-09-26T00:00"),
        "log lost": lambda: change(lambda: db.session.execute(delete(CommitRow))),
    }[meanwhile]()
    with writing(SYSTEM) as write:
        assert (prepared.within(write), len(done)) == ((club.name, local_today()), runs)
