"""Feeds, downloads and the embedded table."""

import csv
import gzip
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from icalendar import Calendar
from sqlalchemy import update

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.entries.operations.venues import save_venue
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.models.lists import ListState
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.season_setup.operations import change_dates, change_numbers
from interclub.people.models.people import Member
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.site import Site
from interclub.seasons.models import latest_season
from interclub.site.exports.ics import CalendarEntry, write_calendar
from tests.league.season_setup.test_changing import confirm, planned
from tests.support.league import ASTER, BIRCH, DATES, actor, brussels, enter, match_of, small_season, titulars
from tests.support.pages import soup, text_of
from tests.support.pdfs import needs_pango, pdf_text

SERIES = "/seasons/2026-27/series/4A"


@pytest.fixture
def team_id(app):
    with app.app_context():
        return match_of("Aster 1").home_id


@pytest.fixture
def events(browser, team_id):
    return lambda url=f"/calendars/teams/{team_id}.ics": Calendar.from_ical(browser().get(url).data).events


def rows_of(response):
    return list(csv.reader(StringIO(response.data.decode("utf-8-sig"))))


def test_a_name_stays_text_in_a_calendar():
    name, now = 'Zoë "Rook", Mons; \\ 1\r\nEND:VEVENT\nBEGIN:VEVENT' + "é" * 80, datetime(2026, 1, 1, tzinfo=UTC)
    data = write_calendar(
        name, [CalendarEntry("a", 0, now, now, timedelta(hours=1), f"{name}\x07", name, "", "http://x")]
    )
    (event,) = Calendar.from_ical(data).events
    assert event["summary"] == event["location"] == name.replace("\r", "")
    assert data.split(b"\r\n").count(b"BEGIN:VEVENT") == 1
    assert max(map(len, data.split(b"\r\n"))) <= 75


def test_a_match_starts_at_two_on_both_sides_of_the_clock_change(events):
    assert [event.start for event in events()] == [brussels(f"{day}T14:00") for day in DATES]


def test_an_event_keeps_its_uid_and_rises_with_a_new_venue_a_move_and_the_score(app, at, events):
    seen = [events()[0]]
    with app.app_context():
        save_venue(actor("aster-club"), latest_season(), Site(ASTER, "Town Hall, 2nd floor", "1000", 8, True))
    seen.append(events()[0])
    with app.app_context():
        move_match(actor("rtn"), match_of("Aster 1").id, brussels("2026-09-26T10:00"), "Barn", "Flood")
    seen.append(events()[0])
    at("2026-09-26T18:00")
    with app.app_context():
        enter("Aster 1", "1111=000")
    seen.append(events()[0])
    assert len({event.uid for event in seen}) == 1
    assert [event.sequence for event in seen] == sorted({event.sequence for event in seen})
    assert [event["location"] for event in seen] == ["Aster Hall", "Town Hall, 2nd floor, 1000", "Barn", "Barn"]
    assert (seen[-1].start, seen[-1]["summary"]) == (brussels("2026-09-26T10:00"), "Aster 1 – Birch 1 (4½–3½)")


def test_an_event_rises_when_its_whole_round_gets_another_date_or_hour(app, events):
    seen = [events()[0]]
    for change, value in ((change_dates, None), (change_numbers, {"matches.start": "15:00"})):
        with app.app_context():
            confirm(change, value or planned(dates=(date(2026, 10, 4), *DATES[1:])))
        seen.append(events()[0])
    starts = ("2026-09-27T14:00", "2026-10-04T14:00", "2026-10-04T15:00")
    assert [(event.uid, event.start) for event in seen] == [(seen[0].uid, brussels(start)) for start in starts]
    assert seen[0].sequence < seen[1].sequence < seen[2].sequence


def test_a_saved_lineup_leaves_the_feed_as_it_was(app, browser):
    tag = browser().get(f"/calendars/clubs/{ASTER}.ics").headers["ETag"]
    with app.app_context():
        drafts = {"Aster 1": LineupDraft(tuple(titulars("Aster 1")), ())}
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], drafts)
    assert browser().get(f"/calendars/clubs/{ASTER}.ics", headers={"If-None-Match": tag}).status_code == 304


def test_a_match_against_an_excluded_team_is_cancelled(app, events):
    before = events()[0]
    with app.app_context(), writing(actor("rtn")) as write:
        rulings.append(write, latest_season(), Ruling(0, RulingKind.EXCLUDE, write.now, 1, "Birch 1", "Withdrew"))
        reassess(write, latest_season())
    after = events()
    assert [event["status"] for event in after] == ["CANCELLED", "CONFIRMED", "CONFIRMED"]
    assert (after[0].uid, after[0].sequence > before.sequence) == (before.uid, True)


def test_feeds_go_on_into_the_next_season(app, events):
    with app.app_context():
        import_season(SYSTEM, small_season("2027-28", tuple(date(2027, 10, day) for day in (3, 10, 17))))
    assert [event.start.year for event in events()] == [2026] * 3 + [2027] * 3
    # Aster 2 meets Aster 3 once a season, which is one event.
    assert len({event.uid for event in events(f"/calendars/clubs/{ASTER}.ics")}) == 2 * 8


def test_tables_and_fixtures_download_with_points_as_numbers(app, at, browser, team_id):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", "1111=000")
    table = rows_of(browser().get("/seasons/2026-27/tables.csv"))
    assert (len(table), table[1]) == (9, ["1", "A", "1", "Aster 1", "1", "1", "0", "0", "2", "4.5", ""])
    first = rows_of(browser().get(f"/teams/{team_id}/fixtures.csv"))[1]
    assert first == ["1", "2026-09-27", "14:00", "Aster 1", "Birch 1", "4.5", "3.5", "Aster Hall", ""]


@needs_pango
def test_tables_and_fixtures_print_with_their_scores_and_a_name_stays_text(app, at, browser, team_id):
    with app.app_context():
        save_venue(actor("aster-club"), latest_season(), Site(ASTER, "<b>Hall</b> & Co", "1000", 8, True))
        at("2026-09-27T19:00")
        enter("Aster 1", "1111=000")
    tables = pdf_text(browser().get("/seasons/2026-27/tables.pdf"))
    assert ("1 Aster 1 1 1 0 0 2 4½" in tables, "Aster 3" in tables) == (True, True)
    fixtures = pdf_text(browser().get(f"/teams/{team_id}/fixtures.pdf?lang=fr"))
    assert "dim. 27 sept., 14:00 Aster 1 – Birch 1 <b>Hall</b> & Co, 1000 4½–3½" in fixtures


def test_a_list_holds_no_formula_no_mark_about_health_and_nothing_unpublished(app, browser):
    season = small_season("2027-28", tuple(date(2027, 10, day) for day in (3, 10, 17)))
    lists = {**season.lists, ASTER: tuple(replace(entry, wheelchair=True) for entry in season.lists[ASTER])}
    with app.app_context():
        import_season(SYSTEM, replace(season, lists=lists))
        db.session.execute(update(Member).filter_by(id="10101").values(last_name="=1+1"))
        db.session.merge(ListState(season_id=latest_season().id, club_id=BIRCH, version=1, published=False))
        db.session.commit()
    rows = rows_of(browser().get("/seasons/2027-28/lists.csv"))
    assert rows[1] == ["101", "Aster", "1", "10101", "'=1+1", "Ann", "2180", "2180", "", "Aster 1", "", ""]
    assert {row[1] for row in rows[1:]} == {"Aster", "Cedar", "Dune"}
    assert browser().get(f"/seasons/2027-28/clubs/{BIRCH}/list.xlsx").status_code == 404
    book = ZipFile(BytesIO(browser().get(f"/seasons/2027-28/clubs/{ASTER}/list.xlsx").data))
    assert b"<t>=1+1</t>" in book.read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_the_snippet_frames_a_table_that_marks_the_club_and_sets_no_cookie(browser):
    page = browser().get(f"{SERIES}/embed?club={ASTER}&lang=nl")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    address = BeautifulSoup(soup(page).select_one("#snippet").text, "html.parser").iframe["src"]
    response = browser("rtn").get(address)
    assert "frame-ancestors" not in response.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in response.headers
    assert soup(response).html["lang"] == "nl"
    assert [text_of(cell) for cell in soup(response).select(".marked th")] == ["Aster 2", "Aster 3"]


def test_an_error_in_a_frame_holds_nothing_to_click(browser):
    response = browser("rtn").get("/embed/seasons/1999/series/1A")
    assert (response.status_code, response.mimetype, response.text) == (404, "text/plain", "There is no season 1999.")


def test_csv_is_compressed_for_whoever_takes_gzip(browser):
    client, address = browser("rtn"), "/seasons/2026-27/lists.csv"
    plain, packed = client.get(address), client.get(address, headers={"Accept-Encoding": "gzip"})
    assert (packed.content_encoding, gzip.decompress(packed.data)) == ("gzip", plain.data)
    assert packed.headers["Content-Disposition"].startswith("attachment; filename=")
