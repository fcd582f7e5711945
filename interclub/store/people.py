"""People and clubs, apart from what each season knew of them."""

from collections.abc import Iterable
from datetime import date, datetime

from sqlalchemy import ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.rules.league.season import ListEntry
from interclub.store.database import Base, db, rows_of
from interclub.store.remembered import Remembered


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

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class Person(Personal, Base):
    __tablename__ = "person"

    #: The member number; a guest has none, and an id that is not a number.
    id: Mapped[str] = mapped_column(primary_key=True)


class Member(Personal, Base):
    """A person in one season."""

    __tablename__ = "member"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"), index=True)
    national_rating: Mapped[int | None]
    fide_rating: Mapped[int | None]
    foreign_rating: Mapped[int | None]
    affiliated_until: Mapped[date | None]
    suspended_from: Mapped[date | None]
    suspended_until: Mapped[date | None]


class ClubRow(Base):
    __tablename__ = "club"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    #: As its latest season has it.
    name: Mapped[str]


class SeasonClub(Base):
    __tablename__ = "season_club"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    name: Mapped[str]
    postcode: Mapped[str]
    venue: Mapped[str]
    list_filed_at: Mapped[datetime | None]
    list_corrected: Mapped[bool]


class StrengthList(Base):
    """One revision of a club's list."""

    __tablename__ = "strength_list"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    entries: Mapped[tuple[ListEntry, ...]] = mapped_column(Remembered(tuple[ListEntry, ...], 256))


_MEMBERS = select(Member).where(
    Member.season_id == bindparam("season"), Member.id.in_(bindparam("ids", expanding=True))
)
_LISTS = (
    select(StrengthList.club_id, StrengthList.entries)
    .where(StrengthList.season_id == bindparam("season"))
    .order_by(StrengthList.revision)
)
_SOME_LISTS = _LISTS.where(StrengthList.club_id.in_(bindparam("clubs", expanding=True)))


def members(season_id: int, ids: Iterable[str | None]) -> dict[str, Member]:
    wanted = list(set(filter(None, ids)))
    found = db.session.scalars(_MEMBERS, {"season": season_id, "ids": wanted}) if wanted else ()
    return {member.id: member for member in found}


def current_lists(season_id: int, clubs: Iterable[int] | None = None) -> dict[int, tuple[ListEntry, ...]]:
    return dict(rows_of(_LISTS if clubs is None else _SOME_LISTS, season=season_id, clubs=list(clubs or ())))


def listed_ids(season_id: int, club_id: int) -> list[str]:
    return [entry.player_id for entry in current_lists(season_id, [club_id]).get(club_id, ())]


def last_names(season_id: int, ids: Iterable[str | None]) -> dict[str, str]:
    return {player: member.last_name for player, member in members(season_id, ids).items()}


def club_members(season_id: int, club_id: int) -> list[Member]:
    return list(db.session.scalars(select(Member).where(Member.season_id == season_id, Member.club_id == club_id)))
