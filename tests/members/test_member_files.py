import io
from datetime import date

import pytest
from xlsxwriter import Workbook

from interclub.errors import UserError
from interclub.formats import databases, fide_list
from interclub.formats.member_list import ListedMember, read_member_list
from tests.members.files import HEADER, ROWS, as_csv, as_dbf, as_fide, as_sqlite, zipped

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
    assert fide_list.read_fide_list(path, "list", {1, 2, 3, 9}) == fide_list.FideList(4, {1: 2105, 2: None, 3: None})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped(b" " * 5_000_000), "100 times its size"),
        (lambda: zipped(b"", *(f"{number}.txt" for number in range(500))), "too many files"),
        (lambda: zipped(b"", "players.xml"), "not XML"),
        (lambda: zipped(as_fide({1: 2000}), "blitz_rating_list.txt"), "rapid or blitz"),
        (lambda: zipped(as_fide({1: 2000}))[:-30], "damaged zip"),
        (lambda: as_fide({1: 2000})[:-23], "line 2: is cut short"),
        (lambda: as_fide({1: "abc"}), "line 2: has no rating"),
        (lambda: as_fide({1: 2000}) + b"1" * 999, "line 3.*too long"),
        (as_csv, "lacks the header"),
    ],
)
def test_a_faulty_fide_list_is_refused_with_its_cause(saved, make, cause):
    with pytest.raises(UserError, match=cause):
        fide_list.read_fide_list(saved(make()), "list", {1})
