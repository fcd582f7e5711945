import io
from datetime import date

import pytest
from xlsxwriter import Workbook

from interclub.core.files import databases
from interclub.core.files.problems import ValidationProblems
from interclub.errors import UserError
from interclub.people.formats import fide_list
from interclub.people.formats.member_list import ListedMember, read_member_list
from tests.league.members.files import HEADER, ROWS, as_csv, as_dbf, as_fide, as_sqlite, zipped

ZOE = {"last_name": "Lefèvre", "first_name": "Zoé", "club_id": 601, "sex": "F", "national_rating": 1850}
ZOE |= {"birth_year": 1990, "birth_date": date(1990, 2, 3), "fide_id": 200123}
JAN = {"last_name": "D'Hondt", "first_name": "Jan", "club_id": 101, "sex": "M", "national_rating": None}
DUTCH = ("Stamnummer", "Naam", "Geslacht", "Geboortedatum", "Fed", "Club", "Aangesloten", "Elo", "FIDE id")


def as_xlsx():
    data = io.BytesIO()
    with Workbook(data) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["Members"], HEADER, *ROWS]):
            sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "upload").write_bytes(data)
        return tmp_path / "upload"

    return save


@pytest.mark.parametrize(
    "make",
    [
        as_csv,
        as_sqlite,
        as_dbf,
        as_xlsx,
        lambda: zipped(as_sqlite(), "players.sqlite"),
        lambda: zipped(as_dbf(), "PLAYER.DBF"),
        lambda: as_csv([(*row[:6], float(row[6]), *row[7:]) for row in ROWS]),
        lambda: as_csv(header=DUTCH, separator="\t", encoding="utf-16"),
    ],
)
def test_every_layout_gives_the_same_members(saved, make):
    assert read_member_list(saved(make()), "list") == [ListedMember("501", ZOE, True), ListedMember("502", JAN, False)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: as_csv([*ROWS, ROWS[0]]), "line 4, column IdNumber.*is on line 2 too"),
        (lambda: as_csv([(*ROWS[0][:7], "strong", 0)]), "line 2, column Elo"),
        (lambda: zipped(as_dbf(), "a.dbf", "b.dbf"), "several lists"),
        (lambda: as_csv([]), "has no members"),
        (lambda: as_sqlite(kind="VIEW"), "without the table players"),
        (lambda: as_sqlite()[:200], "damaged SQLite"),
        (lambda: as_dbf()[:-30], "cut short"),
        (lambda: as_dbf()[:50], "damaged DBF"),
    ],
)
def test_a_faulty_member_list_is_refused_with_its_cause(saved, make, cause):
    with pytest.raises(UserError, match=cause):
        read_member_list(saved(make()), "list")


def test_the_federations_list_since_2023_is_read(saved):
    header = "idnumber,last_name,first_name,idfide,natfide,birthday,fullname,title,fiderating,gender,gender2,idclub"
    data = f'{header},belrating\n501,Lefèvre,Zoé,200123,FRA,1990-02-03,"Lefèvre, Zoé",,1900,,F,601,1850'
    values = ZOE | {"nationality": "FRA", "fide_rating": 1900, "fide_name": "Lefèvre, Zoé", "fide_title": ""}
    assert read_member_list(saved(data.encode()), "list") == [ListedMember("501", values, None)]


def test_an_unknown_nationality_is_named_and_refuses_nobody(saved):
    data = b"IdNumber,Name,Club,NatPlayer,Elo,fiderating\n1,A,2,Atlantis,NC,0\n2,B,2,Belge,,\n3,C,2,Atlantis,,"
    listed = read_member_list(saved(data), "list", problems := ValidationProblems())
    assert [one.values.get("nationality") for one in listed] == [None, "BEL", None]
    assert listed[0].values == {"last_name": "A", "club_id": 2, "national_rating": None}
    assert ['"Atlantis"' in note and "(line 2, 4)" in note for note in problems.notes] == [True]


def test_a_sqlite_file_is_left_untouched_and_read_for_a_limited_time(saved, monkeypatch):
    path = saved(data := as_sqlite(ROWS * 100))
    monkeypatch.setattr(databases, "SQLITE_SECONDS", -1)
    with pytest.raises(UserError, match="seconds to read"):
        read_member_list(path, "list")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [data]


@pytest.mark.parametrize("pack", [bytes, zipped])
@pytest.mark.parametrize(("column", "name"), [("SRtng", "Lefevre, Zoe"), ("NOV26", "Lefèvre, Zoé")])
def test_a_fide_list_gives_the_standard_ratings_of_the_wanted_players(saved, pack, column, name):
    path = saved(pack(as_fide({1: 2105, 2: 0, 3: "", 4: 1900}, column, name)))
    found = fide_list.read_fide_list(path, "list", {1, 2, 3, 9})
    assert (found.rows, found.ratings, found.notes) == (4, {1: 2105, 2: None, 3: None}, ())
    assert (found.names[1], found.entries[1].title) == (name, "")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped(b" " * 5_000_000), "100 times its size"),
        (lambda: zipped(b"", *(f"{number}.txt" for number in range(500))), "too many files"),
        (lambda: zipped(b"", "players.xml"), "not XML"),
        (lambda: zipped(as_fide({1: 2000}), "blitz_rating_list.txt"), "rapid or blitz"),
        (lambda: zipped(as_fide({1: 2000}))[:-30], "damaged zip"),
        (lambda: as_fide({1: 2000})[:-23], "line 2: is cut short"),
        (as_csv, "lacks the header"),
    ],
)
def test_a_faulty_fide_list_is_refused_with_its_cause(saved, make, cause):
    with pytest.raises(UserError, match=cause):
        fide_list.read_fide_list(saved(make()), "list", {1})


@pytest.mark.parametrize(
    ("name", "titles", "rating"),
    [
        *(("N" * length, "", 2105) for length in (62, 64, 67, 74)),
        ("Name", "SI,FI,LSI,SLI,NAAFM ", 2105),
        ("Name", "SI,FI,LSI,SLI,NA,IO,FT    ", 2105),
        ("Name", "SI,FI,LSI,SLI,NA    ", None),
    ],
)
def test_an_overflowing_line_of_a_fide_list_is_read_and_reported(saved, name, titles, rating):
    line = f"{'2':15}{name:61}{'BEL F':18}{titles:19}{rating or '':<6}0   20 1990      \r\n"
    found = fide_list.read_fide_list(saved(as_fide({1: 1900}) + line.encode()), "list", {1, 2})
    assert found.ratings == {1: 1900, 2: rating}
    assert found.notes == (f"list, line 3: overflows its columns; FIDE id 2 was read as {rating or '–'}",)


@pytest.mark.parametrize("pack", [bytes, zipped])
@pytest.mark.parametrize("end", [b"\r", b"\n"])
def test_a_fide_list_is_read_however_its_lines_end(saved, pack, end):
    data = end.join([*as_fide({1: 2105, 2: 1900}).splitlines(), b""])
    assert fide_list.read_fide_list(saved(pack(data)), "list", {1, 2}).ratings == {1: 2105, 2: 1900}


def test_a_faulty_line_of_a_fide_list_is_left_out_and_reported(saved):
    last = as_fide({3: 1800}).partition(b"\n")[2]
    data = as_fide({1: "abc", 2: 1900}) + b"x" * 999 + b"\n" + last
    found = fide_list.read_fide_list(saved(data), "list", {1, 2, 3})
    assert found.ratings == {2: 1900, 3: 1800}
    assert [note.partition(":")[0] for note in found.notes] == ["list, line 2", "list, line 4"]
