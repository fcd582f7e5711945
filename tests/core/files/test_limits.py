"""Each limit on a file, at its real value. A file beyond one is refused before its rows are read."""

import io
import zipfile

import pytest
import xlsxwriter
from PIL import Image

from interclub.core.files.problems import InvalidFilesError, ValidationProblems
from interclub.core.files.tables import Column, read_table
from interclub.core.pictures import read_picture
from interclub.errors import UserError
from interclub.events.formats.entry_list import read_entry_list
from interclub.events.formats.trf.reading import read_trf
from interclub.finance.formats.bank_file import read_bank_file
from interclub.league.draw.formats.series_grid import read_grid
from interclub.league.fixtures.formats import read_fixtures
from interclub.league.members.formats import read_clubs
from interclub.league.moving_over.formats.sheets import read_balances
from interclub.people.formats.fide_list import read_fide_list
from interclub.site.first_run.formats import read_teams
from tests.league.members.files import FIDE_HEADER


def workbook(rows, packing=zipfile.ZIP_STORED):
    """With the header `name`, and then this XML."""
    plain, changed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as book:
        book.add_worksheet().write("A1", "name")
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w", packing) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return changed.getvalue()


def outcome(read, data):
    problems = ValidationProblems()
    try:
        found = read(data, "file", problems)
        problems.raise_if_any()
    except InvalidFilesError as error:
        return error.problems[0].cause
    return len(found)


def reader(cell):
    return lambda data, file, problems: read_table(data, file, [Column("name", cell)], problems)


ROW = b"<row><c><v>1</v></c></row>"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"name\n" + b"a\n" * 200_001, "has more than 200,000 rows"),
        (lambda: workbook(ROW * 200_001), "has more than 200,000 rows"),
        (lambda: workbook(ROW * 150_000, zipfile.ZIP_DEFLATED), "unpacks to more than 50 MB, or 100 times its size"),
    ],
)
def test_no_cell_of_a_table_that_is_too_long_is_read(make, cause):
    assert outcome(reader(pytest.fail), make()) == cause


@pytest.mark.slow
@pytest.mark.parametrize("make", [lambda: b"name\n" + b"a\n" * 200_000, lambda: workbook(ROW * 200_000)])
def test_a_table_may_have_200_000_rows(make):
    assert outcome(reader(str), make()) == 200_000


@pytest.mark.parametrize(
    ("read", "header", "line", "most"),
    [
        (read_entry_list, "name", "Guest{0}x", 3000),
        (read_clubs, "Club number,Name", "{0},Club {0}", 2000),
        (read_clubs, "Club number,Club", "{0},Club {0}", 2000),
        (read_teams, "team", "Team{0}x", 500),
        (lambda data, file, found: read_balances(data, file, range(9999), found), "club_id,amount", "{0},1", 2000),
    ],
)
def test_an_importer_takes_its_limit_and_no_row_more(read, header, line, most):
    lines = [header, *map(line.format, range(1, most + 2))]
    assert outcome(read, "\n".join(lines[:-1]).encode()) == most
    assert outcome(read, "\n".join(lines).encode()) == f"has more than {most:,} rows"


@pytest.mark.slow
@pytest.mark.parametrize(("row", "refused"), [(50_000, False), (50_001, True)])
def test_a_workbook_may_span_5_million_cells(row, refused):
    data = workbook(b'<row r="%d"><c r="CV%d"><v>1</v></c></row>' % (row, row))
    assert ("5,000,000 cells" in str(outcome(reader(str), data))) == refused


def test_a_line_of_totals_does_not_count_towards_a_limit():
    teams = "".join(f"Team{number}x\n" for number in range(500))
    assert outcome(read_teams, f"team\n{teams}Total\n".encode()) == 500


@pytest.mark.parametrize("line", [b"x\n", b"\r"])
def test_a_report_of_too_many_lines_is_refused(line):
    assert outcome(read_trf, line * 1_000_000) == "has more than 50000 lines"


def test_a_table_away_from_the_sheets_corner_keeps_its_line_and_column_numbers():
    stream, problems = io.BytesIO(), ValidationProblems()
    with xlsxwriter.Workbook(stream) as book:
        book.add_worksheet()
        sheet = book.add_worksheet()
        sheet.write("C4", "name")
        sheet.write_row("C6", ["Aster", "stray"])
    (row,) = reader(str)(stream.getvalue(), "file", problems)
    assert (row.line, row["name"], problems.notes) == (6, "Aster", ("file: these columns were not read: column 4",))


def test_a_picture_has_5_mb_and_25_million_pixels_at_most():
    def png(width, height):
        Image.new("1", (width, height)).save(stream := io.BytesIO(), "PNG")
        return stream.getvalue()

    assert read_picture(png(2, 1).ljust(5_000_000), "refused").size == (2, 1)
    for content in (png(2, 1).ljust(5_000_001), png(5000, 5001)):
        with pytest.raises(UserError, match="refused"):
            read_picture(content, "refused")


@pytest.mark.parametrize(
    ("read", "megabytes"),
    [
        (read_grid, 1),
        (lambda data, file, found: read_fixtures(data, file, None, [], found), 2),
        (read_trf, 20),
        (read_bank_file, 20),
    ],
)
def test_a_file_one_byte_too_large_is_refused(read, megabytes):
    assert outcome(read, bytes(megabytes * 10**6 + 1)) == f"is larger than {megabytes} MB"


def test_fides_list_has_500_mb_at_most_also_when_it_is_unpacked(tmp_path):
    plain, packed = tmp_path / "list.txt", tmp_path / "list.zip"
    for size, cause in ((500_000_000, "lacks the header"), (500_000_001, "is larger than 500 MB")):
        with plain.open("wb") as sparse:
            sparse.truncate(size)
        with pytest.raises(InvalidFilesError, match=cause):
            read_fide_list(plain, "list.txt", ())
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("list.txt", bytes(6_000_000))
        archive.getinfo("list.txt").file_size = 500_000_001
    with pytest.raises(InvalidFilesError, match="unpacks to more than 500 MB"):
        read_fide_list(packed, "list.zip", ())


@pytest.mark.slow
def test_fides_list_has_4_million_lines_at_most(tmp_path):
    (path := tmp_path / "list.txt").write_text(f"{FIDE_HEADER}SRtng SGm SK\n" + "\n" * 4_000_001)
    with pytest.raises(InvalidFilesError, match="has more than 4,000,000 lines"):
        read_fide_list(path, "list.txt", ())
