import csv
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError
from interclub.errors import UserError
from interclub.league.closing.queries import Closing
from interclub.league.competitions.operations.creating import create_second_phase, retitle
from interclub.league.rulings.operations.measures import take
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.league.closing import preview
from interclub.rules.league.competition import Carry, SecondPhase
from interclub.rules.league.judge import judge
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import season_named
from interclub.site.first_run.queries import teams_after
from tests.league.competitions.cups import pairs, tie
from tests.support.pages import text_of

DUTCH = Path(__file__).parents[4] / "shared/data/other-leagues"
FIRST, SECOND = "first", "first-finals"
#: In each series, A beats B, and both beat C and D.
GAMES = ("AB31", "AC40", "AD31", "BC31", "BD40", "CD31")
PHASE = SecondPhase(1, ((1, 2), (3, 4)), Carry.MUTUAL, skip_met=True, dates=(date(2026, 9, 1), date(2026, 9, 8)))


def first_phase(folder, series, lines, boards=4, divisions=None, rules=""):
    folder.mkdir()
    teams = [(letter, team) for letter, own in series.items() for team in own]
    tables = {
        "clubs": [("club_id", "name"), *((number, team) for number, (_letter, team) in enumerate(teams, 1))],
        "teams": [
            ("division", "series", "club_id", "team"),
            *(((divisions or {}).get(s, 1), s, n, t) for n, (s, t) in enumerate(teams, 1)),
        ],
        "fixtures": [("date", "home_team", "away_team", "home_score", "away_score"), *lines],
    }
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="") as stream:
            csv.writer(stream).writerows(rows)
    (folder / "season.toml").write_text(f'name = "{FIRST}"\nrulebook = "plain"\ndivisions.1.boards = {boards}\n{rules}')
    import_season(SYSTEM, replace(read_season(folder), archived=False))


@pytest.fixture
def first(league, tmp_path):
    lines = [
        (f"2026-03-{day:02}", series + home, series + away, *score)
        for series in "XY"
        for day, (home, away, *score) in enumerate(GAMES, 1)
    ]
    first_phase(tmp_path / "first", {series: [series + team for team in "ABCD"] for series in "XY"}, lines)


def score(name, home, away, points):
    try:
        match = tie(home, away, name)
    except StopIteration:
        match, points = tie(away, home, name), points[::-1]
    halves = {side: round(2 * float(one)) for side, one in zip(("home_score", "away_score"), points, strict=True)}
    take(
        SYSTEM, match.id, Ruling(0, RulingKind.SCORE, clock.now(), match.round, home, "As sent.", **halves), heard=True
    )


def table(letter="A"):
    (series,) = (one for one in season_named(SECOND).series if one.letter == letter)
    return [(row.team, row.played, row.match_points, row.halves / 2) for row in series.standings]


@pytest.mark.parametrize(
    ("carry", "top", "bottom"),
    [
        (Carry.ALL, ("XA", 3, 6, 10), ("YB", 3, 4, 8)),
        (Carry.MUTUAL, ("XA", 1, 2, 3), ("YB", 1, 0, 1)),
        (Carry.NONE, ("XA", 0, 0, 0), ("YB", 0, 0, 0)),
    ],
)
def test_a_pool_starts_with_the_results_that_are_carried(first, carry, top, bottom):
    create_second_phase(SYSTEM, FIRST, "Finals", PHASE)
    retitle(SYSTEM, SECOND, "Final pools", rated=True, carry=carry)
    assert (table()[0], table()[-1]) == (top, bottom)
    assert verify() == []


@pytest.mark.parametrize(("skip", "matches", "rounds"), [(True, 8, 2), (False, 12, 3)])
def test_teams_that_met_can_be_kept_apart(first, skip, matches, rounds):
    create_second_phase(SYSTEM, FIRST, "Finals", replace(PHASE, skip_met=skip, dates=()))
    assert (len(pairs(SECOND)), pairs(SECOND)[-1][0]) == (matches, rounds)
    assert all(home[0] != away[0] for _round, home, away in pairs(SECOND)) == skip


def test_the_pools_follow_a_correction_until_their_teams_have_played(first, tmp_path):
    create_second_phase(SYSTEM, FIRST, "Finals", PHASE)
    kept = tie("XA", "YB", SECOND).id
    score(FIRST, "XB", "XC", (1, 3))
    assert {row[0] for row in table()} == {"XA", "XC", "YA", "YB"}
    assert (tie("XA", "YB", SECOND).id, len(pairs(SECOND))) == (kept, 8)
    score(SECOND, "XC", "YA", (2, 2))
    score(FIRST, "XB", "XC", (3, 1))
    score(FIRST, "XA", "XC", (2.5, 1.5))
    assert season_named(SECOND).competition.phase.misplaced == ("XB", "XC")
    assert ("XC", 2, 1, 3.5) in table()
    assert verify() == []
    write_season(stored_season(SECOND), tmp_path / "second")
    assert read_season(tmp_path / "second") == stored_season(SECOND)


def test_a_team_that_loses_its_place_leaves_the_phase(first):
    create_second_phase(SYSTEM, FIRST, "Finals", replace(PHASE, pools=((1, 2),)))
    score(FIRST, "XB", "XC", (1, 3))
    assert {team for _round, *teams in pairs(SECOND) for team in teams} == {"XA", "XC", "YA", "YB"}
    assert verify() == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pools": ((1, 2), (2, 3))}, "no place twice"),
        ({"pools": ((5, 6),)}, "Pool A would have no match"),
        ({"dates": PHASE.dates[:1]}, "has 2 rounds"),
    ],
)
def test_a_phase_that_cannot_be_played_is_refused(first, changes, cause):
    with pytest.raises(UserError, match=cause):
        create_second_phase(SYSTEM, FIRST, "Finals", replace(PHASE, **changes))


@pytest.fixture
def ladder(league, tmp_path):
    """Series X and Y are division 2, between P and Q. One goes up from each, and one down."""
    lines = [
        (f"2026-03-{day:02}", series + home, series + away, *score)
        for series in "PXYQ"
        for day, (home, away, *score) in enumerate(GAMES, 1)
    ]
    rules = "divisions.1.relegated = 2\ndivisions.2 = {boards = 4, series = 2, promoted = 1, relegated = 1}\n"
    rules += "divisions.3 = {boards = 4, promoted = 2}\n"
    series = {letter: [letter + team for team in "ABCD"] for letter in "PXYQ"}
    first_phase(tmp_path / "first", series, lines, divisions={"X": 2, "Y": 2, "Q": 3}, rules=rules)


def test_promotion_and_relegation_follow_the_pools(ladder, browser, tmp_path):
    def moves():
        placings = Closing.load(season_named(FIRST), clock.now()).revision.placings
        return {
            one.team: (one.rank, one.to_division) for one in placings if one.team[0] in "XY" and one.to_division != 2
        }

    assert moves() == {"XA": (1, 1), "YA": (1, 1), "XD": (4, 3), "YD": (4, 3)}
    create_second_phase(SYSTEM, FIRST, "Finals", replace(PHASE, division=2))
    assert not Closing.load(season_named(FIRST), clock.now()).preview.is_ready
    page = text_of(browser("rtn").page(f"/desk/closing?season={FIRST}"))
    assert "Finals · 8 matches have no result" in page
    assert "The places follow the second phase: Finals" in page
    for _round, home, away in pairs(SECOND):
        score(SECOND, home, away, (4, 0) if home[0] == "Y" else (0, 4))
    assert moves() == {"YA": (1, 1), "YB": (2, 1), "XC": (7, 3), "XD": (8, 3)}
    assert Closing.load(season_named(FIRST), clock.now()).preview.is_ready
    zones = {"YA": "promotion", "YB": "promotion", "XC": "relegation", "XD": "relegation"}
    for name in (FIRST, SECOND):
        rows = (row for one in season_named(name).series for row in one.standings if row.team[0] in "XY")
        assert {row.team: row.zone for row in rows if row.zone} == zones
    write_season(stored_season(FIRST), tmp_path / "export")
    alone = read_season(tmp_path / "export")
    placings = preview(alone, judge(alone, clock.now())).revision.placings
    assert {one.team for one in placings if one.team[0] in "XY" and one.to_division == 1} == {"YA", "YB"}
    assert verify() == []


def test_the_preview_warns_of_a_day_on_which_a_team_plays_already(first):
    with pytest.raises(UnconfirmedError) as asked:
        create_second_phase(SYSTEM, FIRST, "Finals", replace(PHASE, dates=(date(2026, 3, 6), date(2026, 9, 8))), "")
    assert {(one.team, one.day) for one in asked.value.facts.cautions} == {
        (team, date(2026, 3, 6)) for team in ("XC", "XD", "YC", "YD")
    }


@pytest.mark.parametrize(("kind", "returns"), [(RulingKind.WITHDRAW, False), (RulingKind.EXCLUDE, True)])
def test_a_team_that_withdrew_is_not_offered_for_next_season(first, kind, returns):
    match = tie("XC", "XD", FIRST)
    take(SYSTEM, match.id, Ruling(0, kind, clock.now(), match.round, "XD", "No players."), heard=True)
    names = {team.name for team in teams_after(season_named(FIRST))}
    assert ("XD" in names, len(names - {"XD"})) == (returns, 7)


@pytest.mark.skipif(not DUTCH.exists(), reason="needs the published Dutch pools")
@pytest.mark.parametrize("letter", "AC")
def test_the_published_dutch_pools_come_out(league, tmp_path, letter):
    folder = DUTCH / f"nl-nosbo-2024-25-phase2-{letter.lower()}"
    results = list(csv.reader((folder / "results.csv").read_text().splitlines()))
    lines = [line for phase, *line in results if phase == "1"]
    one = {team for line in lines if lines[0][1] in line for team in line[1:3]}
    series = {"A": sorted(one), "B": sorted({line[1] for line in lines} - one)}
    first_phase(tmp_path / "first", series, lines, boards=8)
    phase = replace(PHASE, pools=((1, 2), (3, 4), (5, 6)), dates=(date(2025, 4, 10), date(2025, 5, 15)))
    create_second_phase(SYSTEM, FIRST, "Finals", phase)
    for _phase, _day, home, away, *points in (line for line in results if line[0] == "2"):
        score(SECOND, home, away, points)
    published = csv.DictReader((folder / "published/standings.csv").read_text().splitlines())
    for (team, played, points, boards), row in zip(table(letter), published, strict=True):
        assert (team, played) == (row["team"], 3)
        assert not row["match_points"] or (points, boards) == (int(row["match_points"]), float(row["board_points"]))
