"""Files as people really save them give the same rows as a clean file, or a problem that says why not."""

import io
import zipfile
from datetime import UTC, date, datetime

import pytest
import xlsxwriter

from interclub.core.files import cells
from interclub.core.files.problems import InvalidFilesError, ValidationProblems
from interclub.core.files.reading import MAX_FILE_BYTES, MixedEncodingsError, decode
from interclub.core.files.tables import Column, read_table
from interclub.core.files.workbooks import MAX_UNPACKED_BYTES
from interclub.rules.common.results import Result

COLUMNS = (
    Column("club_id", cells.whole()),
    Column("name", cells.text(50), aliases=("équipe",)),
    Column("seen", cells.moment, optional=True),
)
CLEAN = "club_id,name\n1234,Liège ½\n7,'t Zand\n"
ROWS = [{"club_id": 1234, "name": "Liège ½", "seen": None}, {"club_id": 7, "name": "'t Zand", "seen": None}]


def read(data):
    problems = ValidationProblems()
    rows = read_table(data.encode() if isinstance(data, str) else data, "clubs.csv", COLUMNS, problems)
    problems.raise_if_any()
    return [row.values for row in rows]


def workbook(fill):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"default_date_format": "dd/mm/yyyy hh:mm"}) as book:
        book.add_worksheet().write(0, 0, "A cover sheet")
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["Club ID", "Name", "Seen"])
        fill(sheet)
    return stream.getvalue()


def archive(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", " , ")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        'Clubs, by "name\n\n' + CLEAN,
        CLEAN.replace("club_id,name", " Club ID ,EQUIPE"),
        CLEAN.replace("1234", "1234.0"),
        CLEAN.replace("1234", '"1\xa0234,00"'),
        CLEAN.replace("è", "e\u0300"),
        CLEAN.replace("7,", "club_id,name\n7,"),
        "note,name,club_id\nx,Liège ½,1234\n,'t Zand,7",
    ],
)
def test_however_it_is_saved_a_table_gives_the_same_rows(data):
    assert read(data) == ROWS


def test_the_columns_that_were_not_read_are_named():
    problems = ValidationProblems()
    read_table(b"club_id,Rating,name,,,Equipe\n1,1500,Aster,,x,A\n", "clubs.csv", COLUMNS, problems)
    assert (len(problems), problems.notes) == (0, ("clubs.csv: these columns were not read: Rating, column 5, Equipe",))


def test_a_second_sheet_with_a_table_is_named():
    stream, problems = io.BytesIO(), ValidationProblems()
    with xlsxwriter.Workbook(stream) as book:
        for _sheet in range(2):
            book.add_worksheet().write_row(0, 0, ["club_id", "name"])
    read_table(stream.getvalue(), "clubs.xlsx", COLUMNS, problems)
    assert problems.notes == ("clubs.xlsx: sheet 2 was not read, only sheet 1",)


def test_a_workbooks_table_is_found_on_any_sheet_with_its_numbers_and_times():
    seen = datetime(2016, 9, 25, 23, 59, 59, tzinfo=UTC)
    data = workbook(lambda sheet: sheet.write_row(3, 1, [1234, 2000, seen.replace(tzinfo=None)]))
    assert read(data) == [{"club_id": 1234, "name": "2000", "seen": seen}]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "is empty"),
        (lambda: "club_id,name,Name\n", "line 1: has the column name twice"),
        (lambda: CLEAN + "8,Gent, De Toren\n", "line 4.*more cells than the header"),
        (lambda: CLEAN + '8,"Gent\n9,Geel\n', "line 4.*unclosed quotation mark"),
        (lambda: 'Title\nclub_id,name\n1,"two\nlines"\n\nx,y', 'line 6, column club_id, value "x"'),
        (lambda: CLEAN.encode() + b"8,M\x81ller", "line 4.*damaged character"),
        (
            lambda: "club_id,name\n1,Liège\n2,Gent\n".encode() + b"3,Ch\xe2tel",
            "line 2.*mixes two encodings",
        ),
        (lambda: b"club_id,name\r1,Li\xe8ge\r" + "2,Žilina Šaľa".encode(), "line 3.*mixes two encodings"),
        (lambda: "club_id,name\r\n1,½\r\n".encode("utf-8-sig") + b"2,\xbd", "line 2.*mixes two encodings"),
        (lambda: CLEAN.encode("utf-16-le"), "UTF-16 without its mark"),
        (lambda: b"\xd0\xcf\x11\xe0 old", "old .xls"),
        (lambda: b" " * (MAX_FILE_BYTES + 1), "larger than 20 MB"),
        (lambda: archive("xl/workbook.xml", b" " * (MAX_UNPACKED_BYTES + 1)), "unpacks to more than 50 MB"),
        (lambda: archive("xl/workbook.xml", "<broken"), "damaged"),
        (lambda: archive("notes.txt", "text"), "not an .xlsx workbook"),
        (lambda: workbook(lambda sheet: None)[:-40], "damaged"),
        (lambda: workbook(lambda sheet: sheet.write("Z1048576", 1)), "too large"),
        (lambda: workbook(lambda sheet: sheet.write("D4", -1e18, sheet.default_date_format)), "formatted as a date"),
        (lambda: archive("xl/workbook.xml", f"<row>{'<c/>' * 3000}</row>{'<row><c/></row>' * 3000}"), "too large"),
        (lambda: workbook(lambda sheet: sheet.write_formula("D4", "=NA()", None, "#N/A")), "line 4, column seen.*#N/A"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(InvalidFilesError, match=cause):
        read(make())


@pytest.mark.parametrize(
    ("reader", "texts", "value"),
    [
        (cells.result, ["½-½", "0,5-0,5", "0.5 – 0.5", "1/2"], Result.DRAW),
        (cells.result, ["1-0 FF", "1-0f", "1F-0F", "1-0 (F)"], Result.AWAY_ABSENT),
        (cells.day, ["2016-10-02", "02/10/2016", "2.10.2016", "2016/10/02", "2016-10-02 00:00:00"], date(2016, 10, 2)),
        (
            cells.moment,
            ["2016-10-02T07:30Z", "2/10/2016 9:30+02:00", "2016-10-02 07:30:00.9 UTC", "20161002T073000Z"],
            datetime(2016, 10, 2, 7, 30, tzinfo=UTC),
        ),
        (cells.day, ["2 Oct 2016", "2 octobre 2016", "02-okt-2016", "October 2, 2016"], date(2016, 10, 2)),
        (cells.day, ["2 Oct 2016 00:00:00", "dimanche 2 oct. 2016 0:00"], date(2016, 10, 2)),
        (
            cells.moment,
            ["2 Oct 2016 07:30:00Z", "zondag 2 oktober 2016 9u30 +02:00", "October 2, 2016, 07:30 UTC"],
            datetime(2016, 10, 2, 7, 30, tzinfo=UTC),
        ),
        (cells.cents, ["12.5", "12,50", "€ 12,50"], 1250),
        (cells.half_points, ["4.5", "4,5", "4½"], 9),
        (cells.player_id, ["123", "00123", "123.0"], "123"),
        (cells.player_id, ["G-007"], "G-007"),
    ],
)
def test_the_usual_spellings_mean_the_same(reader, texts, value):
    assert [reader(text) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (cells.whole(), "1.000"),
        (cells.whole(), "12.5"),
        (cells.player_id, "1.23E+05"),
        (cells.day, "02/10/16"),
        (cells.day, "2-Oct-16"),
        (cells.day, "42645"),
        (cells.moment, "2016-10-02"),
        (cells.moment, "2016-10-02 7:30 PM"),
        (cells.cents, "1.234"),
        (cells.result, "1-1"),
    ],
)
def test_what_is_ambiguous_is_not_guessed(reader, text):
    with pytest.raises(ValueError, match="must"):
        reader(text)


@pytest.mark.parametrize(
    "line", ["«\xa0Café\xa0»", "„Gruß“", "ANDRÉ\xa0Luc", "JOSÉ’s club", "Gruß…", "payé\xa0€ 5", "VÍŠEK", "là\xa0– 2"]
)
def test_cp1252_that_partly_looks_like_utf_8_is_no_mixture(line):
    text = f"name\nLiège\n{line}\n"
    assert decode(text.encode("cp1252")) == decode(b"\xef\xbb\xbf" + text.encode("cp1252")) == text


@pytest.mark.parametrize("line", ["André", "Šimon", "Michał", "O’Neill"])
def test_one_line_of_utf_8_among_cp1252_is_a_mixture(line):
    with pytest.raises(MixedEncodingsError) as refusal:
        decode("Liège\n".encode("cp1252") + line.encode())
    assert refusal.value.line == 2
