"""People, what each season knows of them, their offices, their transfers and their requests for initials."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.seasons.models import SeasonClub

#: The name of whoever has been erased. The mark is the name itself, so that it travels with an exported season.
#: It reads the same in English, French, Dutch and German.
ERASED = "[anon.]"


class Personal:
    """Only rows that may be erased hold these."""

    last_name: Mapped[str]
    first_name: Mapped[str]
    sex: Mapped[str] = mapped_column(default="")
    nationality: Mapped[str] = mapped_column(default="")
    birth_year: Mapped[int | None]
    birth_date: Mapped[date | None]
    first_affiliated: Mapped[date | None]
    fide_id: Mapped[int | None]
    #: As on FIDE's list.
    fide_name: Mapped[str] = mapped_column(default="", server_default="")
    fide_title: Mapped[str] = mapped_column(default="", server_default="")

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class Person(Personal, Base):
    __tablename__ = "person"

    #: The member's id, or one made up for a guest: see `rules.common.ids.is_member`.
    id: Mapped[str] = mapped_column(primary_key=True)


class Member(Personal, Base):
    """A person under the name that one season knows. `queries.standing` has their club and ratings."""

    __tablename__ = "member"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    #: What the rulebook's quotas count. They hold for this season only.
    tags: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]), default=(), server_default="[]")


_MEMBERS = select(Member).where(
    Member.season_id == bindparam("season"), Member.id.in_(bindparam("ids", expanding=True))
)


def members(season_id: int, ids: Iterable[str | None]) -> dict[str, Member]:
    wanted = list(set(filter(None, ids)))
    found = db.session.scalars(_MEMBERS, {"season": season_id, "ids": wanted}) if wanted else ()
    return {member.id: member for member in found}


def last_names(season_id: int, ids: Iterable[str | None]) -> dict[str, str]:
    return {player: member.last_name for player, member in members(season_id, ids).items()}


class Office(StrEnum):
    """The committee of art. 3.a, and whoever runs the club's teams."""

    PRESIDENT = "president"
    VICE_PRESIDENT = "vice-president"
    SECRETARY = "secretary"
    TREASURER = "treasurer"
    TOURNAMENT_DIRECTOR = "tournament-director"
    INTERCLUB = "interclub"


class Officer(Base):
    """Holds the office until replaced, whatever the season."""

    __tablename__ = "officer"

    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    office: Mapped[Office] = mapped_column(EnumText(Office), primary_key=True)
    name: Mapped[str]
    email: Mapped[str]
    phone: Mapped[str]
    #: Their member number, by which a ban on the club reaches them.
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))


class Transfer(Base):
    __tablename__ = "transfer"

    id: Mapped[int] = mapped_column(primary_key=True)
    #: The season from which the player belongs to the new club.
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"))
    from_club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"))
    to_club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    at: Mapped[datetime]


def officers_of(club_id: int) -> dict[Office, Officer]:
    return {row.office: row for row in db.session.scalars(select(Officer).where(Officer.club_id == club_id))}


def transfers_in(season_id: int, club_id: int | None = None) -> Sequence[Transfer]:
    """Latest first; with a club, those from it and to it."""
    query = select(Transfer).where(Transfer.season_id == season_id).order_by(Transfer.id.desc())
    if club_id is not None:
        query = query.where((Transfer.from_club_id == club_id) | (Transfer.to_club_id == club_id))
    return db.session.scalars(query).all()


def clubs_in(season_id: int) -> dict[int, SeasonClub]:
    query = select(SeasonClub).where(SeasonClub.season_id == season_id).order_by(SeasonClub.id)
    return {club.id: club for club in db.session.scalars(query)}


def erased_ids() -> set[str]:
    return set(db.session.scalars(select(Person.id).where(Person.last_name == ERASED)))


class InitialsRequest(Base):
    """A request to be shown to the public by initials: of a person, or else of one event's guest."""

    __tablename__ = "initials_request"

    id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"), unique=True)
    event_player_id: Mapped[int | None] = mapped_column(ForeignKey("event_player.id", ondelete="CASCADE"), unique=True)
