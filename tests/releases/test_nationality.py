"""A Belgian whose nationality 0.1.0 stored as a word is no foreigner."""

import sqlite3
from contextlib import closing

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.database.schema import migrate
from interclub.events.models import EventRow, PlayerRow
from interclub.people.models.people import Member, Person
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place

WORDS = {
    "10101": ("Belgique", "BEL"),
    "10102": ("BELGIË / la Belgique (BE)", "BEL"),
    "10103": ("Pays-Bas", "Pays-Bas"),
    "10104": ("DE", "DE"),
    "10105": ("?", ""),
}


def test_belgian_words_become_the_code_except_in_a_finished_event(league, tmp_path):
    file = unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite")
    with closing(sqlite3.connect(file)) as kept, kept:
        for person, (word, _code) in WORDS.items():
            kept.execute("UPDATE person SET nationality = ? WHERE id = ?", (word, person))
            kept.execute("UPDATE member SET nationality = ? WHERE id = ?", (word, person))
        kept.execute("UPDATE event_player SET nationality = 'Belge'")
    put_in_place(file)
    migrate()
    for table in (Person, Member):
        found = db.session.execute(select(table.id, table.nationality).where(table.id.in_(WORDS)))
        assert set(map(tuple, found)) == {(person, code) for person, (_word, code) in WORDS.items()}
    entered = db.session.execute(select(EventRow.finished_at, PlayerRow.nationality).join(PlayerRow))
    assert {(bool(finished), code) for finished, code in entered} == {(True, "Belge"), (False, "BEL")}
