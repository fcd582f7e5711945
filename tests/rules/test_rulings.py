"""From finding to sanction (art. 14). Round 1 is on 25 September and the last round on 12 February."""

import pytest

from interclub.rules.common.results import Result, Side
from interclub.rules.league.judge import judge
from tests.rules.builder import at, duel

SWAPPED = [2, 1, 3, 4]
FINE = [("Ant 1", 2, "irregular-board", 12.50)]


def offence():
    """Ant 1 wins 4-0, with board 2 too low."""
    return duel().play(1, "Ant 1", "1111", SWAPPED)


def state(verdict):
    return (verdict.finding("board-order").status, verdict.score(1, "Ant 1"), verdict.fines)


OPEN, UPHELD, DISMISSED = ("open", (4, 0), []), ("upheld", (3, 1), FINE), ("dismissed", (4, 0), [])


class TestWithoutARuling:
    def test_a_finding_changes_nothing_and_the_match_is_under_review(self):
        assert state(offence().at()) == OPEN
        assert offence().at().outcome(1, "Ant 1").under_review

    @pytest.mark.parametrize(("now", "status"), [("2017-03-29 23:59:59", "open"), ("2017-03-30 00:00:00", "lapsed")])
    def test_it_lapses_45_days_after_the_last_round(self, now, status):
        assert state(offence().at(now)) == (status, (4, 0), [])
        assert offence().at(now).outcome(1, "Ant 1").under_review is (status == "open")

    def test_the_preview_upholds_even_what_has_lapsed(self):
        assert state(offence().upheld("2018-01-01 12:00")) == UPHELD

    @pytest.mark.parametrize("code", ["board-forfeit", "late-result"])
    @pytest.mark.parametrize(
        ("now", "status"),
        [("2016-10-03 23:59:59", "open"), ("2016-10-04 00:00:00", "upheld"), ("2018-01-01 12:00", "upheld")],
    )
    def test_a_routine_finding_is_upheld_at_the_end_of_the_eighth_day(self, code, now, status):
        verdict = duel().play(1, "Ant 1", "===+").steps(1, "Ant 1").at(now)
        assert (verdict.finding(code).status, bool(verdict.fines)) == (status, status == "upheld")
        assert not verdict.outcome(1, "Ant 1").under_review

    def test_the_eight_days_run_from_the_day_of_play(self):
        league = duel().move(1, "Ant 1", "2016-09-24 14:00").play(1, "Ant 1", "===+")
        assert league.at("2016-10-03 00:00").finding("board-forfeit").status == "upheld"

    def test_a_team_forfeit_is_not_routine(self):
        assert duel().play(1, "Ant 1", "++++").at().finding("team-forfeit").status == "open"


class TestUpholdAndDismiss:
    @pytest.mark.parametrize(("kind", "expected"), [("uphold", UPHELD), ("dismiss", DISMISSED)])
    @pytest.mark.parametrize("target", [{"code": "board-order", "board": 2}, {"code": "board-order"}, {"board": 2}, {}])
    def test_a_ruling_settles_the_finding_for_good(self, kind, expected, target):
        verdict = offence().rule(kind, 1, "Ant 1", **target).at("2018-01-01 12:00")
        assert state(verdict) == expected
        assert not verdict.outcome(1, "Ant 1").under_review

    @pytest.mark.parametrize(
        ("round_", "team", "code", "board"),
        [
            (2, "Ant 1", "board-order", 2),
            (1, "Bee 1", "board-order", 2),
            (1, "Ant 1", "titular", 2),
            (1, "Ant 1", None, 3),
        ],
    )
    def test_a_ruling_on_something_else_does_not(self, round_, team, code, board):
        assert state(offence().rule("uphold", round_, team, code, board=board).at()) == OPEN

    def test_the_later_ruling_holds(self):
        assert state(offence().rule("uphold", 1, "Ant 1").rule("dismiss", 1, "Ant 1").at()) == DISMISSED

    def test_the_preview_respects_a_dismissal(self):
        assert state(offence().rule("dismiss", 1, "Ant 1").upheld()) == DISMISSED

    @pytest.mark.parametrize(("cents", "fines"), [(500, [("Ant 1", 2, "irregular-board", 5)]), (0, [])])
    def test_upholding_may_amend_the_fine(self, cents, fines):
        assert state(offence().rule("uphold", 1, "Ant 1", "board-order", amount=cents).at()) == (
            "upheld",
            (3, 1),
            fines,
        )

    def test_amending_a_late_fine_amends_the_one_fine_of_the_match(self):
        league = duel(1).steps(1, "Ant 1").rule("uphold", 1, "Ant 1", "late-result", amount=250)
        assert league.at().codes == ["late-result", "late-score"]
        assert league.at().fines == [("Ant 1", None, "late", 2.50)]

    def test_a_dismissed_absence_costs_nothing_and_still_scores(self):
        verdict = duel().play(1, "Ant 1", "111-").rule("dismiss", 1, "Ant 1", "board-forfeit").at()
        assert (verdict.fines, verdict.score(1, "Ant 1")) == ([], (3, 1))

    def test_a_dismissed_team_forfeit_neither_fines_nor_excludes(self):
        verdict = duel().play(1, "Ant 1", "----").rule("dismiss", 1, "Ant 1", "team-forfeit").upheld()
        assert (verdict.fines, verdict.excluded, verdict.line("Bee 1")) == ([], {}, (1, 2, 4))

    def test_a_dismissed_offence_does_not_make_the_next_a_repeat(self):
        league = duel().play(1, "Ant 1", players=[1, 2, 3, "Guest"]).play(2, "Ant 1", players=[1, 2, 3, "Guest"])
        assert "unqualified-repeat" in league.at().codes
        assert league.rule("dismiss", 1, "Ant 1", "unqualified").upheld().codes == ["unqualified"] * 2


class TestResult:
    @pytest.mark.parametrize(
        ("result", "score"),
        [("0-1", (3, 1)), ("0-1F", (3, 1)), ("1/2-0", (3.5, 0)), ("0-1/2", (3, 0.5)), ("0-0", (3, 0))],
    )
    def test_the_board_scores_as_ruled_and_a_forfeit_in_a_ruling_is_no_absence(self, result, score):
        verdict = duel().play(1, "Ant 1", "1111").rule("result", 1, "Ant 1", board=1, result=Result(result)).at()
        assert (verdict.score(1, "Ant 1"), verdict.codes) == (score, [])

    def test_it_upholds_the_teams_findings_on_that_board_and_its_score_prevails(self):
        league = offence().rule("result", 1, "Ant 1", board=2, result=Result.DRAW)
        assert state(league.at()) == ("upheld", (3.5, 0.5), FINE)

    def test_it_does_not_uphold_the_opponents_findings(self):
        assert state(offence().rule("result", 1, "Bee 1", board=2, result=Result.HOME_WINS).at()) == OPEN

    def test_it_stands_when_the_club_saves_the_card_again(self):
        league = duel().play(1, "Ant 1", "=111").rule("result", 1, "Ant 1", board=1, result=Result.AWAY_WINS)
        assert league.play(1, "Ant 1", "1111").at().score(1, "Ant 1") == (3, 1)

    def test_the_later_result_holds_whichever_team_it_names(self):
        league = duel().play(1, "Ant 1", "1111").rule("result", 1, "Ant 1", board=1, result=Result.AWAY_WINS)
        assert league.rule("result", 1, "Bee 1", board=1, result=Result.DRAW).at().score(1, "Ant 1") == (3.5, 0.5)

    def test_it_completes_a_card(self):
        league = duel().play(1, "Ant 1", "111.").rule("result", 1, "Ant 1", board=4, result=Result.DRAW)
        assert league.at().line("Ant 1") == (1, 2, 3.5)


class TestExclude:
    def test_it_upholds_the_team_forfeit_of_its_round(self):
        verdict = duel().play(1, "Bee 1", "----").rule("exclude", 1, "Bee 1").at()
        assert (verdict.fines, verdict.excluded) == ([("Bee 1", None, "team-forfeit", 100)], {"Bee 1": 1})

    def test_it_needs_no_finding_and_nobody_is_late_for_the_match_not_played(self):
        verdict = duel().play(1, "Ant 1").steps(2, "Ant 1").rule("exclude", 2, "Ant 1").at()
        assert (verdict.line("Bee 1"), verdict.codes, verdict.excluded) == ((0, 0, 0), [], {"Ant 1": 2})


class TestReversal:
    def test_a_reversed_ruling_leaves_the_finding_open(self):
        assert state(offence().rule("uphold", 1, "Ant 1").reverse(1).at()) == OPEN

    def test_the_ruling_before_it_holds_again(self):
        assert state(offence().rule("uphold", 1, "Ant 1").rule("dismiss", 1, "Ant 1").reverse(2).at()) == UPHELD

    def test_reversing_a_reversal_restores_the_ruling(self):
        assert state(offence().rule("uphold", 1, "Ant 1").reverse(1).reverse(2).at()) == UPHELD

    def test_a_reversed_result_gives_the_card_back(self):
        assert state(offence().rule("result", 1, "Ant 1", board=2, result=Result.DRAW).reverse(1).at()) == OPEN

    def test_a_reversed_exclusion_brings_the_matches_back(self):
        league = duel().play_the_rest().rule("exclude", 2, "Ant 1").reverse(1)
        assert league.at().line("Ant 1") == (11, 22, 27.5)


class TestChangedEvidence:
    def ruled(self, kind):
        return offence().rule(kind, 1, "Ant 1", board=2, seen=offence().at().finding("board-order").fingerprint)

    @pytest.mark.parametrize(("kind", "expected"), [("uphold", UPHELD), ("dismiss", DISMISSED)])
    def test_saving_the_same_card_again_leaves_the_ruling(self, kind, expected):
        assert state(self.ruled(kind).play(1, "Ant 1", "1111", SWAPPED).at()) == expected

    @pytest.mark.parametrize("kind", ["uphold", "dismiss"])
    def test_other_players_reopen_the_finding(self, kind):
        verdict = self.ruled(kind).play(1, "Ant 1", "1111", [3, 2, 4, 5]).at()
        assert (state(verdict), verdict.finding("board-order").ruling) == (OPEN, 1)

    def test_a_card_corrected_to_a_legal_lineup_ends_the_sanction(self):
        verdict = self.ruled("uphold").play(1, "Ant 1", "1111").at()
        assert (verdict.codes, verdict.fines, verdict.score(1, "Ant 1")) == ([], [], (4, 0))

    def test_taking_a_late_step_at_last_does_not_reopen_it(self):
        league = duel().play(1, "Ant 1").steps(1, "Ant 1")
        league.rule("dismiss", 1, "Ant 1", seen=league.at().finding("late-result").fingerprint)
        assert league.steps(1, "Ant 1", entered="2016-09-28 12:00").at().finding("late-result").status == "dismissed"


@pytest.mark.parametrize(
    ("moment", "statuses"),
    [("2016-09-25 13:59:59", []), ("2016-10-01 08:59:59", ["open"]), ("2016-10-01 09:00:00", ["upheld"])],
)
def test_the_season_as_it_stood_leaves_out_later_cards_and_rulings(moment, statuses):
    season = offence().rule("uphold", 1, "Ant 1", when="2016-10-01 09:00").season().as_of(at(moment))
    assert [finding.status for finding in judge(season, at(moment)).findings] == statuses


@pytest.mark.parametrize(
    ("moment", "cards_steps_notices"),
    [
        ("2016-09-23 11:59:59", (0, 0, 0)),
        ("2016-09-23 12:00:00", (0, 0, 1)),
        ("2016-09-24 12:00:00", (0, 0, 0)),
        ("2016-09-25 14:00:00", (1, 0, 0)),
        ("2016-09-25 20:00:00", (1, 1, 0)),
    ],
)
def test_a_fact_counts_from_the_second_it_was_recorded(moment, cards_steps_notices):
    league = duel().announce(1, "Ant 1", "2016-09-23 12:00", 4, withdrawn="2016-09-24 12:00")
    match = league.play(1, "Ant 1").steps(1, "Ant 1", entered="2016-09-25 20:00").match(1, "Ant 1").as_of(at(moment))
    assert (len(match.cards), len(match.steps), len(match.standing_notices(Side.HOME))) == cards_steps_notices
