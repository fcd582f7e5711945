"""Nobody is fined before the full time to answer, which runs from when the finding arose."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import entries_where
from interclub.league.closing.operations import seasons
from interclub.league.disputes import queries as disputes_queries
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.matchday.operations import cards, notices
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.rescheduling.operations import moving
from interclub.league.rulings.operations import pleas, rulings
from interclub.league.rulings.queries import review
from interclub.league.rulings.queries import rulings as reading
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import DisputeOutcome
from interclub.rules.league.finding import Status
from interclub.rules.league.judge import judge
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.setup_effect import setup_effect
from interclub.seasons.models import latest_season
from tests.support import ended
from tests.support.desk import answer, decide, finding, measure
from tests.support.disputes import file
from tests.support.league import ASTER, actor, brussels, captain_of, enter, entries, mail_to, match_of, small_season


@pytest.fixture(autouse=True)
def _verified(league):
    yield
    assert verify() == []


@pytest.fixture
def until(at):
    """Moves the clock, and runs the jobs."""

    def move(moment):
        at(moment)
        assert not tick(clock.now()).failing

    return move


@pytest.fixture
def play(at):
    """The home team enters the card on the day of round 1, and the visitor signs it."""

    def played(team, results):
        at("2026-09-27T19:00")
        cards.sign_card(actor("birch-captain"), enter(team, results).id, Side.AWAY, 1)

    return played


def correct(team, results, round_number=1):
    match = match_of(team, round_number)
    cards.save_card(actor("rtn"), match.id, None, entries(match, results), len(match.cards))


def own(team, round_number=1):
    rows = findings_where(FindingRow.match_id == match_of(team, round_number).id)
    return [row for row in rows if row.team.name == team]


def fined(team, round_number=1):
    posted = (row.record for row in entries_where())
    return sum(entry.amount for entry in posted if (entry.team, entry.round) == (team, round_number))


def assert_fined_when_the_day_ends(until, team, day, cents, round_number=1):
    until(f"{day}T23:59:59")
    assert fined(team, round_number) == 0
    until(f"{date.fromisoformat(day) + timedelta(days=1)}T00:00")
    assert fined(team, round_number) == cents


def waiting(team):
    return [
        row.code for row in review.queue(actor("rtn"), latest_season(), review.Filter(round=1)) if row.team.name == team
    ]


@pytest.mark.slow
class TestArising:
    def test_a_forfeit_on_the_days_card_is_fined_when_the_eighth_day_ends(self, play, until):
        play("Aster 1", "=-======")
        assert_fined_when_the_day_ends(until, "Aster 1", "2026-10-05", 12500)

    @pytest.mark.parametrize(("added", "last_day"), [("2026-10-04", "2026-10-12"), ("2026-10-07", "2026-10-15")])
    def test_a_forfeit_that_is_added_later_gets_eight_days_from_then(self, play, until, added, last_day):
        play("Aster 1", "========")
        until(f"{added}T12:00")
        correct("Aster 1", "=-======")
        until(f"{added}T12:01")
        assert reading.kinds_open(finding(Code.BOARD_FORFEIT), clock.now()) == list(PleaKind)
        invitation = next(
            mail.body for mail in mail_to("aster-captain") if "Board 2" in mail.body and "Answer" in mail.body
        )
        assert f"{int(last_day[8:])} Oct" in invitation
        assert_fined_when_the_day_ends(until, "Aster 1", last_day, 12500)

    def test_a_plea_within_that_time_holds_it(self, play, until):
        play("Aster 1", "========")
        until("2026-10-07T12:00")
        correct("Aster 1", "=-======")
        until("2026-10-15T23:00")
        answer(Code.BOARD_FORFEIT, PleaKind.FORCE_MAJEURE)
        until("2026-10-16T00:00")
        assert (fined("Aster 1"), waiting("Aster 1")) == (0, [Code.BOARD_FORFEIT])

    def test_a_fine_that_grows_is_open_again_and_one_that_shrinks_stays_posted(self, play, until):
        play("Aster 1", "=-======")
        until("2026-10-07T12:00")
        notices.record_notice(actor("rtn"), match_of("Aster 1").id, Side.HOME, 2, brussels("2026-09-26T12:00"))
        assert fined("Aster 1") == 10000
        notices.withdraw(actor("rtn"), match_of("Aster 1").id, Side.HOME, 2)
        assert_fined_when_the_day_ends(until, "Aster 1", "2026-10-15", 12500)

    @pytest.mark.parametrize("kind", [RulingKind.UPHOLD, RulingKind.DISMISS])
    def test_a_reversal_gives_a_new_time_and_a_new_invitation(self, play, until, kind):
        play("Aster 1", "=-======")
        until("2026-09-27T19:01")
        decide(kind, Code.BOARD_FORFEIT)
        until("2026-10-07T12:00")
        rulings.reverse(actor("rtn"), latest_season(), 1, "A mistake.")
        until("2026-10-07T12:01")
        assert "Answer before midnight on Thu 15 Oct" in "".join(mail.body for mail in mail_to("aster-captain"))
        assert_fined_when_the_day_ends(until, "Aster 1", "2026-10-15", 12500)

    def test_a_match_that_is_moved_into_the_past_is_not_fined_at_once(self, until):
        until("2026-10-09T12:00")
        match = match_of("Aster 2", 2)
        moving.move_match(actor("rtn"), match.id, brussels("2026-09-29T20:00"), "", "It was played early.")
        assert_fined_when_the_day_ends(until, match.home.name, "2026-10-17", 750, 2)

    def test_an_open_finding_loses_no_time_when_its_match_moves_back(self, play, until):
        play("Aster 1", "=-======")
        until("2026-09-28T12:00")
        moving.move_match(actor("rtn"), match_of("Aster 1").id, brussels("2026-09-22T14:00"), "", "Played early.")
        assert_fined_when_the_day_ends(until, "Aster 1", "2026-10-06", 12500 + 750)

    def test_an_extended_deadline_that_is_missed_counts_from_its_own_day(self, at, until):
        at("2026-09-27T19:00")
        measure(RulingKind.EXTEND, until=brussels("2026-10-07T12:00"))
        assert_fined_when_the_day_ends(until, "Aster 2", "2026-10-15", 750)

    def test_a_missed_signature_counts_from_its_deadline_however_late_the_jobs_run(self, at, until):
        at("2026-09-27T19:00")
        enter("Aster 1", "========")
        assert_fined_when_the_day_ends(until, "Birch 1", "2026-10-06", 750)

    def test_what_a_lifted_exclusion_brings_back_gets_its_time(self, play, at, until):
        play("Aster 1", "========")
        at("2026-10-11T19:00")
        match = match_of("Aster 1", 2)
        correct("Aster 1", "=x======", 2)
        number = measure(RulingKind.EXCLUDE, "Aster 1")
        until("2026-10-21T12:00")
        rulings.reverse(actor("rtn"), latest_season(), number, "A mistake.")
        assert_fined_when_the_day_ends(until, match.away.name, "2026-10-29", 12500, 2)

    def test_a_result_that_was_set_earlier_upholds_no_forfeit_that_comes_after_it(self, play, at):
        play("Aster 1", "========")
        measure(RulingKind.RESULT, "Aster 1", board=2, result=Result.AWAY_WINS)
        at("2026-09-27T20:00")
        correct("Aster 1", "=-======")
        assert (fined("Aster 1"), waiting("Aster 1")) == (0, [Code.BOARD_FORFEIT])

    def test_a_result_that_is_brought_back_upholds_its_findings_again(self, play, at):
        play("Aster 1", "=-======")
        measure(RulingKind.RESULT, "Aster 1", board=2, result=Result.AWAY_WINS)
        for number, day in ((1, 29), (2, 30)):
            at(f"2026-09-{day}T12:00")
            rulings.reverse(actor("rtn"), latest_season(), number, "A mistake.")
        assert fined("Aster 1") == 12500

    def test_a_finding_whose_time_would_end_after_the_45_days_lapses(self, play, at, until):
        play("Aster 1", "========")
        at("2026-12-05T12:00")
        correct("Aster 1", "=-======")
        until("2026-12-20T12:00")
        assert (fined("Aster 1"), own("Aster 1")[0].status) == (0, Status.LAPSED)

    def test_a_change_of_the_rulebook_is_previewed_with_the_time_that_it_gives(self, play, until):
        play("Aster 1", "=-======")
        until("2026-10-02T12:00")
        before = stored_season()
        shorter = replace(before, pinned=small_season(overrides={"review": {"plea_days": 2}}).pinned)
        assert setup_effect(before, shorter, clock.now()).owed == {}

    def test_the_time_survives_an_export_and_is_not_known_before_it_began(self, play, until, tmp_path):
        play("Aster 1", "========")
        until("2026-10-07T12:00")
        correct("Aster 1", "=-======")
        write_season(stored_season(), tmp_path / "out")
        import_season(SYSTEM, replace(read_season(tmp_path / "out"), name="again", ledger=()))
        again = stored_season("again")
        assert judge(again, clock.now()).findings == judge(stored_season("2026-27"), clock.now()).findings
        assert Code.BOARD_FORFEIT not in {one.code for one in again.as_of(brussels("2026-10-07T11:59")).arisings}

    def test_a_club_accepts_only_the_fine_that_it_saw(self, play):
        notices.announce(actor("aster-captain"), match_of("Aster 1").id, Side.HOME, 2)
        play("Aster 1", "=-======")
        shown = fingerprint(reading.charge(finding(Code.BOARD_FORFEIT).record))
        notices.withdraw(actor("rtn"), match_of("Aster 1").id, Side.HOME, 2)
        team = match_of("Aster 1").home
        with pytest.raises(UnconfirmedError):
            pleas.plead(actor("aster-captain"), team, Code.BOARD_FORFEIT, 1, 2, PleaKind.ACCEPT, "", shown)


class TestForceMajeureAfterARuling:
    @pytest.fixture(autouse=True)
    def _upheld_on_day_one(self, league, at):
        at("2026-09-27T19:00")
        enter("Aster 2", "----")
        at("2026-09-28T09:00")
        decide(RulingKind.UPHOLD, Code.TEAM_FORFEIT, 8000)

    def test_it_can_be_pleaded_until_the_eighth_day_ends(self, at):
        told = "Aster 2 can still plead force majeure before midnight on Mon 5 Oct"
        assert any(told in mail.body for mail in mail_to("aster-club"))
        at("2026-10-05T23:59:59")
        assert reading.kinds_open(finding(Code.TEAM_FORFEIT), clock.now()) == [PleaKind.FORCE_MAJEURE]
        at("2026-10-06T00:00")
        with pytest.raises(UserError, match="no longer open"):
            answer(Code.TEAM_FORFEIT, PleaKind.FORCE_MAJEURE)

    def test_the_rtn_finds_it_in_the_queue_and_can_accept_it(self):
        assert waiting("Aster 2") == []
        answer(Code.TEAM_FORFEIT, PleaKind.FORCE_MAJEURE)
        assert (waiting("Aster 2"), fined("Aster 2")) == ([Code.TEAM_FORFEIT], 8000)
        assert "after ruling 1" in mail_to("rtn")[-1].body
        decide(RulingKind.DISMISS, Code.TEAM_FORFEIT)
        assert (waiting("Aster 2"), fined("Aster 2"), match_of("Aster 2").home.excluded_in) == ([], 0, None)

    @pytest.mark.parametrize("when", ["2026-09-28T09:00", "2026-12-20T12:00"])
    def test_rejecting_it_keeps_the_fine_as_amended_even_after_the_45_days(self, at, when):
        answer(Code.TEAM_FORFEIT, PleaKind.FORCE_MAJEURE)
        at(when)
        assert decide(RulingKind.UPHOLD, Code.TEAM_FORFEIT) == 1
        assert (waiting("Aster 2"), fined("Aster 2")) == ([], 8000)


class TestAppealAgainstARoutineFine:
    def ground(self, code=Code.BOARD_FORFEIT, board=2):
        return disputes_queries.on_fine(match_of("Aster 1"), match_of("Aster 1").home, code, board)

    @pytest.mark.parametrize(("lower", "left"), [(None, 0), (5000, 5000)])
    def test_the_outcome_is_posted_to_the_ledger(self, play, until, lower, left):
        play("Aster 1", "=-======")
        until("2026-10-06T00:00")
        assert "commission must be sent before midnight on Tue 20 Oct" in "".join(m.body for m in mail_to("aster-club"))
        appeal = file(self.ground())
        assert outcomes.decide(actor("rtn"), appeal.id, DisputeOutcome.ALLOWED, "Ill.", outcomes.Remedy(fine=lower))
        until("2026-10-30T00:00")
        assert (fined("Aster 1"), fined("Birch 1")) == (left, -left // 2)

    def test_it_is_open_to_the_fined_club_once_for_fourteen_days(self, play, until):
        play("Aster 1", "=-======")
        with pytest.raises(UserError, match="No such fine"):
            file(self.ground())
        until("2026-10-06T00:00")
        with pytest.raises(ForbiddenError):
            filing.file(actor("birch-captain"), self.ground(), "Too little.")
        assert "time is over" in self.ground().obstacle(brussels("2026-10-21T00:00"))
        until("2026-10-20T23:59")
        file(self.ground())
        with pytest.raises(ConflictError, match="already"):
            file(self.ground(), "Once more.")

    def test_the_time_runs_from_the_mail_if_the_jobs_were_down(self, play, until):
        play("Aster 1", "=-======")
        until("2026-10-24T12:00")
        assert self.ground().deadline.at == brussels("2026-11-08T00:00")

    def test_late_steps_share_one_fine_and_so_one_appeal(self, until, tmp_path):
        until("2026-10-06T00:00")
        assert {row.code for row in own("Aster 1")} == {Code.LATE_SCORE, Code.LATE_RESULT}

        def offered():
            return [
                one
                for one in disputes_queries.open_appeals(latest_season(), ASTER, clock.now())
                if one.team.name == "Aster 1"
            ]

        (ground,) = offered()
        appeal = file(ground)
        assert offered() == []
        outcomes.decide(actor("rtn"), appeal.id, DisputeOutcome.ALLOWED, "The server was down.")
        assert fined("Aster 1") == 0
        write_season(stored_season(), tmp_path / "out")
        assert read_season(tmp_path / "out").disputes == stored_season().disputes


def test_closing_the_season_takes_no_plea_away_and_waits_for_one_that_was_made(at):
    at("2026-09-14T12:00")
    season = ended.add_ended(level=frozenset())
    match = matches_where(MatchRow.season_id == season.id, MatchRow.round == 3)[0]
    ended.play(match, "111====-" if match.outcome.match_points[0] else "000====-")
    (row,) = findings_where(FindingRow.match_id == match.id)
    keys = [row.record.key]
    rulings.decide(SYSTEM, season, keys, RulingKind.UPHOLD, "As the card shows.")
    ended.close()
    pleas.plead(captain_of(row.team.name), row.team, row.code, 3, 8, PleaKind.FORCE_MAJEURE, "Snow.")
    seasons.reopen(SYSTEM, season, "A plea.")
    with pytest.raises(UserError, match="pleaded force majeure"):
        ended.close()
    rulings.decide(SYSTEM, season, keys, RulingKind.DISMISS, "Force majeure.")
    ended.close()
