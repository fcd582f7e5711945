import pytest

from interclub.cases.forums import forum_of
from interclub.cases.models import CaseRow
from interclub.cases.operations import deciding, filing
from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import Base, db
from interclub.errors import NotFoundError
from interclub.rules.common.cases import DisputeOutcome, SanctionKind
from interclub.site import backups
from interclub.site.privacy.operations.erasing import erase
from interclub.site.privacy.operations.exporting import export
from interclub.site.privacy.queries.subjects import find
from tests.support.cases import KIM, event_of, members_event
from tests.support.league import actor
from tests.support.pages import client_of

pytestmark = pytest.mark.usefixtures("league")


def tables_with(text):
    return [one.name for one in Base.metadata.sorted_tables if text in repr(db.session.execute(one.select()).all())]


def test_a_party_who_is_no_member_is_found_exported_and_stays_erased_after_a_restore(app, tmp_path):
    case = filing.record(SYSTEM, event_of(), "complaint-0", KIM, "Cold. Kim Kestens")
    filing.add_statement(token := case.token, "And dark.")
    deciding.decide(SYSTEM, case.id, "Kim Kestens sat by the stove.", DisputeOutcome.REJECTED)
    filing.appeal(token, "It was out.")
    (key,) = (one.key for one in find(SYSTEM, "kestens"))
    document = export(SYSTEM, key).decode()
    assert [text in document for text in ("And dark.", "It was out.", token)] == [True, True, False]
    back_up(path := tmp_path / "old.sqlite")
    erase(SYSTEM, KIM.email)
    assert tables_with("Kestens") == tables_with(KIM.email) == []
    db.session.remove()
    backups.restore(path, force=True)
    assert tables_with("Kestens") == tables_with(KIM.email) == []
    with pytest.raises(NotFoundError):
        filing.add_statement(token, "Hello.")
    assert db.session.get_one(CaseRow, 1).outcome is DisputeOutcome.REJECTED
    assert client_of(app, "rtn").get("/cases/1").status_code == 200


def test_a_fined_member_is_erased_from_the_case_and_the_bill():
    about = members_event()
    who = forum_of(about).respondents()[0]
    terms = {"fine": 500, "email": KIM.email, "hearing": False}
    case = filing.propose_sanction(actor("rtn"), about, who.id, SanctionKind.FINE, "Late.", **terms)
    deciding.decide(actor("rtn"), case.id, "Proved.", DisputeOutcome.ALLOWED)
    assert b"Proved." in export(SYSTEM, who.person_id)
    erase(SYSTEM, who.person_id)
    assert tables_with(who.name) == tables_with(KIM.email) == []
    assert case.bill.left == 500
