"""Whole seasons with a known answer: the worked cases, and two real seasons of the Belgian interclubs."""

import csv
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

from interclub.league.season_folder.formats import read_season
from interclub.rules.league.judge import judge
from interclub.rules.league.offences.lists import list_problems

SHARED = Path(__file__).resolve().parents[3] / "shared"
REAL_SEASONS = ["data/belgium-2015-16", "data/belgium-2018-19"]
LONG_AFTER = datetime(2030, 1, 1, tzinfo=UTC)

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="the season folders are not in ../shared")


@cache
def replay(folder, *, assume_upheld=False):
    """Each report's rows, with every column as text."""
    season = read_season(SHARED / folder)
    judgement = judge(season, LONG_AFTER, assume_upheld=assume_upheld)
    return {
        "findings": [row_of(finding, "round team board player_id code") for finding in judgement.findings],
        "fines": [row_of(due, "round team board kind", amount=f"{due.amount / 100:.2f}") for due in judgement.dues],
        "lists": [row_of(problem, "club_id player_id team code") for problem in list_problems(season)],
        "standings": [
            row_of(row, "rank team played match_points", board_points=str(Decimal(row.halves) / 2))
            | {"division": str(series.division), "series": series.letter}
            for code, series in sorted(season.series.items())
            for row in judgement.tables[code]
        ],
    }


def row_of(record, names, **others):
    values = {name: getattr(record, name) for name in names.split()}
    return {name: "" if value is None else str(value) for name, value in values.items()} | others


def read(path):
    """Without the rows that the folder's data cannot give."""
    with (SHARED / path).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row.pop("in_data", "yes") == "yes"]


def cells(rows, columns):
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.mark.parametrize(
    ("case", "report"),
    [("offences", "findings"), ("offences", "fines"), ("offences", "standings"), ("strength-lists", "lists")],
)
def test_a_worked_case_gives_the_expected_rows(case, report):
    expected = read(f"cases/{case}/expected/{report}.csv")
    columns = list(expected[0])
    wanted = [",".join(row) for row in cells(expected, columns)]
    got = [",".join(row) for row in cells(replay(f"cases/{case}", assume_upheld=True)[report], columns)]
    in_order = list if report == "standings" else sorted
    assert in_order(got) == in_order(wanted)


@pytest.mark.parametrize("folder", REAL_SEASONS)
def test_results_and_rulings_give_the_published_tables(folder):
    published = read(f"{folder}/published/standings.csv")
    got = replay(folder)["standings"]
    assert Counter(cells(published, published[0])) - Counter(cells(got, published[0])) == {}


@pytest.mark.parametrize("folder", REAL_SEASONS)
def test_the_published_sanctions_are_among_fewer_than_twice_as_many_lineup_findings(folder):
    published = read(f"{folder}/published/lineup_sanctions.csv")
    found = [row for row in replay(folder)["findings"] if not row["code"].endswith("-forfeit")]
    columns = ("round", "team", "board")
    assert Counter(cells(published, columns)) - Counter(cells(found, columns)) == {}
    assert len(found) < 2 * len(published)
