"""`season import`, `season export` and `verify`."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from interclub.league.reports import REPORTS
from tests.cli.commands import SAMPLE, invoke, rows, run

pytestmark = pytest.mark.slow


@pytest.fixture
def data(tmp_path):
    assert invoke("season", "import", SAMPLE, data=tmp_path / "data").exit_code == 0
    return tmp_path / "data"


def test_import_then_export_then_import_gives_the_same_reports(data, tmp_path):
    assert invoke("season", "export", "2016-17", tmp_path / "export", data=data).exit_code == 0
    assert invoke("season", "import", tmp_path / "export", data=tmp_path / "second").exit_code == 0
    for name in REPORTS:
        original = rows(name, "--from", SAMPLE)
        assert original or name == "movements"
        assert rows(name, data=data) == rows(name, "--season", "2016-17", data=tmp_path / "second") == original


def test_an_import_shows_its_progress_on_standard_error_only():
    done = run("season", "import", SAMPLE)
    assert (done.returncode, done.stdout) == (0, "")
    assert "Storing matches" in done.stderr
    assert "Imported 2016-17: 3 teams" in done.stderr


def test_an_impossible_folder_exits_2_lists_each_problem_and_stores_nothing(tmp_path):
    games = shutil.copytree(SAMPLE, tmp_path / "invalid") / "games.csv"
    games.write_bytes(games.read_bytes().replace(b",21,13,", b",777,13,").replace(b",22,0-1", b",22,2-0"))
    done = run("season", "import", games.parent)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(part in done.stderr for part in ("games.csv", "home_player_id", "777", "2-0"))
    assert "Traceback" not in done.stderr
    assert "no season yet" in invoke("report", "standings").stderr


def test_a_season_is_imported_only_once(data):
    again = invoke("season", "import", SAMPLE, data=data)
    assert again.exit_code == 2
    assert "2016-17 exists already" in again.stderr


def test_an_unknown_season_is_not_exported(data, tmp_path):
    result = invoke("season", "export", "1999-00", tmp_path / "export", data=data)
    assert result.exit_code == 2
    assert "no season 1999-00" in result.stderr
    assert not (tmp_path / "export").exists()


def test_an_export_overwrites_nothing(data, tmp_path):
    (tmp_path / "teams.csv").write_text("mine")
    assert invoke("season", "export", "2016-17", tmp_path, data=data).exit_code == 2
    assert (tmp_path / "teams.csv").read_text() == "mine"


def test_verify_exits_1_and_names_what_does_not_follow_from_the_facts(data):
    sound = invoke("verify", data=data)
    assert (sound.exit_code, sound.stdout) == (0, "")
    with closing(sqlite3.connect(data / "interclub.sqlite")) as connection, connection:
        connection.execute("UPDATE series SET standings = '[]'")
    damaged = invoke("verify", data=data)
    assert (damaged.exit_code, damaged.stdout) == (1, "2016-17: table of 5A\n")


@pytest.mark.parametrize("url", ["nonsense", "unknown://localhost/league", "sqlite:///{folder}/missing/league"])
def test_a_database_that_cannot_be_used_exits_2(url, monkeypatch, tmp_path):
    monkeypatch.setenv("INTERCLUB_DATABASE_URL", url.format(folder=tmp_path))
    result = invoke("verify")
    assert result.exit_code == 2
    assert "The database" in result.stderr


def test_a_file_that_is_no_database_exits_2_and_is_left_alone(tmp_path):
    (tmp_path / "interclub.sqlite").write_text("Notes. " * 100)
    result = invoke("verify", data=tmp_path)
    assert result.exit_code == 2
    assert "cannot be opened" in result.stderr
    assert (tmp_path / "interclub.sqlite").read_text() == "Notes. " * 100


def test_verify_says_so_if_it_had_nothing_to_check(tmp_path):
    result = invoke("verify", data=tmp_path)
    assert result.exit_code == 0
    assert result.stderr == f"There is no running season to check. The data folder is {tmp_path}\n"
