"""Rows that are encoded before the lock are stored as the session would store them."""

from datetime import date

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.database.bulk import Batch
from interclub.core.models import changes_to
from interclub.core.write import AuditBatch, writing
from interclub.people.models.people import Person


def test_each_audit_entry_of_a_batch_gets_its_own_personal_values(league):
    batch = AuditBatch([(f"thing:{one}", {"was": one}, {"is": f"é%s{one}"}, one != 2) for one in range(1, 5)])
    with writing(SYSTEM) as write:
        write.audit("thing:0", "named", after={"is": "first"}, personal=True)
        write.audit_each("named", batch)
    for number in range(1, 5):
        [entry] = changes_to(f"thing:{number}")
        values = entry if number == 2 else entry.personal
        assert (values.before, values.after, entry.at) == ({"was": number}, {"is": f"é%s{number}"}, write.now)
        assert entry.personal is None if number == 2 else entry.after == {}


def test_an_update_reaches_a_row_that_is_loaded(league):
    with writing(SYSTEM):
        person = db.session.get(Person, "10101")
        Batch(Person, [{"id": "10101", "birth_date": date(1990, 2, 3)}]).update()
        assert person.birth_date == date(1990, 2, 3)
