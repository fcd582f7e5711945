from datetime import UTC, date, timedelta

import pytest

from interclub.rules.league.dispute import arbiter_deadline, commission_deadline, complaint_deadline, reserve_deadline
from interclub.rules.league.rulebook import RulebookError
from tests.support.league import brussels, small_season

RULEBOOK = small_season().rulebook


def ends_with(deadline, day):
    last = brussels(f"{day}T23:59:59").astimezone(UTC)
    return deadline.met_by(last) and not deadline.met_by(last + timedelta(seconds=1))


@pytest.mark.parametrize(
    ("played", "last_day"),
    [("2026-09-27", "2026-09-30"), ("2026-10-24", "2026-10-27"), ("2027-03-27", "2027-03-30")],
    ids=["plain", "clocks go back", "clocks go forward"],
)
def test_a_reserve_has_until_the_end_of_the_third_day(played, last_day):
    assert ends_with(reserve_deadline(RULEBOOK, brussels(f"{played}T14:00")), last_day)


@pytest.mark.parametrize(
    ("played", "last_day"),
    [
        pytest.param("2026-09-27", "2026-10-02", id="from a Sunday"),
        pytest.param("2026-09-30", "2026-10-07", id="over a weekend"),
        pytest.param("2026-11-08", "2026-11-16", id="Armistice Day"),
        pytest.param("2026-10-28", "2026-11-04", id="a holiday on a Sunday adds nothing"),
        pytest.param("2026-12-27", "2027-01-04", id="New Year"),
        pytest.param("2027-03-21", "2027-03-26", id="Good Friday is a working day"),
        pytest.param("2027-03-27", "2027-04-05", id="Easter Monday, and the clocks go forward"),
        pytest.param("2026-10-24", "2026-10-30", id="clocks go back"),
    ],
)
def test_an_appeal_against_the_arbiter_has_five_working_days(played, last_day):
    assert ends_with(arbiter_deadline(RULEBOOK, brussels(f"{played}T14:00")), last_day)


def test_the_rulebook_chooses_the_holidays_and_an_unknown_country_is_named():
    def deadline(country):
        rulebook = small_season(overrides={"disputes": {"holidays": country}}).rulebook
        return arbiter_deadline(rulebook, brussels("2026-11-08T14:00"))

    assert ends_with(deadline("NL"), "2026-11-13")
    with pytest.raises(RulebookError, match="XX is no known country"):
        deadline("XX")


def test_a_complaint_has_fifteen_days():
    assert ends_with(complaint_deadline(RULEBOOK, date(2027, 3, 21)), "2027-04-05")


@pytest.mark.parametrize(
    ("notified", "last_day"),
    [("2026-10-11T23:59:59", "2026-10-25"), ("2026-10-12T00:00", "2026-10-26"), ("2027-03-14T12:00", "2027-03-28")],
)
def test_an_appeal_to_the_commission_has_fourteen_days_from_the_local_day_of_notification(notified, last_day):
    assert ends_with(commission_deadline(RULEBOOK, brussels(notified).astimezone(UTC)), last_day)
