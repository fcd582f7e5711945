"""The invented league keeps its promises at any moment and for any seed."""

from collections import Counter
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from statistics import mean
from zoneinfo import ZoneInfo

import pytest

from interclub.demo.featured import showcase
from interclub.demo.league import invent_season
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.rules.league.judge import judge
from interclub.rules.league.match import StepKind
from interclub.rules.league.offences import LATE, ROUTINE
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.ruling import RulingKind

BRUSSELS = ZoneInfo("Europe/Brussels")
SUNDAY = datetime(2026, 11, 22, 18, 30, tzinfo=BRUSSELS)
CASES = {
    "sunday-evening": (SUNDAY, 1),
    "midnight-of-new-year": (datetime(2026, 12, 31, 23, tzinfo=UTC), 1),
    "last-moment-of-a-day": (datetime(2027, 7, 14, 23, 59, 59, 999_999, tzinfo=BRUSSELS), 2),
    "just-before-the-start": (datetime(2028, 2, 29, 13, 59, 59, tzinfo=BRUSSELS), 3),
    "at-the-start": (datetime(2027, 5, 3, 14, tzinfo=BRUSSELS), 4),
    "clocks-go-forward": (datetime(2027, 3, 28, 3, 5, tzinfo=BRUSSELS), 5),
    "clocks-go-back": (datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=BRUSSELS), 6),
}
FIRST, *OTHERS = CASES
invented = cache(invent_season)


@pytest.fixture(scope="module", params=[FIRST, *(pytest.param(name, marks=pytest.mark.slow) for name in OTHERS)])
def case(request):
    return CASES[request.param]


@pytest.fixture(scope="module")
def now(case):
    return case[0].astimezone(UTC)


@pytest.fixture(scope="module")
def season(case):
    return invented(*case)


@pytest.fixture(scope="module")
def judgement(season, now):
    return judge(season, now)


def in_round(season, number):
    return [match for match in season.matches if match.round == number]


def test_the_league_is_full_size(season):
    assert (len(season.clubs), len(season.teams)) == (120, 340)
    assert 4300 <= len(season.players) <= 4700
    assert {team.club_id for team in season.teams.values()} == season.clubs.keys()
    sizes = Counter(team.series for team in season.teams.values())
    assert {(season.series[code].division, size) for code, size in sizes.items()} == {
        *((division, 12) for division in range(1, 6)),
        (5, 11),
    }


def test_teams_of_a_club_share_a_series_only_if_they_must_and_then_meet_first(season):
    for club_id in season.clubs:
        teams = season.teams_of(club_id)
        assert sum(team.division == 1 for team in teams) <= 1
        for division, count in Counter(team.division for team in teams).items():
            available = sum(series.division == division for series in season.series.values())
            assert len({team.series for team in teams if team.division == division}) == min(count, available)
    derbies = [match for match in season.matches if len({season.teams[team].club_id for team in match.teams}) == 1]
    assert {match.round for match in derbies} == {1}


def test_every_list_is_legal_with_its_titulars_marked(season):
    assert list_problems(season) == []
    marked = Counter(entry.titular_of for entries in season.lists.values() for entry in entries if entry.titular_of)
    assert marked == {team: season.division_of(team).boards for team in season.teams}


def test_round_six_is_today_and_has_started(season, now):
    local = now.astimezone(BRUSSELS)
    (dates,) = {series.dates for series in season.series.values()}
    assert [(day - local.date()).days for day in dates[4:7]] == [-7, 0, 7]
    assert {(later - earlier).days for earlier, later in pairwise(dates[:5])} == {14, 21}
    for match in season.matches:
        start = match.starts_at.astimezone(BRUSSELS)
        assert match.timed
        assert start.date() == match.first_date == dates[match.round - 1]
        assert (match.starts_at <= now) == (match.round <= 6)
        assert (start.time() == time(14)) == (match.round != 6 or local.hour >= 14)


def test_no_fact_is_dated_after_now(season, now):
    assert season.as_of(now) == season
    assert all(club.list_filed_at < now for club in season.clubs.values())


def test_paperwork_follows_the_start_in_order(season):
    for match in season.matches:
        moments = [match.starts_at, *(step.at for step in match.steps)]
        assert moments == sorted(moments)
        assert all(lineup.at < match.starts_at for lineup in match.lineups if lineup)


def test_past_cards_are_complete_signed_by_both_and_match_the_lineups(season, judgement):
    past = [match for match in season.matches if match.round < 6 and match.key not in judgement.byes]
    played = [match for match in past if not any(judgement.outcomes[match.key].team_forfeit)]
    assert len(played) == len(past) - 1
    for match in played:
        assert match.card.is_complete
        assert len(match.card.boards) == season.division_of(match.teams[0]).boards
        assert bool(match.first(StepKind.SCORE)) == (season.teams[match.teams[0]].division == 1)
        for side in SIDES:
            assert match.signature(side)
            assert match.lineups[side].players == tuple(board.players[side] for board in match.card.boards)


def test_a_correction_is_a_second_revision_by_the_visitor(season):
    corrected = [match for match in season.matches if match.first(StepKind.CORRECTED)]
    assert len(corrected) > 10
    for match in corrected:
        first, second = match.cards
        assert (first.by, second.by) == SIDES
        assert first.boards != second.boards
        assert [step.revision for step in match.steps[-3:]] == [1, 2, 2]


def test_about_half_of_round_six_is_entered_and_the_rest_has_lineups(season, judgement):
    today = [match for match in in_round(season, 6) if match.key not in judgement.byes]
    assert all(all(match.lineups) for match in today)
    assert 0.35 < mean(bool(match.card) for match in today) < 0.65
    assert not any(match.steps for match in today if not match.card)


def test_every_offence_occurs_but_few_are_open(judgement):
    on_cards = {code for code in Code if not code.startswith("list-")} - {Code.HIDDEN_RATING, Code.RESERVE_CAP}
    assert {finding.code for finding in judgement.findings} == on_cards
    still_open = [finding for finding in judgement.findings if finding.status is Status.OPEN]
    assert 15 <= len(still_open) <= 40
    assert any(finding.code in ROUTINE and finding.round == 5 for finding in still_open)
    assert not any(finding.code in LATE and finding.round == 6 for finding in judgement.findings)
    assert sum(finding.code not in ROUTINE for finding in judgement.findings) <= 35
    assert {f.evidence["announced"] for f in judgement.findings if f.code is Code.BOARD_FORFEIT} == {True, False}


def test_one_team_is_excluded_and_plays_no_more(season, judgement):
    ((team, since),) = judgement.exclusions.items()
    assert any(f.code is Code.TEAM_FORFEIT and f.team == team and f.upheld for f in judgement.findings)
    later = [match for match in season.matches if team in match.teams and match.round > since]
    assert {match.key for match in later} == judgement.byes
    assert not any(match.cards or match.steps or match.notices or any(match.lineups) for match in later)


def test_each_ruling_has_a_reason_and_settles_the_finding_it_saw(season, judgement):
    kinds = Counter(ruling.kind for ruling in season.rulings)
    assert kinds.keys() == {RulingKind.UPHOLD, RulingKind.DISMISS, RulingKind.RESULT}
    assert kinds[RulingKind.RESULT] == 1
    settled = {f.ruling: f.fingerprint for f in judgement.findings if f.ruling and f.status is not Status.OPEN}
    assert settled == {r.number: r.seen for r in season.rulings if r.kind is not RulingKind.RESULT}
    assert all(ruling.reason for ruling in season.rulings)


def test_the_showcase_club_has_a_card_to_enter_and_one_to_sign(season):
    shown, matches = showcase(season), {match.key: match for match in in_round(season, 6)}
    home, away = matches[shown.home_match], matches[shown.away_match]
    assert [season.teams[team].club_id for team in home.teams] == [shown.club_id, shown.opponent_club_id]
    assert all(home.lineups)
    assert home.card is None
    assert season.teams[away.teams[Side.AWAY]].club_id == shown.club_id
    assert away.signature(Side.HOME)
    assert away.signature(Side.AWAY) is None


def test_the_showcase_club_has_findings_to_answer_and_lineups_to_make(season, judgement):
    teams = {team.name: team.division for team in season.teams_of(showcase(season).club_id)}
    assert len(teams) in (4, 5)
    assert len(set(teams.values())) >= 3
    assert [f.round for f in judgement.findings if f.team in teams and f.status is Status.OPEN] in ([5], [5, 5])
    assert not any(any(match.lineups) for match in in_round(season, 7))


def test_results_follow_the_ratings():
    season = invented(SUNDAY, 1)
    ratings = {player.id: player.national_rating for player in season.players.values()}
    games = []
    for board in (board for match in season.matches if match.card for board in match.card.boards):
        home, away = map(ratings.get, board.players)
        if home and away and not board.result.is_forfeit:
            games.append((1 / (1 + 10 ** ((away - home) / 400)), board.result.halves[0] / 2))
    for band in ([game for game in games if game[0] < 0.35], [game for game in games if game[0] > 0.65]):
        expected, scored = zip(*band, strict=True)
        assert mean(scored) == pytest.approx(mean(expected), abs=0.05)


def test_the_seed_decides_everything_but_the_dates():
    season = invented(SUNDAY, 1)
    assert invent_season(SUNDAY) == season
    assert invent_season(SUNDAY, seed=2).teams != season.teams
    later = invent_season(SUNDAY + timedelta(days=100, hours=9))
    assert (later.teams, later.lists, showcase(later)) == (season.teams, season.lists, showcase(season))
    assert [m.card and m.card.boards for m in later.matches] == [m.card and m.card.boards for m in season.matches]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("sunday-evening", "2026-27"), ("clocks-go-forward", "2026-27"), ("just-before-the-start", "2027-28")],
)
def test_the_season_is_named_after_the_sporting_year_of_its_first_day(name, expected):
    assert invented(*CASES[name]).name == expected


def test_a_moment_without_a_time_zone_is_refused():
    with pytest.raises(ValueError, match="time zone"):
        invent_season(SUNDAY.replace(tzinfo=None))
