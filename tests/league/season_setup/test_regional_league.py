"""The walk-through of docs/reference/rulebooks.md, as it is written there."""

import re
from datetime import date
from pathlib import Path

import pytest

from interclub.league.season_setup.labels import chapters
from interclub.rules.league.planning import afresh
from interclub.rules.league.rulebook import PinnedRulebook
from tests.cli.commands import invoke, rows

WALK = (
    (Path(__file__).parents[3] / "docs/reference/rulebooks.md").read_text("utf-8").partition("## A regional league")[2]
)
FILES = dict(re.findall(r"`(\w+/\w+\.\w+)`[^\n]*\n\n```\w+\n(.*?)```", WALK, re.DOTALL))
VALLEY = PinnedRulebook(FILES["rulebooks/valley.toml"])


def documented(columns):
    lines = (line.strip("| ").split(" | ") for line in WALK.splitlines() if re.match(r"\| \d", line))
    return [(int(one[0]), one[1], *map(float, one[2:-1])) for one in lines if len(one) == columns]


@pytest.mark.slow
def test_a_regional_league_runs_by_configuration_alone(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"^interclub (.*)", WALK, re.MULTILINE):
        result = invoke(*command.split(), data=tmp_path)
        assert result.exit_code == 0, result.stderr

    standings, fines = rows("standings", data=tmp_path), rows("fines", data=tmp_path)
    table = [(int(row["rank"]), row["team"], int(row["match_points"]), float(row["board_points"])) for row in standings]
    assert table == documented(5) == [(1, "Eik 1", 4, 3.5), (2, "Linde 1", 3, 3), (3, "Beuk 1", 1, 2.5)]
    owed = sorted((int(row["round"]), row["team"], float(row["amount"])) for row in fines)
    assert owed == documented(4) == [(1, "Beuk 1", 5), (2, "Beuk 1", 4), (3, "Eik 1", 9), (3, "Linde 1", -3)]


def test_a_new_season_is_proposed_on_the_rulebooks_weekday():
    dates = afresh(VALLEY, date(2025, 10, 1), date(2025, 6, 1)).plan.dates
    assert dates == (date(2025, 10, 3), date(2025, 10, 17), date(2025, 10, 31))


@pytest.mark.parametrize("belgian", ["Sunday", "Brussels", "European", "Sonneborn", "stay up", "play-off", "BEL"])
def test_its_rules_page_tells_no_belgian_rule(belgian):
    assert not [one.text for chapter in chapters(VALLEY) for one in chapter.statements if belgian in one.text]
