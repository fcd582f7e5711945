"""A season's venues and wishes, on their way into and out of a season folder."""

from dataclasses import replace

from interclub.rules.league.season import Season
from interclub.services.write import Write
from interclub.store.database import db
from interclub.store.entries import SiteRow, WishRow, stated_sites, wishes_of
from interclub.store.seasons import SeasonRow


def dump(row: SeasonRow, season: Season) -> Season:
    return replace(season, sites=stated_sites(row), wishes=wishes_of(row))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    db.session.add_all(SiteRow.of(row, site) for site in season.sites)
    for wish in season.wishes:
        club_id = season.teams[wish.teams[0]].club_id
        db.session.add(WishRow(season_id=row.id, club_id=club_id, kind=wish.kind, teams=wish.teams))
