import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from interclub.cli.files import KINDS
from tests.cli.commands import SAMPLE, invoke
from tests.league.members.files import as_fide, zipped

FILES = Path(__file__).parents[1] / "core" / "files" / "samples"


@pytest.fixture
def check(tmp_path):
    def check(kind, content, style="csv"):
        (path := tmp_path / "sent").write_bytes(content.encode() if isinstance(content, str) else content)
        result = invoke("file", "check", kind, path, "--format", style, data=tmp_path / "data")
        assert not (tmp_path / "data").exists()
        return result

    return check


def cells(result, columns):
    assert result.exit_code == 0, result.stderr
    return [" ".join(row[name] for name in columns.split()) for row in csv.DictReader(io.StringIO(result.stdout))]


@pytest.mark.parametrize(
    ("name", "columns", "wanted"),
    [
        (
            "members-nationality-word.csv",
            "player_id last_name nationality",
            ["10101 Verlinde BEL", "10102 Dubreuil BEL"],
        ),
        ("pgn-game-without-moves.pgn", "round result", ["3.1 1-0", "3.2 1-0", "3.3 0-1"]),
        ("pgn-forfeit-result.pgn", "black result", ["Dubreuil, Simon 1-0", "Halleux, Nora 1-0F"]),
        ("pgn-joined-files.pgn", "white", ["Verlinde, Marta", "Kesteloot, Bram"]),
        ("trf-month-name-date.trf", "number points", ["1 2.5", "2 1.5", "3 2.0", "4 0.0"]),
        ("trf-round-dates-column-93.trf", "number", ["1", "2", "3", "4"]),
        ("trf-surplus-round.trf", "number", ["1", "2", "3", "4"]),
        ("trf-swiss-with-club-lines.trf", "team", ["Aster", "Birch", "Aster", "Birch"]),
    ],
)
def test_files_are_shown_as_they_are_read(check, name, columns, wanted):
    assert cells(check(name.partition("-")[0], (FILES / name).read_bytes()), columns) == wanted


@pytest.mark.parametrize(
    ("name", "pairs"), [("trf-xxc-rank.trf", ["6 3", "4 1", "2 5"]), ("trf-bye-given-ahead.trf", ["1 4", "5 3", "2 0"])]
)
def test_pairing_keeps_to_the_files_seeding_and_to_a_bye_given_ahead(name, pairs):
    assert cells(invoke("event", "pair", FILES / name, "--format", "csv"), "white black") == pairs


@pytest.mark.parametrize(
    ("kind", "content", "columns", "wanted", "note"),
    [
        ("members", "IdNumber;Name;Club;Rating;Mail\n7;Ek, Jo;101;1850;x", "national_rating", ["1850"], "read: Mail"),
        ("members", "IdNumber;Name;Club;Rating;Elo\n7;Ek;101;1;1850", "national_rating", ["1850"], "read: Rating"),
        ("members", "IdNumber;Name;Club\n7;Ek;101\nTotal;1;", "player_id", ["7"], "line 3: sums up"),
        ("entries", "member;name;paid\n;Ek, Jo;x\nTotal;;1", "last_name first_name", ["Ek Jo"], "line 3: sums up"),
        ("entries", "name;land;paid\nEk;Nederland;x", "nationality", ["NED"], "read: paid"),
        ("lists", "club,idnumber,rating,F ELO\n101,7,1850,0", "player_id adjusted_rating", ["7 1850"], "read: F ELO"),
        ("clubs", "club;naam;gemeente\n101;Aster;Gent", "club_id name", ["101 Aster"], "read: gemeente"),
        ("grid", ";Division 2A;\n1;101 Aster 1;Gent\n2;Bye;", "series club_id team", ["A 101 Aster 1"], "read: Gent"),
        ("fide", zipped(as_fide({5: 2105, 6: "x"})), "fide_id name rating", ["5 Lefevre, Zoe 2105"], "line 3"),
        ("bank", "Datum;Bedrag;Mededeling;Saldo\n3/11/2026;37,5;x;1", "date amount", ["2026-11-03 37.50"], ""),
    ],
    ids=lambda value: value if value in list(KINDS) else "",
)
def test_rows_go_to_standard_output_and_notes_to_standard_error(check, kind, content, columns, wanted, note):
    result = check(kind, content)
    assert (cells(result, columns), note in result.stderr) == (wanted, True)


def test_json_has_numbers_and_the_table_has_names(check):
    data = (FILES / "trf-surplus-round.trf").read_bytes()
    first = json.loads(check("trf", data, "json").stdout)[0]
    assert (first["number"], first["name"], first["points"]) == (1, "Verlinde, Marta", 2.5)
    assert "Verlinde, Marta" in check("trf", data, "table").stdout


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("content", [b"", b"Dear RTN,\n", bytes(range(256)), b"PK\x03\x04"], ids=len)
def test_bad_input_exits_2_with_no_rows(check, kind, content):
    result = check(kind, content)
    assert (result.exit_code, result.stdout, result.stderr[:7]) == (2, "", "Error: ")


def test_a_season_folders_unread_columns_are_named(tmp_path):
    folder = Path(shutil.copytree(SAMPLE, tmp_path / "season"))
    header, *lines = (folder / "clubs.csv").read_text().splitlines()
    (folder / "clubs.csv").write_text("\n".join([f"{header},colour", *lines]))
    for command in (("season", "import"), ("report", "standings", "--from")):
        assert "clubs.csv: these columns were not read: colour" in invoke(*command, folder, data=tmp_path / "d").stderr


@pytest.mark.parametrize(
    ("kind", "content", "columns", "wanted"),
    [
        ("members", "IdNumber,Name,Club\n0071,Ek,020015", "player_id club_id", "0071 020015"),
        ("lists", "club,idnumber,cluborig,rating\n020015,0071,4bed,1850", "player_id home_club_id", "0071 4BED"),
        ("lists", "club_id,player_id,adjusted_rating\n020015,0071,1850", "player_id club_id", "0071 020015"),
        ("entries", "member,name\n0071,Ek", "member_number", "0071"),
        ("clubs", "club_id,name\n020015,Luton", "club_id", "020015"),
        ("clubs", "Club\nLuton", "name", "Luton"),
    ],
)
def test_ids_are_shown_as_they_are_written(check, kind, content, columns, wanted):
    assert cells(check(kind, content), columns) == [wanted]
