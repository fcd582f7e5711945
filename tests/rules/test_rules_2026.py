"""The list and lineup rules of frbe-2026, each on both sides of its limit."""

from dataclasses import replace
from datetime import date

import pytest

from interclub.core.paths import RULEBOOKS
from interclub.league.assistant.labels import refusal_sentence
from interclub.league.labels.findings import problem_text, sentence
from interclub.rules.league.assistant.proposal import propose
from interclub.rules.league.assistant.situation import Wishes, survey
from interclub.rules.league.lists import allowed_ranges, plays_from, with_list, with_titulars
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.preview import lineup_findings
from interclub.rules.league.rulebook import RulebookError
from interclub.rules.league.season import ListEntry
from tests.rules.builder import SUNDAYS, League, at

FRBE_2026 = (RULEBOOKS / "frbe-2026.toml").read_text(encoding="utf-8")
#: Division VI skips the fifth and the sixth date.
SHORT = SUNDAYS[:4] + SUNDAYS[6:]


def club(*divisions, **overrides):
    """Ant has a team in each of these divisions, and players whom no cap concerns."""
    league = League(FRBE_2026, **overrides)
    for number, division in enumerate(divisions, 1):
        shape = {"size": 10, "dates": SHORT} if division == 6 else {}
        league.series(f"{division}A", f"Ant {number}", ..., **shape)
    league.lists["Ant"] = [replace(entry, national_rating=None) for entry in league.list_of("Ant")]
    return league


def problems(season, code):
    return [problem for problem in list_problems(season) if (problem.club_id, problem.code) == (1, code)]


def marks(season):
    return [entry.titular_of and int(entry.titular_of[-1]) for entry in with_titulars(season, 1)]


@pytest.mark.parametrize(
    ("national", "fide", "span"),
    [
        (1500, 1900, (1400, 2000)),
        (1900, 1500, (1400, 2000)),
        (None, 1700, (1600, 1800)),
        (1101, None, (1001, 1201)),
        (1099, None, (1000, 1199)),
        (None, None, (1000, 1800)),
    ],
)
def test_the_adjusted_rating_lies_in_one_span_around_both_ratings(national, fide, span):
    league, (low, high) = club(4), span
    assert allowed_ranges(league.pinned.rulebook.lists, ListEntry("", 0, None, national, fide)) == [span]
    for rating, is_problem in ((low - 1, True), (low, False), (high, False), (high + 1, True)):
        league.edit_list("Ant", 1, adjusted_rating=rating, national_rating=national, fide_rating=fide)
        assert ("Ant#1" in {problem.player_id for problem in problems(league.season(), "list-range")}) == is_problem


@pytest.mark.parametrize(
    ("division", "least", "most"), [(1, 8, 12), (2, 8, 12), (3, 6, 9), (4, 4, 6), (5, 4, 6), (6, 4, 6)]
)
def test_any_players_may_be_titulars_from_a_full_team_to_the_divisions_most(division, least, most):
    season = club(division).season()
    for count, is_problem in ((0, True), (least - 1, True), (least, False), (most, False), (most + 1, True)):
        weakest_first = enumerate(reversed(season.lists[1]))
        entries = [replace(entry, titular_of="Ant 1" if index < count else None) for index, entry in weakest_first]
        found = [problem_text(problem, {}) for problem in problems(with_list(season, 1, entries), "list-titulars")]
        assert found == [f"Ant 1: needs {least} to {most} titulars, and has {count}."] * is_problem


def test_a_rulebook_must_leave_room_for_a_full_team_of_titulars():
    with pytest.raises(RulebookError, match=r"divisions\.4.*most_titulars"):
        club(4, divisions={"4": {"most_titulars": 3}})


class TestProposedTitulars:
    def test_marks_stay_and_the_best_of_the_rest_complete_the_teams(self):
        league = club(4, 5).edit_list("Ant", 1, titular_of="Ant 2").edit_list("Ant", 2, titular_of=None)
        assert marks(league.season())[:10] == [2, 1, 1, 1, 2, 2, 2, 2, 1, None]

    def test_a_short_team_takes_what_another_can_spare(self):
        league = club(4, 5)
        league.lists["Ant"] = [replace(entry, titular_of="Ant 1") for entry in league.list_of("Ant")[:8]]
        assert marks(league.season()) == [1, 1, 1, 1, 2, 2, 2, 2]

    def test_whoever_is_over_every_cap_gets_a_team(self):
        league = club(4, 5).edit_list("Ant", 9, fide_rating=1951).edit_list("Ant", 10, fide_rating=1950)
        assert marks(league.season())[8:10] == [2, None]


@pytest.mark.parametrize(
    ("days", "reasons"),
    [
        ("2016-11-01 2016-11-15 2017-01-01 2017-01-15 2017-02-15 2017-02-18", []),
        ("2016-10-31 2016-11-16 2016-12-31 2017-01-16 2017-02-14", [["closed"]]),
        ("2017-02-19", [["late"]]),
    ],
)
def test_any_member_may_be_added_anywhere_but_only_within_a_window(days, reasons):
    league = club(4).player("Ant#5", nationality="NED", first_affiliated=date(1990, 1, 1))
    for day in map(date.fromisoformat, days.split()):
        season = league.edit_list("Ant", 5, added_on=day, published_on=day, fide_rating=2300).season()
        assert [problem.evidence["reasons"] for problem in problems(season, "list-addition")] == reasons
        assert plays_from(season, season.lists[1][4]) == day


class TestReserveCap:
    @pytest.mark.parametrize(("division", "cap"), list(enumerate((2350, 2200, 2050, 1950, 1800, 1600), 1)))
    def test_a_reserve_may_equal_it_by_fide_rating_or_else_by_national(self, division, cap):
        league = club(division)
        last = league.boards("Ant 1")
        league.edit_list("Ant", 1, fide_rating=2700).play(1, "Ant 1", players=[*range(1, last), last + 1])
        cases = ((cap, 2600, []), (cap + 1, 1200, [last]), (None, cap, []), (None, cap + 1, [last]), (None, None, []))
        for fide, national, boards in cases:
            league.edit_list("Ant", last + 1, fide_rating=fide, national_rating=national)
            assert league.at().boards("reserve-cap") == boards

    def test_a_lower_teams_titular_is_capped_and_loses_the_game_with_the_board_fine(self):
        league = club(4, 5).edit_list("Ant", 5, fide_rating=1951).play(1, "Ant 1", "===1", [1, 2, 3, 5])
        assert (league.at().score(1, "Ant 1"), league.upheld().score(1, "Ant 1")) == ((2.5, 1.5), (1.5, 2.5))
        assert league.upheld().fines == [("Ant 1", 4, "irregular-board", 12.5)]
        assert sentence(league.at().finding("reserve-cap"), league.pinned.rulebook, {}) == (
            "Board 4: Ant#5 (1951) is a reserve here, and is rated above the cap of 1950, art. 33.d: game lost, €12.50"
        )

    def test_the_assistant_refuses_to_pin_a_reserve_over_it(self):
        season = club(4).edit_list("Ant", 5, fide_rating=1951).season()
        situation = survey(season, at("2016-09-20 12:00"), 1, SUNDAYS[0])
        (refusal,) = propose(situation, Wishes({"Ant 1": set()}, {"Ant#5": "Ant 1"})).refusals
        assert "(1951) is rated above 1950" in refusal_sentence(refusal, season)


class TestBoardOrder:
    @pytest.mark.parametrize(("division", "tolerance"), list(enumerate((4, 4, 3, 2, 2, 2), 1)))
    def test_a_player_may_sit_as_far_from_his_rank_as_the_tolerance_up_or_down(self, division, tolerance):
        league = club(division)
        for distance, is_problem in ((tolerance, False), (tolerance + 1, True)):
            for origin, target in ((0, distance), (distance, 0)):
                players = list(range(1, league.boards("Ant 1") + 1))
                players.insert(target, players.pop(origin))
                assert league.play(1, "Ant 1", players=players).at().boards("board-order") == [target + 1] * is_problem

    def test_an_empty_board_is_not_counted(self):
        assert club(4).play(1, "Ant 1", "-===", [None, 2, 3, 1]).at().boards("board-order") == []

    def test_the_sentence_gives_the_rank_and_the_tolerance(self):
        league = club(4).play(1, "Ant 1", players=[2, 3, 4, 1])
        text = sentence(league.at().finding("board-order"), league.pinned.rulebook, {})
        assert "Ant#1 (2400) is number 1 by rating, and sits more than 2 boards from there" in text


def with_strong_second(league):
    first = league.boards("Ant 1")
    for place in range(first + 1, first + 5):
        league.edit_list("Ant", place, adjusted_rating=2600 - place)
    return league


@pytest.mark.parametrize(("higher", "lower"), [(3, 4), (3, 5), (3, 6), (4, 5), (4, 6), (5, 6)])
def test_the_averages_of_the_three_lowest_divisions_are_not_compared_with_each_other(higher, lower):
    league = with_strong_second(club(higher, lower)).play(1, "Ant 1").play(1, "Ant 2")
    assert league.at().codes == ["average-rating"] * (higher == 3)


class TestDivisionSixOnItsOwnCalendar:
    """Its round 5 is on the date of round 7."""

    @pytest.mark.parametrize(("round_", "found"), [(5, set()), (7, {(5, "Ant 2", 1, "double-booking")})])
    def test_a_double_booking_goes_by_date(self, round_, found):
        league = club(3, 6).play(round_, "Ant 1", players=[1, 2, 3, 4, 5, 7]).play(5, "Ant 2")
        assert league.at().findings == found

    @pytest.mark.parametrize(("round_", "codes"), [(5, []), (7, ["average-rating"])])
    def test_averages_go_by_date(self, round_, codes):
        assert with_strong_second(club(3, 6)).play(round_, "Ant 1").play(5, "Ant 2").at().codes == codes

    def test_a_repeat_excludes_from_the_teams_own_round(self):
        league = with_strong_second(club(3, 6))
        for round_ in (5, 6, 7):
            league.play(round_ + 2, "Ant 1").play(round_, "Ant 2")
        verdict = league.upheld()
        assert verdict.findings == {(5, "Ant 2", None, "average-rating"), (6, "Ant 2", None, "average-rating-repeat")}
        assert verdict.excluded == {"Ant 2": 6}

    def test_a_team_excluded_on_an_earlier_date_with_a_higher_round_number_is_not_compared(self):
        league = with_strong_second(club(3, 6)).play(6, "Ant 1", "------").play(7, "Ant 1").play(5, "Ant 2")
        assert league.at().codes == ["average-rating", "team-forfeit"]
        assert league.upheld().codes == ["team-forfeit"]

    def test_the_check_and_the_assistant_take_both_rounds_together(self):
        season, now = club(3, 6).season(), at("2016-12-15 12:00")
        drafts = {"Ant 1": ("Ant#7", *[None] * 5), "Ant 2": ("Ant#7", None, None, None)}
        assert [f.key for f in lineup_findings(season, now, 1, SUNDAYS[6], drafts)] == [
            ("double-booking", 5, "Ant 2", 1)
        ]
        squads = survey(season, now, 1, SUNDAYS[6]).squads
        assert {team: squad.match.round for team, squad in squads.items()} == {"Ant 1": 7, "Ant 2": 5}


@pytest.mark.parametrize(
    ("reserve", "bound_before", "warned"), [(9, False, True), (10, False, False), (9, True, False)]
)
def test_the_check_of_a_postponed_match_warns_of_a_game_played_since(reserve, bound_before, warned):
    league = League().series("4A", "Ant 1", ..., "Ant 2").move(2, "Ant 1", "2016-11-01 14:00")
    league.play(3, "Ant 2", players=[5, 6, 7, 9])
    if bound_before:
        league.play(1, "Ant 1", players=[1, 2, 3, 9])
    draft = {"Ant 1": tuple(f"Ant#{place}" for place in (1, 2, 3, reserve))}
    found = lineup_findings(league.season(), at("2016-10-30 12:00"), 1, SUNDAYS[1], draft)
    text = "Board 4: Ant#9 has played for Ant 2 in round 3, which would become an offence, art. 33.b: game lost, €12.50"
    assert [(f.team, sentence(f, league.pinned.rulebook, {})) for f in found] == [("Ant 1", text)] * warned
