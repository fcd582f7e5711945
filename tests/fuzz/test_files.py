"""Every reader of files takes a damaged file, or refuses it with a message."""

import re
import shutil
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interclub.core import paths
from interclub.core.files.problems import ValidationProblems
from interclub.core.files.writing import write_workbook
from interclub.core.settings import load_settings
from interclub.errors import UserError
from interclub.events.formats.entry_list import read_entry_list
from interclub.events.formats.trf import read_trf, write_trf
from interclub.events.operations.trf_import import event_from_trf
from interclub.events.queries import presets
from interclub.finance.formats.bank_file import read_bank_file
from interclub.league.draw.formats.series_grid import read_grid
from interclub.league.rescheduling.formats import read_games
from interclub.league.rulebooks import choose_rulebook
from interclub.league.season_folder.formats import read_season, write_season
from interclub.people.formats.fide_list import read_fide_list
from interclub.people.formats.member_list import read_member_list
from interclub.rating.formats.rating_settings import read_rating_rules
from interclub.rating.formats.starting_list import read_starting_list
from tests.finance.bank_files import camt, coda, entry, move, transfer
from tests.fuzz.mutations import fuzzing, mutations, overwritten, read_or_refused, with_one_damaged, workbooks
from tests.league.members.files import HEADER, ROWS, as_csv, as_dbf, as_fide, as_sqlite, zipped
from tests.league.rescheduling.steps import GAME
from tests.support.rating import tournament

TESTS = Path(__file__).parents[1]
SEASON = {path.name: path.read_bytes() for path in (TESTS / "league" / "season_folder" / "sample").iterdir()}
GRID = (TESTS / "league" / "draw" / "sample-grid.csv").read_bytes()
FIDE = as_fide({1: 2000, 2: 0})
BANK = b"Datum;Bedrag;Munt;Tegenpartij;Mededeling\n24/09/2026;1.200,50;EUR;BE71096123456769;+++202/6000/00192+++\n"
ENTRIES = b"member,last_name,team,board,rating,sex,nationality,born\n10101,,A,1,,,,\n,Claes,A,2,1500,F,BEL,2010-02-03\n"
REPORT = (
    write_trf(tournament()) + b"XXR 5\r\nXXC white1\r\nXXZ 3\r\nXXS WW=1 D=0.5\r\n132" + b" " * 88 + b"26/08/01\r\n"
)
WORKBOOK = write_workbook({"Members": [HEADER, *ROWS, (503, "Claes", "F", date(1990, 2, 3), "V", 101, 1, 1.0, 0)]})


def settings_in(*files):
    """Without their comments, which would take most of the damage."""
    return [re.sub(rb"(?m)^#.*\n| +# .*", b"", path.read_bytes()) for path in sorted(files)]


def read_entries(path):
    problems = ValidationProblems()
    entries = read_entry_list(path.read_bytes(), path.name, problems)
    problems.raise_if_any()
    return entries


def members(path):
    return read_member_list(path, path.name)


def fide(path):
    return read_fide_list(path, path.name, {1, 2})


def of_bytes(read, *more):
    return lambda path: read(path.read_bytes(), *more)


#: The name that each reader's file has, the reader, the kind of damage, and valid samples.
READERS = {
    "members.csv": (members, mutations, [as_csv(), as_csv(encoding="utf-16")]),
    "members.xlsx": (members, workbooks, [WORKBOOK]),
    "members.sqlite": (members, overwritten, [as_sqlite()]),
    "members.dbf": (members, overwritten, [as_dbf()]),
    "starting-list.dbf": (lambda path: read_starting_list(path, path.name), mutations, [as_dbf(), as_csv()]),
    "fide.txt": (fide, mutations, [FIDE]),
    "fide.zip": (fide, overwritten, [zipped(FIDE)]),
    "bank.csv": (of_bytes(read_bank_file, "bank"), mutations, [BANK]),
    "bank.cod": (of_bytes(read_bank_file, "bank"), mutations, [coda([move(100, "1101202600000192"), move(-50)])]),
    "bank.xml": (of_bytes(read_bank_file, "bank"), mutations, [camt(entry("1.50", transfer("fine")))]),
    "grid.csv": (of_bytes(read_grid, "grid"), mutations, [GRID]),
    "entries.csv": (read_entries, mutations, [ENTRIES]),
    "games.pgn": (of_bytes(read_games), mutations, [GAME.encode()]),
    "report.trf": (of_bytes(read_trf, "report"), mutations, [REPORT]),
    "swiss.trf": (of_bytes(event_from_trf, "swiss", date(2026, 9, 1)), mutations, [REPORT]),
    "rules.toml": (
        lambda path: choose_rulebook("rules", [path.parent]),
        mutations,
        settings_in(*paths.RULEBOOKS.glob("*.toml")),
    ),
    "rating.toml": (read_rating_rules, mutations, settings_in(paths.CONFIG / "rating.toml")),
    "preset.toml": (lambda path: presets.load_preset("preset"), mutations, settings_in(*paths.PRESETS.glob("*.toml"))),
    "interclub.toml": (
        lambda path: load_settings({"INTERCLUB_DATA": str(path.parent)}),
        mutations,
        settings_in(paths.CONFIG / "defaults.toml"),
    ),
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    shutil.copy(paths.PRESETS / "swiss.toml", tmp_path)
    monkeypatch.setattr(paths, "PRESETS", tmp_path)

    def read_as(name, data):
        (tmp_path / name).write_bytes(data)
        return READERS[name][0](tmp_path / name)

    return read_as


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused_with_a_message(name, read):
    _, damage, samples = READERS[name]
    assert read(name, samples[0])

    @fuzzing(12)
    @given(st.integers(0, 7).flatmap(lambda turn: st.binary() if turn == 7 else damage(*samples)))
    def check(data):
        with read_or_refused():
            read(name, data)

    check()


@pytest.mark.parametrize("name", [name for name in READERS if name.endswith(".toml")])
@pytest.mark.parametrize("value", ["9" * 5000, "[" * 3000], ids=["digits", "brackets"])
def test_toml_that_is_too_much_for_python_is_refused(name, value, read):
    with pytest.raises(UserError, match=r"TOML|cannot be read|invalid"):
        read(name, f"a = {value}".encode())


@fuzzing(12)
@given(changes=with_one_damaged(SEASON))
def test_a_damaged_season_folder_is_refused_or_can_be_written_again(changes, tmp_path):
    for name, data in (SEASON | changes).items():
        (tmp_path / name).write_bytes(data)
    shutil.rmtree(tmp_path / "copy", ignore_errors=True)
    with read_or_refused():
        write_season(read_season(tmp_path), tmp_path / "copy")


def test_a_long_run_of_spaces_in_a_grid_does_not_hang():
    with read_or_refused(), pytest.raises(UserError, match=r"overlong cell|no heading"):
        read_grid(b"1" + b" " * 900_000 + b"x", "grid")


@pytest.mark.parametrize("value", ['"1e999999999"', '"1/0"', "inf", "0x" + "f" * 5000], ids=lambda value: value[:13])
def test_a_share_that_is_no_number_of_this_world_is_refused(value, read):
    (written,) = settings_in(paths.RULEBOOKS / "frbe-2016.toml")
    rules, changes = re.subn(r'(?m)= "1/2"', f"= {value}", written.decode())
    assert changes
    with read_or_refused(), pytest.raises(UserError, match="invalid"):
        read("rules.toml", rules.encode())
