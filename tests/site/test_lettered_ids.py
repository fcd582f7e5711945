"""A league whose ids have letters and leading zeros, and that has nothing of Belgium's."""

import csv
import io
import re
from dataclasses import replace

import pytest
from flask_security.utils import hash_password
from gacrux.trf2json import trf2json
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iso11649

from interclub.accounts.operations.accounts import add_user
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.files.ids import IdReader
from interclub.core.files.problems import ValidationProblems
from interclub.core.users import Grant, Role, User
from interclub.errors import UserError
from interclub.events.formats.entry_list import read_entry_list
from interclub.finance.formats import banking
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.operations import ledger, statements
from interclub.league.loading import load_season
from interclub.league.members.operations import club_sheet
from interclub.league.season_folder.formats.reading import read_season
from interclub.league.season_folder.formats.writing import write_season
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.strength_lists.formats import read_player_list
from interclub.people.queries.search import id_reader
from interclub.rules.common.ids import MAX_CLUB, club_number, is_member, shown_club
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.models import latest_season
from tests.cli.commands import invoke
from tests.support.league import PASSWORD
from tests.support.pages import soup, text_of

BEDFORD = club_number("4BED")
PACKED = re.compile(r"[0-9]{18}")
FILES = {
    "season.toml": 'name = "2025"\nrulebook = "plain"\ncountry = "ENG"\n[divisions.1]\nboards = 2\nentry_fee = 10',
    "clubs.csv": "club_id,name\n4BED,Bedford\n020015,Luton\n70156,Ampthill",
    "players.csv": """player_id,last_name,first_name,club_id,national_rating
123456A,Able,Ann,4bed,1900
K59857,Baker,Bo,4BED,1800
0071,Cole,Cy,20015,1700
72,Dale,Di,020015,1600
81,Eyre,Ed,70156,1500
guest-1,Ford,Fay,,""",
    "teams.csv": "division,series,club_id,team\n1,A,4BED,Bedford 1\n1,A,020015,Luton 1\n1,A,70156,Ampthill 1",
    "fixtures.csv": """date,home_team,away_team
2025-10-02,Bedford 1,Luton 1
2025-10-07,Ampthill 1,Bedford 1
2025-11-13,Luton 1,Ampthill 1""",
    "games.csv": """round,home_team,away_team,board,home_player_id,away_player_id,result
1,Bedford 1,Luton 1,1,123456a,71,1-0
1,Bedford 1,Luton 1,2,K59857,72,1/2-1/2
2,Ampthill 1,Bedford 1,1,81,123456A,0-1
2,Ampthill 1,Bedford 1,2,guest-1,K59857,1-0""",
}


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "season").mkdir()
    for name, text in FILES.items():
        (path / name).write_text(text + "\n")
    return path


@pytest.fixture
def officer(empty_app, folder, at):
    at("2025-10-08T12:00")
    with empty_app.app_context():
        import_season(SYSTEM, read_season(folder))
        grants = [Grant(role=role) for role in (Role.RTN, Role.TREASURER, Role.ADMIN)]
        grants.append(Grant(role=Role.CLUB, club_id=BEDFORD))
        db.session.add(User(email="rtn@example.org", password=hash_password(PASSWORD), grants=grants))
        db.session.commit()
    client = empty_app.test_client()
    client.log_in("rtn")
    return client


@given(st.from_regex(r"[0-9A-Z]{1,12}", fullmatch=True))
def test_every_id_comes_back_as_it_was_written(text):
    number = club_number(text)
    assert str(shown_club(number)) == text
    assert number <= MAX_CLUB < 2**63
    assert club_number(text.lower()) == club_number(str(number)) == number


def test_clubs_sort_by_number_and_then_by_id():
    ids = ["9", "70156", "020015", "4BED", "4BEDS", "A1"]
    assert sorted(ids, key=club_number) == ids


def test_members_are_told_from_guests():
    assert all(map(is_member, ["123456A", "020015", "K59857", "70156-123", "7"]))
    assert not any(map(is_member, ["guest-1f", "guest-7", "Smith", "a b1"]))


def test_a_belgian_id_is_a_number():
    ids = IdReader(numbers_only=True)
    assert (ids.club("0301"), ids.member("00123")) == (301, "123")
    with pytest.raises(ValueError, match="whole number"):
        ids.club("4BED")


@pytest.mark.parametrize("cell", ["4 BED", "ÉCHEC", "A" * 13, "2.0015E+04", "-3"])
def test_what_is_no_club_is_refused(cell):
    with pytest.raises(ValueError, match="must be"):
        IdReader().club(cell)


@pytest.mark.slow
def test_ids_survive_the_database_and_an_export(officer, empty_app, tmp_path):
    with empty_app.app_context():
        write_season(load_season(latest_season()).season, tmp_path / "out")
    rows = csv.DictReader(io.StringIO((tmp_path / "out/players.csv").read_text("utf-8-sig")))
    assert {row["player_id"]: row["club_id"] for row in rows} == {
        "123456A": "4BED",
        "K59857": "4BED",
        "0071": "020015",
        "72": "020015",
        "81": "70156",
        "guest-1": "",
    }


@pytest.mark.slow
def test_addresses_search_and_the_api_know_a_club_by_its_id(officer):
    assert "Club 4BED" in text_of(officer.page("/clubs/4bed"))
    assert "Member 123456A" in text_of(officer.page("/players/123456A"))
    for query, found in {"4bed": "Bedford", "20015": "Luton", "123456a": "Able", "0071": "Cole"}.items():
        assert found in text_of(officer.page(f"/search?q={query}").main)
    clubs = officer.get("/api/v1/seasons/2025/clubs").json["clubs"]
    assert {club["id"] for club in clubs} == {"4BED", "020015", 70156}
    assert len(officer.get("/api/v1/seasons/2025/matches?club_id=4BED").json["matches"]) == 2


@pytest.mark.slow
def test_a_club_is_added_with_any_id_or_none(officer):
    for number, name in (("9mk", "Milton"), ("", "Olney")):
        assert "postcode" not in str(officer.page("/members/2025/clubs/new")).lower()
        officer.submit("/members/2025/clubs/new", {"number": number, "name": name})
    assert "Milton" in text_of(officer.page("/members/2025/clubs/9MK"))
    assert "Olney" in text_of(officer.page("/members/2025/clubs/70157"))
    officer.submit("/members/2025/players/new", {"number": "b12345", "club": BEDFORD, "last_name": "Gale"})
    assert "B12345" in text_of(officer.page("/members/2025/players?club=4BED"))


@pytest.mark.slow
def test_belgiums_pages_are_off(officer):
    for url in ("/ratings/", "/reports/2025/national/1", "/api/v1/ratings", "/api/v1/interclubs/anon/icclub"):
        assert officer.get(url).status_code == 404
    assert not [path for path in officer.get("/api/v1/openapi.json").json["paths"] if re.search("anon|ratings", path)]
    assert "National" not in text_of(officer.page("/reports").main)
    assert officer.page("/reports/2025/fide").select_one("[name=federation]")["value"] == "ENG"


@pytest.mark.slow
def test_a_statement_has_a_plain_reference_that_a_bank_file_matches(officer, empty_app):
    with empty_app.app_context():
        statements.set_payee(SYSTEM, "The league", "20-00-00 55779911", 30)
        ledger.enter(SYSTEM, BEDFORD, EntryKind.CHARGE, 500, "Trophy")
        number = statements.issue(SYSTEM, BEDFORD)
    page = officer.page(officer.page("/money/clubs/4BED").select_one("a[href*=statements]")["href"]).main
    (reference,) = re.findall(r"RF\d{12}", text_of(page))
    assert iso11649.is_valid(reference)
    assert not re.search(r"\+\+\+|IBAN", text_of(page))
    assert not page.select("img")
    typed = f"{reference[:4]} {reference[4:]}".lower()
    file = read_bank_file(f"Date,Amount,Name,Message\n2025-10-08,15.00,Bedford,fees {typed}\n".encode(), "bank.csv")
    assert file.incoming[0].statement == number % 10**10
    assert banking.number_in(reference[:-1] + str((int(reference[-1]) + 1) % 10)) is None


@pytest.mark.slow
def test_a_venue_needs_no_postcode(officer):
    url = "/me/clubs/4BED/entry/2025/venues/new"
    assert "postcode" not in str(officer.page(url).main).lower()
    officer.submit(url, {"address": "1 Mill Lane, Bedford MK40 3EU", "capacity": 8, "access": "yes"})
    assert "Mill Lane" in text_of(officer.page("/clubs/4BED"))


def test_an_install_without_a_season_has_ratings_only_with_an_officer(empty_app):
    assert empty_app.test_client().get("/api/v1/ratings").status_code == 404
    assert "no use for this page" in empty_app.test_client().get("/ratings/").text
    with empty_app.app_context():
        add_user(SYSTEM, "ratings@example.org", Role.RATINGS, password=PASSWORD)
    assert empty_app.test_client().get("/api/v1/ratings").status_code == 200


def test_imports_find_clubs_and_members_however_they_are_spelt(empty_app, folder):
    with empty_app.app_context():
        import_season(SYSTEM, replace(read_season(folder), archived=False))
        ids, problems = id_reader(latest_season()), ValidationProblems()
        sheet = b"club,idnumber,rating\n4bed,123456a,1900\n20015,71,1700\n"
        lines = read_player_list(sheet, "lists.csv", problems, ids)
        assert [(shown_club(one.club_id), one.entry.player_id) for one in lines] == [
            ("4BED", "123456A"),
            ("020015", "0071"),
        ]
        entries = read_entry_list(b"member,name\nk59857,Baker\n71,Cole\n0,Guest\n", "entries.csv", problems, ids)
        assert [one.player.person_id for one in entries] == ["K59857", "0071", None]

        shown = club_sheet.preview(SYSTEM, "2025", b"Club,Venue\nBedford,Mill\nOlney,\nWoburn,\n", "clubs.csv")
        club_sheet.apply(SYSTEM, "2025", shown.token)
        assert [(one.after.id, bool(one.before)) for one in shown.changes] == [
            (BEDFORD, True),
            (70157, False),
            (70158, False),
        ]
        assert club_sheet.preview(SYSTEM, "2025", b"Name\nOlney\n", "clubs.csv").changes == []
        with pytest.raises(UserError, match="on line 2 too"):
            club_sheet.preview(SYSTEM, "2025", b"Name\nOlney\nOLNEY\n", "clubs.csv")


def read_back(data):
    parser = trf2json()
    parser.parse_file(data.decode(), True)
    assert parser.get_status() == 0
    names = {one["id"]: one["lastName"] for one in parser.chessjson["event"]["profiles"]}
    return {names[one["profileId"]]: float(one["gamePoints"]) for one in parser.get_tournament(1)["competitors"]}


def test_the_games_are_exported_for_any_rating_body(officer):
    url = officer.page("/reports").select_one("a[href$=games]")["href"]
    assert "Ford" in text_of(officer.page(url).select_one("#no-member-id"))
    asked = {"event": "League", "federation": "ENG", "series": "1A", "download": "1"}
    data = officer.get(url, query_string=asked).data
    assert read_back(data) == {"Able": 2, "Baker": 0.5, "Cole": 0, "Dale": 0.5, "Eyre": 0, "Ford": 1}
    national = {line[57:].strip(): line[48:52] for line in data.decode().splitlines() if line.startswith("ENG")}
    assert national == {"123456A": "1900", "K59857": "1800", "0071": "1700", "72": "1600", "81": "1500", "": ""}
    assert re.search(rb"132 +25/10/02  25/10/07\r", data)
    later = officer.get(url, query_string=asked | {"since": "2025-10-03"}).data
    assert read_back(later) == {"Able": 1, "Baker": 0, "Eyre": 0, "Ford": 1}
    assert officer.get(url, query_string=asked | {"series": "9Z"}).status_code == 404


def test_the_command_exports_a_folder(folder):
    done = invoke("export", "games", "--from", str(folder), "--series", "1a")
    assert "032 ENG" in done.stdout
    assert not re.search("BEL|Interclubs", done.stdout)


@pytest.mark.slow
def test_no_page_shows_the_number_behind_an_id(officer):
    queue, kinds = ["/", "/me", "/desk/", "/members/", "/money", "/me/clubs/4BED"], set()
    while queue:
        answer = officer.get(url := queue.pop(), follow_redirects=True)
        assert answer.status_code < 500, url
        if answer.mimetype != "text/html":
            continue
        page = soup(answer)
        assert not PACKED.search(text_of(page)), url
        for link in (one["href"].partition("#")[0] for one in page.select("a[href^='/']")):
            assert not PACKED.search(link.partition("?club_id=")[0]), link
            kind = re.sub(r"(?<=/)[0-9-]+(?=/|$)|(?<==)[^&]*", "", link)
            if kind not in kinds and not re.search("logout|lang|pdf", link):
                kinds.add(kind)
                queue.append(link)
    assert len(kinds) > 50
