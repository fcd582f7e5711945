"""What clubs enter for a season: teams, venues and wishes.

Venues and wishes know a team by the key of its request until the entries close, and by its name from then on.
"""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from datetime import datetime

from sqlalchemy import ColumnElement, Double, ForeignKey, bindparam, false, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.rules.league.entry import Request
from interclub.rules.league.site import Site, Wish, WishKind
from interclub.store.database import Base, Record, Word, db
from interclub.store.matches import MatchRow
from interclub.store.people import SeasonClub
from interclub.store.seasons import SeasonRow, TeamRow, teams_of


class ClubEntry(Base):
    __tablename__ = "club_entry"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    revision: Mapped[int]
    at: Mapped[datetime]
    #: Empty for a club that says it will not play.
    requests: Mapped[tuple[Request, ...]] = mapped_column(Record(tuple[Request, ...]))
    #: Why the RTN accepted it from a club in debt.
    waiver: Mapped[str]


class SiteRow(Base):
    __tablename__ = "site"

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), index=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    address: Mapped[str]
    postcode: Mapped[str]
    capacity: Mapped[int]
    wheelchair: Mapped[bool]
    teams: Mapped[tuple[str, ...]] = mapped_column(Record(tuple[str, ...]))
    latitude: Mapped[float | None] = mapped_column(Double)
    longitude: Mapped[float | None] = mapped_column(Double)
    contact: Mapped[str] = mapped_column(server_default="")
    publish_contact: Mapped[bool] = mapped_column(server_default=false())

    @classmethod
    def of(cls, season: SeasonRow, site: Site) -> "SiteRow":
        return cls(season_id=season.id, **asdict(site))

    @property
    def label(self) -> str:
        return self.address if self.postcode in self.address else f"{self.address}, {self.postcode}"

    @property
    def record(self) -> Site:
        return Site(**{field.name: getattr(self, field.name) for field in fields(Site)})


class WishRow(Base):
    __tablename__ = "wish"

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), index=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    kind: Mapped[WishKind] = mapped_column(Word(WishKind))
    teams: Mapped[tuple[str, str]] = mapped_column(Record(tuple[str, str]))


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
    """A team that was given no venue is at its club's first. A club may have none."""
    sites = list(stated_sites(season))
    placed = {name for site in sites for name in site.teams}
    first = {site.club_id: index for index, site in reversed(list(enumerate(sites)))}
    for name, team in teams_of(season).items():
        if name not in placed and (index := first.get(team.club_id)) is not None:
            sites[index] = replace(sites[index], teams=(*sites[index].teams, name))
    return tuple(sites)


def wishes_of(season: SeasonRow) -> tuple[Wish, ...]:
    known = _known(season)
    rows = (row for row in wish_rows(season) if all((row.club_id, name) in known for name in row.teams))
    return tuple(Wish(row.kind, row.teams) for row in rows)


def _known(season: SeasonRow) -> set[tuple[int, str]]:
    """An imported grid brings teams of its own, which need not be those that were entered."""
    return {(team.club_id, name) for name, team in teams_of(season).items()}


_SITES = (
    select(SiteRow)
    .where(SiteRow.season_id.in_(bindparam("seasons", expanding=True)))
    .where(SiteRow.club_id.in_(bindparam("clubs", expanding=True)))
    .order_by(SiteRow.id)
)


def venue_of(match: MatchRow) -> str:
    """Where it was moved to, else the home team's own venue, else its club's."""
    return match.venue or venues_of([match])[match.id]


def venues_of(matches: Sequence[MatchRow]) -> dict[int, str]:
    """By id, `venue_of` each. Load many matches `WITH_HOST`."""
    seasons, hosts = {match.season_id for match in matches}, {match.home.club_id for match in matches}
    sites = db.session.scalars(_SITES, {"seasons": list(seasons), "clubs": list(hosts)}).all()

    def at_home(team: TeamRow) -> str:
        own = [site for site in sites if (site.season_id, site.club_id) == (team.season_id, team.club_id)]
        return home_venue(team.name, own, team.club.venue)

    return {match.id: match.venue or at_home(match.home) for match in matches}


def home_venue(team: str, sites: Sequence[SiteRow], club_venue: str) -> str:
    """`sites` are those of the team's club, in their order."""
    return next((site.label for site in sites[1:] if team in site.teams), club_venue)
