"""Clubs, with their teams, venues and published lists."""

from collections.abc import Sequence

from sqlalchemy import select

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.services.members.search import plain
from interclub.services.public.records import Club, ClubProfile, Listed, Placed, Venue
from interclub.services.public.teams import placed_where
from interclub.services.public.visibility import Names
from interclub.store.database import db
from interclub.store.entries import home_venue, site_rows
from interclub.store.lists import published_lists
from interclub.store.people import SeasonClub
from interclub.store.seasons import SeasonRow, TeamRow, all_seasons, club_names


def clubs(season: SeasonRow) -> list[Club]:
    """By name."""
    found = (Club(club_id, name, season.name) for club_id, name in club_names(season).items())
    return sorted(found, key=lambda one: (plain(one.name), one.id))


def seasons_of(club_id: int) -> list[SeasonRow]:
    """The running seasons that know the club, latest first."""
    known = set(db.session.scalars(select(SeasonClub.season_id).where(SeasonClub.id == club_id)))
    return [season for season in all_seasons() if season.id in known]


def club(season: SeasonRow, club_id: int) -> ClubProfile:
    row = db.session.get(SeasonClub, (season.id, club_id))
    if row is None:
        raise NotFoundError(_("There is no such club."))
    teams = teams_of(season, club_id)
    return ClubProfile(
        Club(row.id, row.name, season.name), teams, _venues(season, row, teams), strength_list(season, club_id)
    )


def teams_of(season: SeasonRow, club_id: int) -> tuple[Placed, ...]:
    return placed_where(TeamRow.season_id == season.id, TeamRow.club_id == club_id)


def strength_list(season: SeasonRow, club_id: int) -> tuple[Listed, ...] | None:
    """None until it is published."""
    entries = published_lists(season.id, [club_id]).get(club_id)
    if entries is None:
        return None
    names = Names([season.id], (entry.player_id for entry in entries))
    return tuple(
        Listed(
            place,
            names.player(season.id, entry.player_id, entry.adjusted_rating),
            entry.titular_of,
            entry.national_rating,
            entry.fide_rating,
            entry.lent_by,
        )
        for place, entry in enumerate(entries, 1)
    )


def _venues(season: SeasonRow, row: SeasonClub, teams: Sequence[Placed]) -> tuple[Venue, ...]:
    sites = site_rows(season, row.id)
    if not sites:
        return (Venue(row.venue, teams=tuple(one.team.name for one in teams)),) if row.venue else ()
    first = row.venue or sites[0].label
    addresses = [first, *(site.label for site in sites[1:])]
    return tuple(
        Venue(
            address,
            site.wheelchair,
            tuple(one.team.name for one in teams if home_venue(one.team.name, sites, first) == address),
            site.latitude,
            site.longitude,
            site.contact if site.publish_contact else "",
        )
        for address, site in zip(addresses, sites, strict=True)
    )
