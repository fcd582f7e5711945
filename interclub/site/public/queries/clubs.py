"""Clubs, with their teams, venues and published lists."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow
from interclub.errors import NotFoundError
from interclub.league.entries.models import site_rows
from interclub.league.models.lists import StrengthList, is_published, published_lists
from interclub.league.public_records import ClubProfile, ListedPlayer, PublicClub, PublicTeam
from interclub.league.visibility import Names
from interclub.people.queries.initials import Initials
from interclub.people.queries.search import plain
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonClub, SeasonRow, Stage, all_seasons, club_names
from interclub.seasons.sites import home_of
from interclub.site.public.queries.teams import of_club_in


def clubs(season: SeasonRow) -> list[PublicClub]:
    """By name."""
    found = (PublicClub(club_id, name, season.name) for club_id, name in club_names(season).items())
    return sorted(found, key=lambda one: (plain(one.name), one.id))


def known_clubs() -> dict[int, PublicClub]:
    """By id and in the order of their names, each as the last running season that knows it does."""
    query = select(SeasonClub.id, SeasonClub.name, SeasonRow.name).join(SeasonRow, SeasonRow.id == SeasonClub.season_id)
    rows = db.session.execute(
        query.where(SeasonRow.stage == Stage.RUNNING, SeasonRow.parent_id.is_(None)).order_by(
            SeasonRow.first_day, SeasonRow.id
        )
    )
    latest = {club_id: PublicClub(club_id, name, season) for club_id, name, season in rows}
    return {one.id: one for one in sorted(latest.values(), key=lambda one: (plain(one.name), one.id))}


def seasons_of(club_id: int) -> list[SeasonRow]:
    """The running seasons that know the club, latest first."""
    known = set(db.session.scalars(select(SeasonClub.season_id).where(SeasonClub.id == club_id)))
    return [season for season in all_seasons() if season.id in known and not season.parent_id]


def last_season_of(club_id: int) -> SeasonRow:
    seasons = seasons_of(club_id)
    if not seasons:
        raise NotFoundError(_("There is no such club."))
    return seasons[0]


def current_name(club_id: int) -> str:
    row = db.session.get(ClubRow, club_id)
    if row is None:
        raise NotFoundError(_("There is no such club."))
    return row.name


def all_names(season: SeasonRow) -> dict[int, str]:
    """Of every club, also those that the season does not know."""
    return {row.id: row.name for row in db.session.scalars(select(ClubRow))} | club_names(season)


def club(season: SeasonRow, club_id: int) -> ClubProfile:
    row = db.session.get(SeasonClub, (season.id, club_id))
    if row is None:
        raise NotFoundError(_("There is no such club."))
    teams = of_club_in(season, club_id)
    return ClubProfile(
        PublicClub(row.id, row.name, season.name), teams, _venues(season, row, teams), strength_list(season, club_id)
    )


def has_published_list(season: SeasonRow, club_id: int | None = None) -> bool:
    query = select(StrengthList.club_id).where(StrengthList.season_id == season.id, is_published())
    own = query if club_id is None else query.where(StrengthList.club_id == club_id)
    return db.session.scalar(own.limit(1)) is not None


def strength_list(season: SeasonRow, club_id: int) -> tuple[ListedPlayer, ...] | None:
    """None until it is published."""
    entries = published_lists(season.id, [club_id]).get(club_id)
    if entries is None:
        return None
    names = Names([season.id], (entry.player_id for entry in entries))
    return tuple(
        ListedPlayer(
            place,
            names.player(season.id, entry.player_id, shown_rating(season.rulebook.lists, entry) or None),
            entry.titular_of,
            entry.national_rating,
            entry.fide_rating,
            entry.lent_by,
        )
        for place, entry in enumerate(entries, 1)
    )


def _venues(season: SeasonRow, row: SeasonClub, teams: Sequence[PublicTeam]) -> tuple[Site, ...]:
    sites = site_rows(season, row.id)
    return tuple(
        replace(
            site.record,
            address=site.label,
            teams=tuple(one.name for one in teams if home_of(one.name, sites) is site),
            contact=Initials().text(site.contact) if site.publish_contact else "",
        )
        for site in sites
    )
