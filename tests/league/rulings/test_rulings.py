from functools import partial

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import balances
from interclub.league.matchday.operations import cards, notices
from interclub.league.matchday.queries.agenda import agenda
from interclub.league.models.review import FindingRow, findings_where, rulings_of
from interclub.league.rescheduling.operations import moving
from interclub.league.rulings.operations import measures, pleas, rulings
from interclub.league.rulings.queries import review
from interclub.league.rulings.queries.review import impacts
from interclub.league.season_folder.operations import seasons
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.support.desk import answer, decide, finding, measure, seen
from tests.support.league import ASTER, BIRCH, actor, brussels, enter, entries, findings, mail_to, match_of, titulars

WRONG_ORDER = ["10110", "10109", "10111", "10112"]


@pytest.fixture(autouse=True)
def _sunday_evening(league, at):
    at("2026-09-27T19:00")
    yield
    assert seasons.verify() == []


def score(team="Aster 2", round_number=1):
    return match_of(team, round_number).outcome.halves


def standing(team):
    return next(row for row in match_of(team).series.standings if row.team == team)


def reverse(number):
    return rulings.reverse(actor("rtn"), latest_season(), number, "On second thought.")


class TestDeciding:
    def test_a_finding_changes_the_score_only_while_it_is_upheld(self):
        enter("Aster 2", "11=0", home=WRONG_ORDER)
        assert score() == (5, 3)
        decide(RulingKind.UPHOLD, Code.BOARD_ORDER)
        assert (score(), standing("Birch 3").match_points) == ((3, 5), 2)
        again = reverse(1)
        assert (score(), finding(Code.BOARD_ORDER).status) == ((5, 3), Status.OPEN)
        reverse(again)
        assert score() == (3, 5)

    def test_both_clubs_are_told_with_the_reason(self):
        enter("Aster 2", "11=0", home=WRONG_ORDER)
        decide(RulingKind.UPHOLD, Code.BOARD_ORDER)
        for name in ("aster-club", "birch-captain"):
            assert mail_to(name)[-1].subject == "Ruling 1: Board order, board 2: upheld against Aster 2"
            assert "As discussed." in mail_to(name)[-1].body

    def test_a_double_tap_makes_one_ruling_and_a_ruling_is_reversed_once(self):
        enter("Aster 2", "111-")
        assert [decide(RulingKind.DISMISS, Code.BOARD_FORFEIT) for _ in range(2)] == [1, 1]
        assert len(rulings_of(latest_season())) == 1
        reverse(1)
        with pytest.raises(ConflictError):
            reverse(1)

    def test_a_ruling_needs_a_reason_and_the_rtn(self):
        enter("Aster 2", "111-")
        ticked = [seen(finding(Code.BOARD_FORFEIT))]
        with pytest.raises(UserError, match="Give a reason"):
            rulings.decide(actor("rtn"), latest_season(), ticked, RulingKind.UPHOLD, " \n")
        with pytest.raises(ForbiddenError):
            rulings.decide(actor("aster-club"), latest_season(), ticked, RulingKind.DISMISS, "We did nothing.")

    def test_a_bulk_decision_on_evidence_that_has_changed_decides_nothing(self):
        enter("Aster 2", "111-", home=WRONG_ORDER)
        ticked = [seen(row) for row in findings_where()]
        uphold = partial(rulings.decide, actor("rtn"), latest_season(), ticked, RulingKind.UPHOLD, "As discussed.")
        with pytest.raises(UnconfirmedError) as previewed:
            uphold(seen="")
        enter("Aster 2", "111-", home=["10111", "10109", "10112", "10117"])
        with pytest.raises(ConflictError, match="changed after you opened"):
            uphold(seen=fingerprint(previewed.value.facts))
        assert rulings_of(latest_season()) == []

    def test_an_amended_fine_is_200_euros_at_most(self):
        enter("Aster 2", "111-")
        with pytest.raises(UserError, match=r"€200\.00 at most"):
            decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT, 20001)
        decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT, 20000)
        assert finding(Code.BOARD_FORFEIT).fine == 20000

    def test_sanctions_end_45_days_after_the_last_round_but_can_still_be_lifted(self, at):
        enter("Aster 2", "1111", home=WRONG_ORDER)
        at("2026-12-09T23:59:59")
        decide(RulingKind.UPHOLD, Code.BOARD_ORDER)
        at("2026-12-10T00:00:00")
        with pytest.raises(UserError, match="45 days"):
            measure(RulingKind.WARNING)
        reverse(1)
        assert finding(Code.BOARD_ORDER).status is Status.LAPSED
        for again in (lambda: decide(RulingKind.UPHOLD, Code.BOARD_ORDER), lambda: reverse(2)):
            with pytest.raises(UserError, match="45 days"):
                again()

    def test_a_later_measure_revives_no_waived_or_lowered_fine(self):
        enter("Aster 2", "111-")
        decide(RulingKind.DISMISS, Code.BOARD_FORFEIT)
        measure(RulingKind.RESULT, board=4, result=Result.DRAW)
        enter("Aster 3", "----")
        decide(RulingKind.UPHOLD, Code.TEAM_FORFEIT, 1000)
        measure(RulingKind.EXCLUDE, "Aster 3")
        assert (finding(Code.BOARD_FORFEIT).status, finding(Code.TEAM_FORFEIT).fine) == (Status.DISMISSED, 1000)

    def test_a_result_that_renews_a_dismissal_is_set_once_if_it_is_sent_twice(self):
        enter("Aster 2", "111-")
        decide(RulingKind.DISMISS, Code.BOARD_FORFEIT)
        for _tap in range(2):
            measure(RulingKind.RESULT, board=4, result=Result.DRAW)
        assert len(rulings_of(latest_season())) == 3

    @pytest.mark.parametrize("table", ["ruling", "audit"])
    @pytest.mark.parametrize(
        "statement", ["UPDATE {} SET at = at", "DELETE FROM {}", "REPLACE INTO {0} SELECT * FROM {0}"]
    )
    def test_the_database_refuses_to_alter_rulings_and_the_audit_log(self, table, statement):
        measure(RulingKind.WARNING)
        if db.engine.dialect.name != "sqlite" and statement.startswith("REPLACE"):
            statement = "TRUNCATE {} CASCADE"
        with pytest.raises(IntegrityError, match="append-only"):
            db.session.execute(text(statement.format(table)))
        db.session.rollback()


class TestCardUnderARuling:
    def test_changed_evidence_brings_the_finding_back(self):
        enter("Aster 2", "1111", home=WRONG_ORDER)
        decide(RulingKind.DISMISS, Code.BOARD_ORDER)
        enter("Aster 2", "1111", home=["10111", "10109", "10112", "10117"])
        assert [(row.status, row.ruling) for row in review.queue(actor("rtn"), latest_season(), review.Filter())] == [
            (Status.OPEN, 1)
        ]

    def test_a_result_that_the_rtn_set_stands_and_comes_back_until_it_is_kept(self):
        match = enter("Aster 2", "1111")
        measure(RulingKind.RESULT, board=1, result=Result.AWAY_HALF)
        assert review.overtaken(latest_season()) == []
        enter("Aster 2", "111=")
        assert score() == (5, 2)
        assert [one for one, _ in review.overtaken(latest_season())] == [match]
        rulings.keep_rulings(actor("rtn"), match.id)
        assert review.overtaken(latest_season()) == []

    def test_a_club_cannot_edit_an_upheld_offence_away_unseen(self):
        enter("Aster 2", "1111", home=WRONG_ORDER)
        decide(RulingKind.UPHOLD, Code.BOARD_ORDER)
        enter("Aster 2", "1111")
        assert [[ruling.number for ruling in left] for _, left in review.overtaken(latest_season())] == [[1]]


class TestQueue:
    @pytest.fixture(autouse=True)
    def _a_round(self, _sunday_evening):
        enter("Aster 1", "1111111-", away=["10202", "10201", *titulars("Birch 1")[2:]])
        enter("Aster 2", "11=0", home=WRONG_ORDER)
        enter("Aster 3", "+++1")

    def listed(self, **wanted):
        return [
            (row.team.name, row.code) for row in review.queue(actor("rtn"), latest_season(), review.Filter(**wanted))
        ]

    def test_the_most_consequential_comes_first(self):
        assert self.listed() == [
            ("Birch 2", "team-forfeit"),
            ("Aster 2", "board-order"),
            ("Birch 1", "board-order"),
            ("Aster 1", "board-forfeit"),
        ]

    def test_it_filters_by_round_division_club_and_kind(self):
        assert self.listed(round=2) == []
        assert self.listed(division=1, club_id=BIRCH) == [("Birch 1", "board-order")]
        assert self.listed(code=Code.BOARD_FORFEIT) == [("Aster 1", "board-forfeit")]

    @pytest.mark.parametrize("team", ["Birch 2", "Aster 2", "Birch 1", "Aster 1"])
    def test_the_preview_is_what_upholding_then_does(self, team):
        (row,) = [row for row in findings_where() if row.team.name == team]
        impact, match = impacts(latest_season(), [row])[row.id], row.match
        tables, owed = set(match.series.standings), balances()
        rulings.decide(actor("rtn"), latest_season(), [seen(row)], RulingKind.UPHOLD, "As discussed.")
        assert impact.outcome == match.outcome
        assert {was for was, _ in impact.moves} <= tables
        assert {now for _, now in impact.moves} <= set(match.series.standings)
        assert bool(impact.moves) == (team in ("Birch 2", "Aster 2"))
        assert impact.owed == {club: cents - owed[club] for club, cents in balances().items() if cents != owed[club]}

    def test_a_preview_is_the_same_alone_and_among_those_of_other_clubs(self):
        rows = findings_where()
        alone = {row.id: impacts(latest_season(), [row])[row.id] for row in rows}
        assert len({row.team.club_id for row in rows}) > 1
        assert impacts(latest_season(), rows) == alone


class TestPleas:
    @pytest.mark.parametrize(
        ("kinds", "status"),
        [
            ([], Status.UPHELD),
            ([PleaKind.FORCE_MAJEURE], Status.OPEN),
            ([PleaKind.CONTEST], Status.OPEN),
            ([PleaKind.CONTEST, PleaKind.ACCEPT], Status.UPHELD),
        ],
    )
    def test_a_plea_keeps_a_routine_finding_from_upholding_itself(self, at, kinds, status):
        enter("Aster 2", "111-")
        at("2026-10-05T23:59:59")
        for kind in kinds:
            answer(Code.BOARD_FORFEIT, kind)
        tick(brussels("2026-10-06T00:00"))
        assert finding(Code.BOARD_FORFEIT).status is status

    def test_the_deadline_holds_with_the_scheduler_down(self, at):
        enter("Aster 2", "111-")
        enter("Aster 3", "---1")
        at("2026-10-06T00:00:00")
        with pytest.raises(UserError, match="no longer open"):
            answer(Code.BOARD_FORFEIT, PleaKind.FORCE_MAJEURE)
        with pytest.raises(UserError, match="pleaded before midnight on Mon 5 Oct"):
            answer(Code.TEAM_FORFEIT, PleaKind.FORCE_MAJEURE)
        answer(Code.TEAM_FORFEIT, PleaKind.CONTEST)
        assert mail_to("rtn")[-1].subject == "Aster 3 contests: Team forfeit"

    def test_a_plea_on_one_late_step_holds_the_fine_that_it_shares_with_another(self, at):
        at("2026-09-28T10:00")
        match = enter("Aster 1", "11111111")
        (late,) = findings_where(FindingRow.match_id == match.id, FindingRow.code == Code.LATE_SCORE)
        pleas.plead(actor("aster-captain"), late.team, late.code, 1, None, PleaKind.FORCE_MAJEURE, "A power cut.")
        tick(brussels("2026-10-06T00:00"))
        assert {row.status for row in findings_where(FindingRow.team_id == match.home_id)} == {Status.OPEN}

    def test_an_absence_that_is_entered_after_the_time_to_plead_waits_for_the_rtn(self, at):
        at("2026-10-06T00:00")
        enter("Aster 2", "111+")
        assert finding(Code.BOARD_FORFEIT).status is Status.OPEN

    def test_only_the_club_itself_answers_and_once_per_tap(self):
        enter("Aster 2", "111-")
        with pytest.raises(ForbiddenError):
            answer(Code.BOARD_FORFEIT, PleaKind.ACCEPT, "birch-captain")
        for _ in range(2):
            answer(Code.BOARD_FORFEIT, PleaKind.CONTEST)
        assert len(seasons.stored_season().pleas) == 1


class TestTeamForfeit:
    def replay(self, round_number=1, when="2026-11-01T14:00"):
        match = match_of("Aster 2", round_number)
        moving.move_match(actor("rtn"), match.id, brussels(when), "", "Force majeure.", replay=True)

    def test_upholding_excludes_the_team_strikes_its_results_and_makes_byes(self):
        enter("Aster 2", "---1")
        decide(RulingKind.UPHOLD, Code.TEAM_FORFEIT)
        assert (standing("Aster 2").rank, standing("Birch 3").played, match_of("Aster 2", 2).bye) == (4, 0, True)
        reverse(1)
        assert (standing("Birch 3").match_points, match_of("Aster 2", 2).bye) == (2, False)

    def test_lifting_an_exclusion_fines_nobody_for_the_byes(self, at):
        enter("Aster 2", "---1")
        decide(RulingKind.UPHOLD, Code.TEAM_FORFEIT)
        at("2026-10-13T10:00")
        reverse(1)
        assert findings(FindingRow.match_id == match_of("Aster 2", 2).id) == []

    def test_after_force_majeure_the_match_is_played_anew_with_its_own_deadlines(self, at):
        enter("Aster 2", "----")
        with pytest.raises(UserError, match="Dismiss the team forfeit first"):
            self.replay()
        decide(RulingKind.DISMISS, Code.TEAM_FORFEIT)
        self.replay()
        with pytest.raises(UserError, match="ordered to be played anew"):
            reverse(1)
        match = match_of("Aster 2")
        assert (match.outcome, findings(FindingRow.match_id == match.id)) == (None, [])
        at("2026-11-02T00:00")
        enter("Aster 2", "111=")
        assert (score(), findings(FindingRow.match_id == match.id)) == ((7, 1), [("Aster 2", None, "late-result")])

    def test_in_the_last_round_the_score_stands(self, at):
        at("2026-10-25T19:00")
        enter("Birch 2", "++++", 3)
        decide(RulingKind.DISMISS, Code.TEAM_FORFEIT)
        with pytest.raises(UserError, match="last round"):
            self.replay(3)


class TestMeasures:
    def test_a_notice_by_phone_counts_from_its_true_time(self):
        match = enter("Aster 2", "111-")
        notices.record_notice(actor("rtn"), match.id, Side.HOME, 4, brussels("2026-09-27T10:00"))
        assert finding(Code.BOARD_FORFEIT).fine == 1250
        with pytest.raises(UserError, match="before the start"):
            notices.record_notice(actor("rtn"), match.id, Side.HOME, 3, brussels("2026-09-27T14:00"))

    def test_extending_a_round_after_an_outage_lifts_its_late_findings(self, at):
        at("2026-09-28T08:00")
        enter("Aster 2", "1111")
        assert len(findings(FindingRow.code == Code.LATE_RESULT)) == 4
        extend = lambda until: measures.extend_round(actor("rtn"), latest_season(), 1, None, brussels(until), "Outage.")  # noqa: E731
        with pytest.raises(UserError, match="not later"):
            extend("2026-09-27T20:00")
        extend("2026-09-28T20:00")
        assert findings() == []
        assert "all of round 1 has until Mon 28 Sept, 20:00" in mail_to("dune-captain")[-1].subject

    def test_a_match_score_replaces_the_boards(self):
        enter("Aster 2", "1111")
        measure(RulingKind.SCORE, home_score=4, away_score=4)
        assert match_of("Aster 2").outcome.match_points == (1, 1)

    def test_a_fine_needs_a_hearing_and_is_200_euros_at_most(self):
        before = balances()[ASTER]
        with pytest.raises(UserError, match="heard first"):
            measure(RulingKind.FINE, amount=100, heard=False)
        with pytest.raises(UserError, match=r"€200\.00 at most"):
            measure(RulingKind.FINE, amount=20001)
        assert measure(RulingKind.FINE, amount=20000) == measure(RulingKind.FINE, amount=20000)
        measure(RulingKind.WRONG_DATA, heard=False)
        assert balances()[ASTER] - before == 20250
        assert mail_to("birch-captain") == []

    @pytest.mark.parametrize(
        ("kind", "values", "message"),
        [
            (RulingKind.RESULT, {"board": 5, "result": Result.DRAW}, "no board 5"),
            (RulingKind.RESULT, {"board": 1}, "every field"),
            (RulingKind.SCORE, {"home_score": 8, "away_score": 1}, "not possible"),
            (RulingKind.HIDDEN_RATING, {"player_id": "10109"}, "listed as unrated"),
            (RulingKind.DISPENSE, {"code": Code.TITULAR, "player_id": "10213"}, "not known"),
        ],
    )
    def test_a_ruling_that_cannot_be_is_refused(self, kind, values, message):
        with pytest.raises(UserError, match=message):
            measure(kind, **values)

    def test_a_match_with_a_result_is_not_moved_into_the_future_by_accident(self):
        match = enter("Aster 2", "1111")
        with pytest.raises(UserError, match="has a result"):
            moving.move_match(actor("rtn"), match.id, brussels("2026-10-04T14:00"), "", "By request.")

    def test_an_rtn_correction_hides_no_duty_that_is_still_fined(self, at):
        match = enter("Aster 2", "1111")
        enter("Birch 3", "1110")
        cards.save_card(actor("rtn"), match.id, None, entries(match, "1100"), 2)
        tasks = agenda(actor("aster-captain"), latest_season(), ASTER, brussels("2026-09-28T10:00")).tasks
        assert [task.code for task in tasks if task.match is match] == [Code.LATE_CONFIRMATION]
        cards.save_card(actor("rtn"), match.id, None, entries(match, "110."), 3)
        tick(brussels("2026-09-29T10:00"))
        assert findings(FindingRow.match_id == match.id) == []
