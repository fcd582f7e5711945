from datetime import date

import pytest

from interclub.events.queries.presets import load_preset
from interclub.rules.events.registration import EventFees, OnSite, Reduction, RegistrationRules
from tests.support.registrations import FEES


@pytest.mark.parametrize(("day", "fee"), [(25, 1000), (26, 1200), (28, 1200)])
def test_ivo_registers_on_28_june_for_3_july_and_pays_ten_and_two(day, fee):
    late = date(2027, 6, day) >= RegistrationRules().late_from(date(2027, 7, 3))
    assert FEES.fee(40, late=late) == fee


def test_the_lowest_reduction_counts_and_the_surcharge_comes_once():
    assert [FEES.fee(age) for age in (17, 18, None)] == [500, 1000, 1000]
    assert FEES.fee(17, ["Titled"]) == 200
    assert FEES.fee(40, ["Youth"]) == 1000
    assert FEES.fee(17, late=True, on_site=True) == 700


def test_a_surcharge_is_asked_only_as_announced():
    assert EventFees(1000, (), 200, False, OnSite.SURCHARGE).fee(40, late=True) == 1000
    assert EventFees(1000, (), 200, True, OnSite.SAME_FEE).fee(40, on_site=True) == 1000
    assert (
        EventFees(1000, (Reduction("Senior", 0, from_age=65),), 200, False, OnSite.SURCHARGE).fee(65, on_site=True) == 0
    )


def test_the_youth_close_a_month_ahead_and_send_the_field_two_weeks_ahead(league):
    rules = load_preset("youth").registration
    assert [rules.last_closing(date(2027, *day)) for day in ((3, 31), (1, 10))] == [
        date(2027, 2, 28),
        date(2026, 12, 10),
    ]
    assert (rules.field_due(date(2027, 4, 15)), rules.check_in_minutes) == (date(2027, 4, 1), 60)


def test_hanna_collects_460_euros_from_40_full_fees_10_reduced_and_5_of_two():
    fees = [FEES.fee(40)] * 40 + [FEES.fee(12)] * 10 + [FEES.fee(40, ["Titled"])] * 5
    assert sum(fees) == 46000
