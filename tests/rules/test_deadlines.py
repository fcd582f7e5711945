"""Result deadlines (art. 36). Ant 1 is at home to Bee 1 on Sunday 25 September."""

from datetime import date, timedelta

import pytest

from interclub.rules.common.results import Side
from tests.rules.builder import at, duel

SUNDAY, MONDAY = "2016-09-25", "2016-09-26"
ON_TIME = {"entered": f"{SUNDAY} 20:00", "signed": f"{SUNDAY} 20:30"}


def reported(league=None, **times):
    return (league or duel()).play(1, "Ant 1").steps(1, "Ant 1", **ON_TIME | times)


def late(league, now="2017-06-01 12:00"):
    return {(team, code) for _, team, _, code in league.at(now).findings}


@pytest.mark.parametrize(
    "sunday",
    [
        pytest.param(date(2016, 9, 25), id="summer time"),
        pytest.param(date(2016, 10, 30), id="the clocks go back"),
        pytest.param(date(2017, 3, 26), id="the clocks go forward"),
    ],
)
@pytest.mark.parametrize(
    ("step", "day", "last_second", "expected"),
    [
        ("score", 0, "20:59:59", ("Ant 1", "late-score")),
        ("entered", 0, "23:59:59", ("Ant 1", "late-result")),
        ("signed", 1, "12:00:00", ("Bee 1", "late-signature")),
        ("corrected", 1, "12:00:00", ("Bee 1", "late-signature")),
        ("confirmed", 1, "20:00:00", ("Ant 1", "late-confirmation")),
    ],
)
def test_each_step_is_in_time_until_its_last_second(sunday, step, day, last_second, expected):
    monday = sunday + timedelta(days=1)
    answer = "signed" if step == "signed" else "corrected"
    others = {"score": f"{sunday} 19:00", "entered": f"{sunday} 22:00", answer: f"{monday} 09:00"}
    others["confirmed"] = f"{monday} 13:00"
    limit = at(f"{sunday + timedelta(days=day)} {last_second}")

    def taken(moment):
        league = duel(1, sunday).play(1, "Ant 1")
        clock = moment.astimezone(league.pinned.rulebook.timezone).isoformat()
        return late(league.steps(1, "Ant 1", **others | {step: clock}))

    assert (taken(limit), taken(limit + timedelta(seconds=1))) == (set(), {expected})


def test_only_division_one_owes_a_team_score():
    times = {"entered": f"{SUNDAY} 22:00", "signed": f"{SUNDAY} 23:00"}
    assert late(reported(duel(1), **times)) == {("Ant 1", "late-score")}
    assert late(reported(duel(2), **times)) == set()


def test_entering_the_boards_also_gives_the_team_score():
    assert late(reported(duel(1))) == late(reported(duel(1), score=f"{SUNDAY} 22:00")) == set()


def test_home_at_ten_on_sunday_and_the_visitor_a_minute_past_noon_is_one_fine_for_the_visitor():
    league = reported(entered=f"{SUNDAY} 22:00", signed=f"{MONDAY} 12:01")
    assert league.at().fines == [("Bee 1", None, "late", 7.50)]


def test_a_step_never_taken_is_late_once_its_deadline_has_passed():
    league = duel().steps(1, "Ant 1")
    assert late(league, f"{SUNDAY} 23:59:59") == set()
    assert late(league, f"{MONDAY} 00:00:00") == {("Ant 1", "late-result")}


def test_lateness_costs_one_fine_per_team_and_match():
    league = reported(duel(1), entered=f"{MONDAY} 08:00", signed=None, corrected=f"{MONDAY} 09:00")
    assert league.at().codes == ["late-confirmation", "late-result", "late-score"]
    assert league.at().fines == [("Ant 1", None, "late", 7.50)]


@pytest.mark.parametrize(("entered", "visitor"), [("12:00:00", {("Bee 1", "late-signature")}), ("12:00:01", set())])
def test_a_visitor_is_not_late_if_the_boards_came_after_its_deadline(entered, visitor):
    assert late(reported(entered=f"{MONDAY} {entered}", signed=None)) == {("Ant 1", "late-result"), *visitor}


@pytest.mark.parametrize(
    ("corrected", "expected"), [("12:00:00", ("Ant 1", "late-confirmation")), ("12:00:01", ("Bee 1", "late-signature"))]
)
def test_the_home_team_need_not_confirm_corrections_that_came_too_late(corrected, expected):
    assert late(reported(signed=None, corrected=f"{MONDAY} {corrected}")) == {expected}


def test_a_match_with_a_team_forfeit_has_no_deadlines():
    assert duel().play(1, "Ant 1", "++++").steps(1, "Ant 1").at().codes == ["team-forfeit"]
    assert duel().announce(1, "Bee 1", "2016-09-20 12:00").steps(1, "Ant 1").at().codes == ["team-forfeit"]


def test_a_match_whose_times_are_unknown_has_no_deadlines():
    assert late(duel().play(1, "Ant 1")) == set()


def test_deadlines_follow_a_match_to_its_new_date():
    assert late(reported(duel().move(1, "Ant 1", "2016-09-24 14:00"))) == {("Ant 1", "late-result")}
    assert late(duel().move(1, "Ant 1", "2016-10-02 14:00").steps(1, "Ant 1"), "2016-10-02 23:59:59") == set()


@pytest.mark.parametrize(("time", "expected"), [("20:00:00", set()), ("20:00:01", {("Ant 1", "late-result")})])
def test_a_setting_moves_every_fine_to_the_last_hour(time, expected):
    league = duel(results={"fined_from": "last-hour"})
    assert late(reported(league, entered=f"{MONDAY} {time}", signed=f"{MONDAY} {time}")) == expected


class TestExtension:
    @pytest.mark.parametrize(("time", "expected"), [("18:00:00", set()), ("18:00:01", {("Bee 1", "late-signature")})])
    @pytest.mark.parametrize("team", ["Bee 1", pytest.param(None, id="the whole round")])
    def test_the_rtn_may_extend_a_deadline(self, team, time, expected):
        league = reported(signed=f"{MONDAY} {time}")
        assert late(league.rule("extend", 1, team, "late-signature", until=at(f"{MONDAY} 18:00"))) == expected

    def test_it_leaves_other_steps_and_rounds_alone(self):
        league = duel().steps(1, "Ant 1").steps(2, "Ant 1")
        league.rule("extend", 1, "Ant 1", "late-signature", until=at("2018-01-01 12:00"))
        league.rule("extend", 3, None, until=at("2018-01-01 12:00"))
        assert league.at().codes == ["late-result"] * 2

    def test_it_never_shortens_a_deadline(self):
        league = reported(entered=f"{MONDAY} 07:00", signed=f"{MONDAY} 11:00")
        assert late(league.rule("extend", 1, "Ant 1", until=at(f"{MONDAY} 08:00"))) == set()


def test_changing_a_signed_card_voids_the_signatures_and_keeps_the_old_version():
    league = reported()
    assert all(league.match(1, "Ant 1").signature(side) for side in Side)
    match = league.play(1, "Ant 1", "0000").match(1, "Ant 1")
    assert [match.signature(side) for side in Side] == [None, None]
    assert [card.boards[0].result.value for card in match.cards] == ["1/2-1/2", "0-1"]
