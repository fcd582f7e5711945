from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from interclub.rules.common.cases import CaseKind, PanelVote, Procedure, SanctionRules, days_later, panel_outcome
from interclub.rules.events.complaints import Complaints
from tests.support.league import brussels

ZONE = ZoneInfo("Europe/Brussels")
VOTES = {"+": PanelVote.ALLOW, "-": PanelVote.REJECT, "0": PanelVote.NONE}


@pytest.mark.parametrize(
    ("kind", "last", "late"),
    [(CaseKind.COMPLAINT, "07-26T23:59", "07-27T00:00"), (CaseKind.SANCTION, "08-25T23:59", "08-26T00:00")],
)
def test_jos_event_ends_on_11_july(kind, last, late):
    deadline = Complaints().procedures(of_club=False)[kind].deadline(brussels("2026-07-11T00:00"), ZONE)
    assert deadline.met_by(brussels(f"2026-{last}"))
    assert not deadline.met_by(brussels(f"2026-{late}"))


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [("+++---0", "rejected"), ("++++---", "allowed"), ("++-0000", "allowed"), ("+++----", "rejected")],
)
def test_a_majority_decides_and_a_tie_upholds_the_arbiter(votes, outcome):
    assert panel_outcome(VOTES[sign] for sign in votes) == outcome


@pytest.mark.parametrize(("day", "first_late"), [("09-22", "09-26"), ("09-25", "10-03"), ("10-24", "10-31")])
def test_the_next_friday_counts_in_full_and_is_never_the_day_itself(day, first_late):
    deadline = Procedure(decided_by="committee", weekday="friday").deadline(brussels(f"2026-{day}T00:00"), ZONE)
    assert deadline.first_late == brussels(f"2026-{first_late}T00:00")


def test_a_procedure_has_one_time_limit():
    with pytest.raises(ValidationError, match="only one"):
        Procedure(decided_by="board", days=14, weekday="friday")


def test_the_director_has_no_part_in_a_clubs_event():
    assert [one.decided_by for one in Complaints().procedures(of_club=True).values()] == ["organiser"]


@pytest.mark.parametrize(("proposed", "first_late"), [("07-12", "07-21"), ("08-20", "08-25"), ("08-25", "08-27")])
def test_the_time_to_give_a_view_leaves_the_director_the_last_day(proposed, first_late):
    limit = days_later(brussels("2026-07-11T00:00"), 45, ZONE)
    deadline = SanctionRules().answer_deadline(brussels(f"2026-{proposed}T10:00"), limit, ZONE)
    assert deadline.first_late == brussels(f"2026-{first_late}T00:00")
