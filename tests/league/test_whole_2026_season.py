"""A small six-division season after a five-division one, in one database, through the services alone."""

from collections import Counter

import pytest

from benchmarks.whole_season import League, Year, run
from interclub.league.models.review import findings_where
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations import seasons
from interclub.rules.league.decision import is_final, published

PAIRS = {f"divisions.{number}.series_size": "2" for number in range(1, 5)}
ONE_DOWN = {f"divisions.{number}.relegated": "1" for number in range(1, 5)}
BOARD = {
    "divisions.5.series": "1",
    "divisions.5.relegated": "1",
    "divisions.5.extra_relegated": "1",
    "divisions.6.extra_promoted": "1",
}
SMALL = League(
    clubs=7,
    players_per_club=24,
    before=Year((2, 2, 2, 2, 5), ONE_DOWN, PAIRS),
    year=Year((0, 0, 0, 0, 0, 8), ONE_DOWN | BOARD, PAIRS | {"divisions.5.series_size": "4"}),
)


@pytest.mark.slow
def test_a_2026_season_runs_from_entries_to_final_movements_beside_a_2016_one(empty_app, at, tmp_path):
    with empty_app.app_context():
        steps = dict(run(SMALL, at))
        earlier, season = steps["the season before"], steps["closing"]
        assert (earlier.rulebook.name, season.rulebook.name) == ("frbe-2016", "frbe-2026")

        fifth, sixth = season.series[4:]
        assert [len(series.teams) for series in season.series] == [2, 2, 2, 2, 4, 9]
        assert (fifth.legs, {row.played for row in fifth.standings}) == (2, {6})
        assert sixth.dates == tuple(day for number, day in enumerate(season.plan.dates, 1) if number not in (5, 6))
        last = next(team for team in earlier.series[4].teams if team.name == earlier.series[4].standings[-1].team)
        assert last.line in {team.line for team in sixth.teams}

        assert [(row.code, row.record.status) for row in findings_where()] == [("reserve-cap", "upheld")]
        stored = seasons.stored_season(season.name)
        placings = published(stored.decisions).placings
        assert [one.reason for one in placings[8:14]] == [
            *("champion", "stays", "extra-down", "relegated"),
            *("champion", "extra-up"),
        ]
        assert Counter(one.to_division for one in placings) == {1: 2, 2: 2, 3: 2, 4: 2, 5: 4, 6: 9}
        assert is_final(stored.decisions)
        assert seasons.verify() == []

        write_season(stored, tmp_path / "out")
        assert read_season(tmp_path / "out") == stored
        assert stored.decisions[0].reason == "The board's meeting in June"
