import csv
import io
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from interclub.errors import UserError
from interclub.league.draw.formats.series_grid import read_grid

SAMPLE = (Path(__file__).parent / "sample-grid.csv").read_text(encoding="utf-8")
REAL = Path(__file__).parents[4] / "shared" / "data" / "series-grid-2025-26.csv"


def read(text, encoding="utf-8"):
    return read_grid(text.encode(encoding), "grid.csv")


def test_blocks_are_read_side_by_side_and_stacked():
    found = {(b.division, b.letter): [team and (team.club_id, team.name) for team in b.places] for b in read(SAMPLE)}
    assert found == {
        (1, "A"): [(101, "Aster 1"), (102, "Birch 1"), (103, "Cedar 1"), (104, "Dune 1")],
        (4, "A"): [(101, "Aster 2"), (102, "Birch 2"), None, (207, "2 Tours d'Érable 1")],
        (4, "B"): [(101, "Aster 3"), None, (208, "Elm 1200 1"), (102, "Birch 3")],
    }


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16"), (" , ", "utf-8-sig")])
def test_separator_encoding_and_padding_make_no_difference(separator, encoding):
    assert read(SAMPLE.replace(",", separator).replace("\n", "\r\n"), encoding) == read(SAMPLE)


def test_a_workbook_gives_the_same_grid():
    stream = io.BytesIO()
    with Workbook(stream, {"strings_to_numbers": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, cells in enumerate(csv.reader(io.StringIO(SAMPLE))):
            sheet.write_row(number, 1, cells)
    assert read_grid(stream.getvalue(), "grid.xlsx") == read(SAMPLE)


def test_an_odd_series_ends_with_a_bye():
    [block] = read("Afdeling 5 c\n1,101 Aster 1\n2,102 Birch 1\n3,103 Cedar 1")
    assert (block.letter, len(block.places), block.places[-1]) == ("C", 4, None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("103 Cedar 1", "Cedar 1", 'line 5, value "Cedar 1": must be a club'),
        ("103 Cedar 1", "", "line 5.*must be a club"),
        ("101 Aster 3", "101 Asters 2", "line 9.*repeats a team.*line 3"),
        ("208 Elm 1200 1", "208 Dune 1", "line 11.*a team's name"),
        ("Division 4B", "Division 4A", "line 8.*repeats the series"),
        ("Division 4B", "Divison 4B", "line 9.*number 1 comes twice"),
        ("Division 1A", "First", "line 3.*under no heading"),
        ("2,Bye 5,,,\n", "", "series 4B lacks pairing number 2"),
        ("4,102 Birch 3", ",102 Birch 3", "line 12.*no pairing number"),
        (SAMPLE, "", "has no heading"),
    ],
    ids=range(10),
)
def test_a_faulty_grid_is_refused_with_line_and_cause(old, new, cause):
    with pytest.raises(UserError, match=cause):
        read(SAMPLE.replace(old, new))


@pytest.mark.skipif(not REAL.exists(), reason="the federation's grid is not beside the checkout")
def test_the_federations_grid_gives_its_33_series():
    grid = read_grid(REAL.read_bytes(), REAL.name)
    assert [len(block.places) for block in grid] == [12] * 33
    assert sum(block.places.count(None) for block in grid) == REAL.read_text(encoding="utf-8").count("Bye")


def test_an_accent_that_was_split_off_is_joined():
    assert read(",Division 1\n1,101 Lie\u0300ge 1\n2,102 Birch 1")[0].places[0].name == "Liège 1"
