from datetime import date

import pytest

from interclub.cases import queries
from interclub.cases.forums import forum_of
from interclub.cases.operations import deciding, filing
from interclub.core.actor import SYSTEM
from interclub.errors import ForbiddenError, UserError
from interclub.rating.operations import publishing, starting
from interclub.rules.common.cases import DisputeOutcome
from tests.support.cases import KIM
from tests.support.league import ASTER, actor, enter, mail_to, player

ABOUT = f"rating:2026-10-01:{player(ASTER, 1)}"


@pytest.fixture(autouse=True)
def published(league, at):
    at("2026-09-27T20:00")
    starting.start(SYSTEM, date(2026, 7, 1))
    enter("Aster 1", "1=======")
    publishing.publish(SYSTEM)


def objection(attested_by="Ada Arbiter"):
    return filing.send(ABOUT, "objection-0", KIM, "I lost that game.", attested_by)


def test_an_objection_names_who_attests_it_and_is_the_ratings_officers_to_decide():
    with pytest.raises(UserError, match="who can attest"):
        objection(" ")
    filing.withdraw(objection("Wrong Name").token)
    case, officer = objection(), actor("ratings")
    assert objection() is case
    filing.confirm(case.token)
    assert "Objection to a rating" in mail_to("ratings")[-1].subject
    with pytest.raises(ForbiddenError):
        deciding.decide(actor("organiser"), case.id, "No.", DisputeOutcome.REJECTED)
    deciding.decide(officer, case.id, "The sheet says so.", DisputeOutcome.ALLOWED)
    assert [row for row, _forum in queries.waiting_for(officer)] == [case]
    deciding.mark_carried_out(officer, case.id)
    assert queries.waiting_for(officer) == []


def test_one_sent_again_with_another_director_keeps_that_name():
    assert [objection(name).attested_by for name in ("Ada Arbiter", "Ben Board")] == ["Ada Arbiter", "Ben Board"]


def test_an_objection_outlives_a_list_that_is_taken_back():
    case = objection()
    filing.confirm(case.token)
    publishing.take_back(SYSTEM, date(2026, 10, 1))
    assert forum_of(ABOUT).occasions() == []
    deciding.decide(actor("ratings"), case.id, "The list is taken back.", DisputeOutcome.REJECTED)
    assert "The list is taken back." in mail_to("kim")[-1].body
