import io

from tests.league.members.files import as_csv, as_fide
from tests.support.pages import soup, text_of

BASE = "/members/2026-27"


def test_a_member_list_is_previewed_imported_and_then_paged_through(browser):
    client, address = browser("ratings"), f"{BASE}/import/national"
    refused = client.submit(address, {"file": (io.BytesIO(b"IdNumber;Name\n1;A"), "bad.csv")})
    assert (refused.status_code, "bad.csv, line 1: the header lacks Club" in text_of(refused)) == (400, True)
    seen = client.submit(address, {"file": (io.BytesIO(as_csv()), "members.csv")})
    assert "New players: 2" in text_of(seen)
    assert "Club 601 provisional name" in text_of(client.submit(address, page=soup(seen)))
    assert "imported already" in text_of(client.submit(address, page=soup(seen)))
    assert "Lefèvre, Zoé" in text_of(client.page(f"{BASE}/players?q=lefevre"))
    assert len(client.page(f"{BASE}/players?q=ann&page=2").select("#players li")) == 84 - 50


def test_an_outdated_preview_imports_nothing_and_comes_back_with_what_the_file_changes_now(browser):
    client, address = browser("ratings"), f"{BASE}/import/national"
    first, second = (soup(client.submit(address, {"file": (io.BytesIO(as_csv()), "members.csv")})) for _ in range(2))
    client.submit(address, page=first)
    refused = client.submit(address, page=second)
    assert (refused.status_code, "Players to add or change: 0." in text_of(refused)) == (409, True)
    assert "The list is imported" in text_of(client.submit(address, page=soup(refused)))


def test_the_rtn_adds_a_club_and_a_player_and_a_refused_form_keeps_what_was_typed(browser):
    client = browser("rtn")
    assert "Clubs: 4. Players: 84." in text_of(client.page("/desk/season"))
    client.submit(f"{BASE}/clubs/new", {"number": "700", "name": "Elm", "postcode": "9000"})
    values = {"number": "10101", "last_name": "Elm01", "national_rating": "1700", "birth_date": "2001-02-03"}
    refused = soup(client.submit(f"{BASE}/players/new?club=700", values))
    assert "taken by Ann Aster01" in text_of(refused)
    client.submit(f"{BASE}/players/new", {"number": "70001"}, page=refused)
    client.submit(f"{BASE}/edit/70001", {"first_name": "Bo"})
    client.submit(f"{BASE}/standing/70001", {"first_day": "2026-09-01"})
    page = text_of(client.submit(f"{BASE}/transfer/70001", {"club": "101", "reason": "Moved house"}))
    assert all(part in page for part in ("Bo Elm01 suspended", "1700", "2001", "History: 4 changes"))
    assert "Elm → Aster" in text_of(client.page("/members/"))


def test_a_wrong_suspension_is_shown_on_the_players_page_and_removed_after_a_preview(browser):
    client = browser("ratings")
    page = soup(client.submit(f"{BASE}/standing/10101", {"first_day": "2026-09-01", "last_day": "2026-10-01"}))
    address = page.select_one("#periods li a")["href"]
    shown = soup(client.submit(address, {"remove": "1"}))
    assert "as if it had never been" in text_of(shown)
    assert "Suspended from" in text_of(client.page(f"{BASE}/player/10101").select_one("#periods"))
    assert "There are none." in text_of(soup(client.submit(address, page=shown)).select_one("#periods"))


def test_a_club_reads_only_its_own_players_and_names_its_officers(browser):
    client = browser("aster-club")
    assert "Ann Aster01" in text_of(client.submit(f"{BASE}/clubs/101/officers/president", {"name": "Ann Aster01"}))
    assert len(client.page(f"{BASE}/players?q=ann").select("#players li")) == 21
    for address in ("players?club=102", "player/10201", "clubs/102"):
        assert client.get(f"{BASE}/{address}").status_code == 403


def test_a_preview_names_the_columns_and_lines_that_were_not_read(browser):
    client = browser("ratings")
    seen = client.submit(
        f"{BASE}/import/national", {"file": (io.BytesIO(as_csv().replace(b"Fed", b"Gsm")), "members.csv")}
    )
    assert "members.csv: these columns were not read: Gsm" in text_of(seen)
    seen = client.submit(f"{BASE}/import/fide", {"file": (io.BytesIO(as_fide({1: 2000}) + b"end\n"), "list.txt")})
    assert "list.txt, line 3: does not start with a FIDE id" in text_of(seen)
