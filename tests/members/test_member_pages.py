import io

from tests.members.files import as_csv
from tests.pages import soup, text_of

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


def test_the_rtn_adds_a_club_and_a_player_and_a_refused_form_keeps_what_was_typed(browser):
    client = browser("rtn")
    assert "Clubs: 4. Players: 84." in text_of(client.page("/desk/season"))
    client.submit(f"{BASE}/clubs/new", {"number": "700", "name": "Elm", "postcode": "9000"})
    values = {"number": "10101", "last_name": "Elm01", "national_rating": "1700", "birth_date": "2001-02-03"}
    refused = soup(client.submit(f"{BASE}/players/new?club=700", values))
    assert "taken by Ann Aster01" in text_of(refused)
    client.submit(f"{BASE}/players/new", {"number": "70001"}, page=refused)
    client.submit(f"{BASE}/edit/70001", {"first_name": "Bo"})
    client.submit(f"{BASE}/standing/70001", {"suspended_from": "2026-09-01"})
    page = text_of(client.submit(f"{BASE}/transfer/70001", {"club": "101", "reason": "Moved house"}))
    assert all(part in page for part in ("Bo Elm01 suspended", "1700", "2001", "History: 4 changes"))
    assert "Elm → Aster" in text_of(client.page("/members/"))


def test_a_club_reads_only_its_own_players_and_names_its_officers(browser):
    client = browser("aster-club")
    assert "Ann Aster01" in text_of(client.submit(f"{BASE}/clubs/101/officers/president", {"name": "Ann Aster01"}))
    assert len(client.page(f"{BASE}/players?q=ann").select("#players li")) == 21
    for address in ("players?club=102", "player/10201", "clubs/102"):
        assert client.get(f"{BASE}/{address}").status_code == 403
