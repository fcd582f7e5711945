"""Art. 9."""

from datetime import date, timedelta

import pytest

from interclub.rules.league.grades import (
    ArbiterGrade,
    EventField,
    Norm,
    NormGround,
    event_norm,
    league_norm,
    next_grade,
    norm_ground,
    requirements,
)
from interclub.rules.league.rulebook_sections import GradeRules

RULES = GradeRules()
A, B, C = ArbiterGrade.A, ArbiterGrade.B, ArbiterGrade.C
GRADES = [(C, date(2018, 1, 1)), (B, date(2020, 1, 1))]
DAY = date(2024, 5, 1)
LEAGUE = Norm(NormGround.LEAGUE, DAY, B)


def rated_open(players, *, chief=False, day=DAY, grades=GRADES):
    return event_norm(RULES, grades, EventField(players, rated=True), (day, day + timedelta(6)), chief=chief)


def unmet(*norms, wanted=A, grades=GRADES):
    found = requirements(RULES, wanted, grades, filter(None, norms), date(2026, 1, 1))
    return [(one.demand, one.has) for one in found if not one.is_met]


@pytest.mark.parametrize(
    ("field", "ground"),
    [
        (EventField(6, championship=True), "championship"),
        (EventField(51, rated=True), "rated"),
        (EventField(50, rated=True), None),
        (EventField(150, national=True), None),
        (EventField(151, national=True), "large"),
        (EventField(151), None),
        (EventField(10, rated=True, fide_players=10, fide_average=2200), "strong"),
        (EventField(10, rated=True, fide_players=10, fide_average=2199), None),
        (EventField(10, rated=True, fide_players=9, fide_average=2500), None),
        (EventField(10, fide_players=10, fide_average=2500), None),
    ],
)
def test_which_events_are_norms(field, ground):
    assert norm_ground(RULES, field) == ground


def test_bram_is_eligible_with_a_league_norm_and_three_opens_of_60_but_not_with_one_of_50():
    assert unmet(LEAGUE, rated_open(60, chief=True), rated_open(60), rated_open(60)) == []
    assert unmet(LEAGUE, rated_open(60, chief=True), rated_open(60), rated_open(50)) == [("norms", 3)]


def test_grade_a_takes_one_to_three_league_norms_and_one_as_chief():
    chief = rated_open(60, chief=True)
    assert unmet(*[chief] * 4) == [("league", 0)]
    assert unmet(*[LEAGUE] * 3, chief) == []
    assert unmet(*[LEAGUE] * 4) == [("norms", 3), ("chief", 0)]


def test_a_norm_counts_only_in_the_grade_held_when_the_event_began():
    early = rated_open(60, chief=True, day=date(2019, 12, 31))
    assert unmet(*[LEAGUE] * 3, early) == [("norms", 3), ("chief", 0)]
    promoted = [*GRADES, (A, date(2025, 1, 1))]
    assert unmet(rated_open(60), wanted=ArbiterGrade.FIDE, grades=promoted) == [("norms", 0)]
    late = rated_open(60, day=date(2025, 1, 1), grades=promoted)
    assert unmet(late, wanted=ArbiterGrade.FIDE, grades=promoted) == []
    assert ("grade", 0) in unmet(late, wanted=ArbiterGrade.FIDE)


def test_five_matches_in_one_grade_are_the_one_norm_of_a_season():
    days = [date(2019, 11, 24) + timedelta(weeks=week) for week in range(16)]
    assert league_norm(RULES, GRADES, days[6:10]) is None
    assert league_norm(RULES, GRADES, days[3:9]) is None
    assert league_norm(RULES, GRADES, days) == Norm(NormGround.LEAGUE, days[10], B)


def test_each_grade_leads_to_the_next_that_is_applied_for():
    assert list(map(next_grade, [None, *ArbiterGrade])) == ["a", "a", "a", "fide", "international", None]
