"""Reassessing only what a write can touch gives what judging the whole season gives."""

from collections import Counter
from datetime import date, timedelta
from random import Random
from unittest.mock import Mock, patch

import pytest

from interclub.core import clock
from interclub.errors import UserError
from interclub.league import assessment
from interclub.league.loading import load_season
from interclub.league.matchday.operations import cards, notices
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import FindingRow, findings_where, rulings_of
from interclub.league.rescheduling.operations import moving
from interclub.league.rulings.operations import measures, pleas, rulings
from interclub.league.rulings.queries import review
from interclub.league.season_folder.operations import seasons
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league import closing
from interclub.rules.league.codes import Code
from interclub.rules.league.judge import judge
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import latest_season
from tests.support.desk import seen
from tests.support.league import CLUBS, actor, brussels, enter, entries, findings, player, titulars


def some_lineup(rng, team):
    """Mostly legal; now and then with anybody at all, of any club."""
    players = titulars(team.name)
    while rng.random() < 0.5:
        club = team.club_id if rng.random() < 0.8 else rng.choice(list(CLUBS))
        players[rng.randrange(len(players))] = player(club, rng.randint(1, 21))
    return players


def save(rng, match):
    results = rng.choices(rng.choice(["10=", "10=+-x", "10=.", "--1"]), k=match.series.rules.boards)
    boards = entries(match, results, *(some_lineup(rng, team) for team in match.teams))
    cards.save_card(actor("rtn"), match.id, rng.choice([*SIDES, None]), boards, len(match.cards))


def sign(rng, match):
    cards.sign_card(actor("rtn"), match.id, rng.choice(SIDES), len(match.cards))


def announce(rng, match):
    rng.choice([notices.announce, notices.withdraw])(actor("rtn"), match.id, rng.choice(SIDES), rng.choice([None, 1]))


def run_jobs(rng, match):
    assert not tick(clock.now()).failing


def decide(rng, match):
    found = findings_where()
    ticked = [seen(row) for row in rng.sample(found, min(len(found), rng.randint(1, 3)))]
    kind, amount = rng.choice([(RulingKind.UPHOLD, None), (RulingKind.UPHOLD, 333), (RulingKind.DISMISS, None)])
    rulings.decide(actor("rtn"), match.season, ticked, kind, "So ruled.", amount)


def rule(rng, match):
    team, today = rng.choice(match.teams), clock.now().date()
    kind, values = rng.choice(
        [
            (RulingKind.RESULT, {"board": 1, "result": rng.choice(list(Result))}),
            (RulingKind.SCORE, {"home_score": 3, "away_score": 1}),
            (RulingKind.FINE, {"amount": rng.randint(1, 20000)}),
            (RulingKind.EXCLUDE, {}),
            (RulingKind.EXTEND, {"until": clock.now() + timedelta(days=1)}),
            (RulingKind.DISPENSE, {"code": Code.BOARD_ORDER}),
            (RulingKind.SUSPEND, {"player_id": titulars(team.name)[0], "first_day": today, "last_day": date.max}),
        ]
    )
    measures.take(actor("rtn"), match.id, Ruling(0, kind, clock.now(), 0, team.name, "So ruled.", **values), heard=True)


def reverse(rng, match):
    rulings.reverse(actor("rtn"), match.season, rng.randint(1, len(rulings_of(match.season)) + 1), "No.")


def plead(rng, match):
    for row in findings_where(FindingRow.match_id == match.id)[:1]:
        pleas.plead(actor("rtn"), row.team, row.code, row.round, row.board, rng.choice(list(PleaKind)), "Well.")


def replay(rng, match):
    moving.move_match(actor("rtn"), match.id, clock.now() + timedelta(days=2), "", "Storm.", replay=True)


def check_what_is_read_as_stored():
    season, rows = latest_season(), findings_where()
    for now in (season.assessed_at, clock.now()):
        with patch.object(assessment, "FIRST_UNPLAYED", 1):
            part, read, more = assessment.current_judgement(season, now)
        fresh = judge(whole := load_season(season).season, now)
        assert (read.exclusions, read.tables) == (fresh.exclusions, fresh.tables)
        assert read.outcomes == {key: one for key, one in fresh.outcomes.items() if key in part.match_ids}
        assert read.byes == fresh.byes & part.match_ids.keys()
        shown, right = closing.preview(part.season, read), closing.preview(whole, fresh)
        assert shown.revision == right.revision
        assert {match.key for match in shown.unplayed} <= {match.key for match in right.unplayed}
        assert (len(shown.unplayed) + more, shown.is_ready) == (len(right.unplayed), right.is_ready)
        assert {one.key: one for one in read.findings} == {one.key: one for one in fresh.findings}
    previews = review.impacts(season, rows)
    with patch.object(review, "stays_in_its_match", return_value=False):
        assert previews == review.impacts(season, rows)


ACTIONS = (*[save] * 6, sign, announce, run_jobs, run_jobs, decide, decide, rule, reverse, reverse, plead, replay)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_after_any_sequence_of_writes_the_stored_tables_and_ledger_equal_a_full_recomputation(league, at, seed):
    rng, moment, done = Random(seed), brussels("2026-09-26T12:00"), Counter()
    for step in range(100):
        moment += timedelta(hours=rng.choice([0, 1, 9, 30, 60]))
        at(moment.replace(tzinfo=None).isoformat())
        action = rng.choice(ACTIONS)
        try:
            action(rng, rng.choice(matches_where()))
        except UserError:
            continue
        done[action] += 1
        assert seasons.verify() == [], (step, action.__name__)
        if step % 20 == 19:
            check_what_is_read_as_stored()
    assert all(done[action] for action in (save, decide, rule, reverse, run_jobs))
    assert len({code for _, _, code in findings()}) > 4


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_cards_saved_out_of_the_order_of_their_dates_leave_what_a_full_recomputation_gives(league, at, seed):
    """The clock stands still, so no match falls due, and each card is judged from its own date on."""
    rng, saved = Random(seed), 0
    notices.announce(actor("rtn"), matches_where(MatchRow.round == 2)[0].id, Side.AWAY, None)
    at(f"{matches_where()[-1].first_date}T20:00")
    run_jobs(rng, None)
    for step in range(40):
        action = rng.choice([save] * 5 + [decide])
        try:
            action(rng, rng.choice(matches_where()))
        except UserError:
            continue
        saved += action is save
        assert seasons.verify() == [], (step, action.__name__)
    assert saved > 10


def test_signatures_around_their_deadlines_leave_what_a_full_recomputation_gives(league, at):
    rng, moment, signatures = Random(0), brussels("2026-09-27T17:00"), 0
    for step in range(40):
        moment += timedelta(hours=rng.choice([0, 0, 1, 3]))
        at(moment.replace(tzinfo=None).isoformat())
        match = rng.choice(matches_where(MatchRow.round == 1)[:4])
        action = rng.choice([sign, sign, save, run_jobs]) if match.cards else save
        try:
            action(rng, match)
        except UserError:
            continue
        signatures += action is sign
        assert seasons.verify() == [], (step, action.__name__)
    assert signatures > 3


@pytest.mark.parametrize(("when", "late"), [("2026-09-27T19:30", False), ("2026-09-29T19:30", True)])
def test_only_a_late_signature_has_the_clubs_judged_again(league, at, monkeypatch, when, late):
    at("2026-09-27T19:00")
    match = enter("Aster 2", "11=0")
    at(when)
    run_jobs(None, match)
    monkeypatch.setattr(assessment, "judge_clubs", spy := Mock(wraps=assessment.judge_clubs))
    cards.sign_card(actor("birch-captain"), match.id, Side.AWAY, 1)
    assert spy.called == late
    assert bool(findings(FindingRow.match_id == match.id, FindingRow.code == Code.LATE_SIGNATURE)) == late
    assert seasons.verify() == []
