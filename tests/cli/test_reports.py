"""`report`."""

import json
import shutil

import pytest

from tests.cli.commands import SAMPLE, invoke, rows, run

pytestmark = pytest.mark.slow

#: Scripts rely on these.
COLUMNS = {
    "standings": "division,series,rank,team,played,match_points,board_points",
    "findings": "round,team,board,player_id,code,article,status",
    "fines": "round,team,board,kind,amount",
    "lists": "club_id,player_id,team,code",
}


@pytest.mark.parametrize("name", COLUMNS)
def test_each_format_has_the_promised_columns_and_the_same_rows(name):
    in_csv = rows(name, "--from", SAMPLE)
    in_json = json.loads(invoke("report", name, "--from", SAMPLE, "--format", "json").stdout)
    header, *lines = invoke("report", name, "--from", SAMPLE).stdout.splitlines()
    assert set(COLUMNS[name].split(",")) <= set(header.split())
    assert header.split() == list(in_csv[0]) == list(in_json[0])
    assert [row["team"] for row in in_csv] == [row["team"] or "" for row in in_json]
    assert all(row["team"] in line for row, line in zip(in_csv, lines, strict=True))


def test_euros_have_two_decimals_in_csv_and_are_numbers_in_json():
    assert "6.25" in [row["amount"] for row in rows("fines", "--from", SAMPLE)]
    in_json = json.loads(invoke("report", "fines", "--from", SAMPLE, "--format", "json").stdout)
    assert 6.25 in [row["amount"] for row in in_json]


def test_a_report_from_a_folder_needs_no_database_and_is_utf_8_in_any_locale(tmp_path):
    variables = {"INTERCLUB_DATA": str(tmp_path / "unused"), "PYTHONIOENCODING": "ascii"}
    done = run("report", "standings", "--from", SAMPLE, "--format", "csv", **variables)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Liège 1" in done.stdout
    assert not (tmp_path / "unused").exists()


@pytest.mark.parametrize(
    ("time", "entered"),
    [("19:29:59", False), ("19:30", True), ("17:29:59Z", False), ("17:30Z", True), ("18:30+01:00", True)],
)
def test_as_of_is_in_the_leagues_time_zone_unless_it_has_an_offset(time, entered, tmp_path):
    """With these boards the card is complete; it was entered at 19:30, summer time."""
    folder = shutil.copytree(SAMPLE, tmp_path / "season")
    with (folder / "games.csv").open("a", encoding="utf-8") as games:
        games.writelines(f"1,Gent 1,Liège 2,{board},,,0-0F\n" for board in (3, 4))
    table = {row["team"]: row for row in rows("standings", "--from", folder, "--as-of", f"2016-09-25T{time}")}
    assert int(table["Gent 1"]["played"]) == entered


def test_assume_upheld_leaves_no_finding_undecided():
    assert {row["status"] for row in rows("findings", "--from", SAMPLE)} != {"upheld"}
    assert {row["status"] for row in rows("findings", "--from", SAMPLE, "--assume-upheld")} == {"upheld"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["weather"], "'weather' is not one of"),
        (["standings"], "no season yet"),
        (["standings", "--season", "1999-00"], "no season 1999-00"),
        (["standings", "--from", SAMPLE / "missing"], "does not exist"),
        (["standings", "--from", SAMPLE.parent], "season.toml"),
        (["standings", "--from", SAMPLE, "--season", "2016-17"], "not both"),
        (["standings", "--from", SAMPLE, "--format", "pdf"], "'pdf' is not one of"),
        (["standings", "--from", SAMPLE, "--as-of", "Sunday"], "'Sunday' is not a time"),
        (["standings", "--from", SAMPLE, "--as-of", ""], "'' is not a time"),
        (["standings", "--from", SAMPLE, "--as-of", "0001-01-01"], "is not a time"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, cause):
    result = invoke("report", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
