"""Venues: the one record of where a club and its teams play."""

from collections.abc import Sequence
from dataclasses import asdict, fields

from sqlalchemy import Double, ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, JSONRecord
from interclub.rules.league.site import Site, label


class SiteRow(Base):
    __tablename__ = "site"
    __table_args__ = (Index(None, "season_id", "club_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    address: Mapped[str]
    postcode: Mapped[str]
    capacity: Mapped[int | None]
    wheelchair: Mapped[bool | None]
    teams: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]))
    latitude: Mapped[float | None] = mapped_column(Double)
    longitude: Mapped[float | None] = mapped_column(Double)
    contact: Mapped[str] = mapped_column(server_default="")
    publish_contact: Mapped[bool] = mapped_column(server_default=false())

    @classmethod
    def of(cls, season_id: int, site: Site) -> "SiteRow":
        return cls(season_id=season_id, **asdict(site))

    @property
    def label(self) -> str:
        return label(self.address, self.postcode)

    @property
    def record(self) -> Site:
        return Site(**{field.name: getattr(self, field.name) for field in fields(Site)})


def home_of(team: str, sites: Sequence[SiteRow]) -> SiteRow | None:
    """Where a team plays: at the venue that its club chose for it, or else at the first of the club's `sites`."""
    return next((site for site in sites if team in site.teams), sites[0] if sites else None)
