"""What clubs enter for a season: teams, venues and wishes.

Venues and wishes know a team by the key of its request until the entries close, and by its name from then on.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.rules.league.entry import Request
from interclub.rules.league.site import Site, Wish, WishKind
from interclub.seasons.models import SeasonClub, SeasonRow, teams_of
from interclub.seasons.sites import SiteRow, home_of


class ClubEntry(Base):
    __tablename__ = "club_entry"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    revision: Mapped[int]
    at: Mapped[datetime]
    #: Empty for a club that says it will not play.
    requests: Mapped[tuple[Request, ...]] = mapped_column(JSONRecord(tuple[Request, ...]))
    #: Why the RTN accepted it from a club in debt.
    waiver: Mapped[str]
    #: While the entries are reopened: by the key of its request, the account of the captain that a team had.
    captains: Mapped[dict[str, Any] | None]


class WishRow(Base):
    __tablename__ = "wish"

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), index=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    kind: Mapped[WishKind] = mapped_column(EnumText(WishKind))
    teams: Mapped[tuple[str, str]] = mapped_column(JSONRecord(tuple[str, str]))


def _within(
    model: type[ClubEntry | SiteRow | WishRow], season: SeasonRow, club_id: int | None = None
) -> tuple[ColumnElement[bool], ...]:
    """A club that was taken out of the season no longer counts."""
    clubs = select(SeasonClub.id).where(SeasonClub.season_id == season.id)
    return model.season_id == season.id, model.club_id.in_(clubs) if club_id is None else model.club_id == club_id


def entries_of(season: SeasonRow) -> dict[int, ClubEntry]:
    query = select(ClubEntry).where(*_within(ClubEntry, season)).order_by(ClubEntry.club_id)
    return {entry.club_id: entry for entry in db.session.scalars(query)}


def site_rows(season: SeasonRow, club_id: int | None = None) -> Sequence[SiteRow]:
    """A club's first venue comes first."""
    return db.session.scalars(select(SiteRow).where(*_within(SiteRow, season, club_id)).order_by(SiteRow.id)).all()


def wish_rows(season: SeasonRow, club_id: int | None = None) -> Sequence[WishRow]:
    return db.session.scalars(select(WishRow).where(*_within(WishRow, season, club_id)).order_by(WishRow.id)).all()


def stated_sites(season: SeasonRow) -> tuple[Site, ...]:
    """Each with only the teams that its club put there."""
    known = _known(season)
    return tuple(
        replace(row.record, teams=tuple(name for name in row.teams if (row.club_id, name) in known))
        for row in site_rows(season)
    )


def sites_of(season: SeasonRow) -> tuple[Site, ...]:
    """Each with all the teams that play there. A club may have none."""
    rows, by_club = site_rows(season), defaultdict[int, list[SiteRow]](list)
    for row in rows:
        by_club[row.club_id].append(row)
    hosted = defaultdict(list)
    for name, team in teams_of(season).items():
        hosted[home_of(name, by_club[team.club_id])].append(name)
    return tuple(replace(row.record, teams=tuple(hosted[row])) for row in rows)


def wishes_of(season: SeasonRow) -> tuple[Wish, ...]:
    known = _known(season)
    rows = (row for row in wish_rows(season) if all((row.club_id, name) in known for name in row.teams))
    return tuple(Wish(row.kind, row.teams) for row in rows)


def _known(season: SeasonRow) -> set[tuple[int, str]]:
    """An imported grid brings teams of its own, which need not be those that were entered."""
    return {(team.club_id, name) for name, team in teams_of(season).items()}
