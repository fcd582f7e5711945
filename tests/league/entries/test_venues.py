"""A venue is one record, with one editor."""

import csv
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database.schema import migrate
from interclub.league.entries.models import site_rows
from interclub.league.entries.queries import progress
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season
from interclub.league.season_setup.operations import create
from interclub.league.season_setup.queries.proposals import from_season
from interclub.rules.league.site import Site
from interclub.seasons.models import latest_season, season_named
from tests.releases.kept import RELEASES, unpacked
from tests.releases.story import SEASON
from tests.releases.test_releases import put_in_place
from tests.support.league import ASTER, BIRCH, match_of, small_season
from tests.support.pages import form_values, soup, text_of

#: As 0.1.0 kept a venue: on the club, and as its first site's address and postcode. Then the one record's label.
TWICE = [
    ("Hall, 1000", "Hall", "1000", "Hall, 1000"),
    ("", "Hall", "1000", "Hall, 1000"),
    ("Rue Haute 5, 1000", "Rue Haute 5, 1000", "9000", "Rue Haute 5, 1000"),
    ("Rue Haute 5, 1000, 9000", "Rue Haute 5, 1000", "9000", "Rue Haute 5, 1000"),
    ("Rue Haute 5, 1000, 9000", "Rue Haute 5, 1000, 9000", "9000", "Rue Haute 5, 1000"),
    ("Hall, B-1000 Brussel", "Hall, B-1000 Brussel", "9000", "Hall, B-1000 Brussel"),
    ("Chaussée de Waterloo, 1234, 1180", "Chaussée de Waterloo, 1234", "1180", "Chaussée de Waterloo, 1234, 1180"),
    ("The Rook", "Veldstraat 2", "9000", "The Rook, Veldstraat 2, 9000"),
]


def test_a_club_that_moves_gives_its_address_once_and_everything_follows(app, browser):
    club, public, home = browser("aster-club"), browser(), f"/manage/clubs/{ASTER}"
    editor = club.page(home).select_one("#venues a")["href"]
    assert form_values(club.page(editor).select_one("main form"))["address"] == "Aster Hall"
    club.submit(editor, {"address": "Veldstraat 2", "postcode": "9000", "capacity": "8", "access": "no"})
    refused = club.submit(editor, {"address": "Rue Haute 5, 1000"})
    assert "The address has postcode 1000, and the postcode field 9000" in text_of(refused)
    club.submit(editor, {"postcode": "1000"}, page=soup(refused))
    with app.app_context():
        match = match_of("Aster 1")
    for url in (home, "/me", f"/matches/{match.id}", f"/matches/{match.id}/calendar", f"/teams/{match.home_id}"):
        assert "Rue Haute 5, 1000" in text_of(club.page(url)), url
        assert "1000, " not in text_of(club.page(url).main), url
    (shown,) = public.get(f"/api/v1/seasons/2026-27/clubs/{ASTER}").json["venues"]
    assert (shown["address"], shown["wheelchair"]) == ("Rue Haute 5, 1000", False)


def test_the_calendar_names_a_teams_own_venue_and_not_its_clubs_first(empty_app, at):
    sites = (Site(ASTER, "Hall"), Site(ASTER, "Attic", "1050", 4, False, ("Aster 2",)))
    with empty_app.test_request_context():
        import_season(SYSTEM, replace(small_season(), sites=sites))
        named = [empty_app.jinja_env.filters["venue_for"]("", match_of(team)) for team in ("Aster 1", "Aster 2")]
        assert (named, stored_season().sites) == (["Hall", "Attic, 1050"], sites)


def test_a_new_season_knows_last_seasons_address_and_still_asks_for_the_venue(league):
    season = create(SYSTEM, from_season(latest_season()), latest_season())
    assert [row.record for row in site_rows(season, ASTER)] == [Site(ASTER, "Aster Hall")]
    assert progress.items(season, season.assessed_at, ASTER)[1].state != "done"


def test_a_folder_keeps_its_tables(tmp_path):
    sites = (Site(ASTER, "Hall"), Site(ASTER, "Attic", "1050", 4, False), Site(BIRCH, "Birch Hall"))
    write_season(replace(small_season(), sites=sites), tmp_path / "season")
    with (tmp_path / "season/clubs.csv").open(encoding="utf-8-sig") as stream:
        assert [row["venue"] for row in csv.DictReader(stream)] == ["Hall", "Birch Hall", "", ""]
    assert "Birch" not in (tmp_path / "season/venues.csv").read_text(encoding="utf-8")
    assert read_season(tmp_path / "season").sites == sites


@pytest.mark.parametrize(("venue", "address", "postcode", "label"), TWICE)
def test_a_folder_that_gives_a_venue_twice_gives_one(tmp_path, venue, address, postcode, label):
    folder = tmp_path / "season"
    write_season(replace(small_season(), sites=(Site(ASTER, "OLD"),)), folder)
    clubs = folder / "clubs.csv"
    clubs.write_text(clubs.read_text(encoding="utf-8").replace("OLD", f'"{venue}"'), encoding="utf-8")
    header = "number,club_id,address,postcode,capacity,wheelchair"
    (folder / "venues.csv").write_text(f'{header}\n1,{ASTER},"{address}",{postcode},8,yes\n', encoding="utf-8")
    assert [(site.label, site.capacity) for site in read_season(folder).sites] == [(label, 8)]


@pytest.mark.slow
def test_a_database_that_kept_venues_twice_keeps_each_once(league, tmp_path):
    file = unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite")
    with closing(sqlite3.connect(file)) as kept, kept:
        (season,) = kept.execute("SELECT id FROM season WHERE name = ?", [SEASON]).fetchone()
        for club, (venue, address, postcode, _label) in enumerate(TWICE, 900):
            kept.execute("INSERT INTO club (id, name) VALUES (?, 'Club')", [club])
            columns = "season_id, id, name, postcode, venue, list_corrected"
            kept.execute(f"INSERT INTO season_club ({columns}) VALUES (?, ?, 'Club', '', ?, 0)", [season, club, venue])
            kept.execute(
                "INSERT INTO site (season_id, club_id, address, postcode, capacity, wheelchair, teams) "
                "VALUES (?, ?, ?, ?, 8, 1, '[]')",
                [season, club, address, postcode],
            )
    put_in_place(file)
    migrate()
    sites = [row.record for row in site_rows(season_named(SEASON))]
    assert [site.label for site in sites if site.club_id >= 900] == [label for *_old, label in TWICE]
    assert [site for site in sites if site.club_id == BIRCH] == [Site(BIRCH, "Birch Hall")]
