"""What surrounds a filed strength list: its draft, its publication, and loans."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, ForeignKey, Select, bindparam, exists, select
from sqlalchemy.orm import Mapped, aliased, mapped_column

from interclub.core.database import Base, JSONRecord, Rows, SharedRecord, db, rows_of
from interclub.people.queries.standing import club_members
from interclub.rules.common.text import fold
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import ListEntry, Loan
from interclub.seasons.models import SeasonRow, TeamRow


@dataclass(frozen=True, slots=True)
class DraftLine:
    """One player in the editor, as typed."""

    player_id: str
    rating: str = ""
    listed: bool = True
    titular_of: str = ""
    #: The place that the player should move to, if any.
    place: str = ""
    visually_impaired: bool = False
    wheelchair: bool = False


class ListState(Base):
    """A list without one counts as published."""

    __tablename__ = "list_state"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    #: Goes up whenever an open editor becomes out of date.
    version: Mapped[int]
    draft: Mapped[tuple[DraftLine, ...] | None] = mapped_column(JSONRecord(tuple[DraftLine, ...]))
    published: Mapped[bool]


class LoanRow(Base):
    """Art. 6.c. A player has one at most."""

    __tablename__ = "loan"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    lender_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    borrower_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    agreed: Mapped[bool]


def loans_on(filed: dict[int, tuple[ListEntry, ...]]) -> dict[str, Loan]:
    """By player, the loans that these lists show."""
    return {
        entry.player_id: Loan(entry.player_id, entry.lent_by, club_id, entry.loan_agreed)
        for club_id, entries in filed.items()
        for entry in entries
        if entry.lent_by
    }


def loans_in(season_id: int, filed: dict[int, tuple[ListEntry, ...]]) -> dict[str, Loan]:
    """By player. An imported loan may be known from its list alone."""
    rows = db.session.scalars(select(LoanRow).filter_by(season_id=season_id).order_by(LoanRow.player_id))
    stored = {row.player_id: Loan(row.player_id, row.lender_id, row.borrower_id, row.agreed) for row in rows}
    return loans_on(filed) | stored


def fielding_clubs(season: SeasonRow) -> set[int]:
    return {club for (club,) in rows_of(select(TeamRow.club_id).filter_by(season_id=season.id).distinct())}


def withheld_clubs(season_id: int) -> set[int]:
    return set(db.session.scalars(select(ListState.club_id).filter_by(season_id=season_id, published=False)))


def awaits_publication(entry: ListEntry) -> bool:
    return entry.added_on is not None and entry.published_on is None


def published_lists(season_id: int, clubs: list[int] | None = None) -> dict[int, tuple[ListEntry, ...]]:
    """Without the additions that await publication."""
    of_clubs = () if clubs is None else (StrengthList.club_id.in_(clubs),)
    found = _without_awaited(rows_of(_published().where(StrengthList.season_id == season_id, *of_clubs)))
    return {club_id: entries for (_season_id, club_id), entries in found.items()}


@cache
def is_published() -> ColumnElement[bool]:
    """A condition on revisions: it is the club's current list, and the RTN has published it."""

    def same_list(model: Any) -> Any:
        return (model.season_id == StrengthList.season_id) & (model.club_id == StrengthList.club_id)

    later = aliased(StrengthList)
    replaced = exists().where(same_list(later), later.revision > StrengthList.revision)
    return ~replaced & ~exists().where(same_list(ListState), ~ListState.published)


def published_of(clubs: Collection[tuple[int, int]]) -> dict[tuple[int, int], tuple[ListEntry, ...]]:
    """SQLite uses no index for a list of pairs, so it is asked for the seasons and the clubs apart."""
    seasons, ids = {season_id for season_id, _club in clubs}, {club_id for _season, club_id in clubs}
    rows = rows_of(_published_of(), seasons=list(seasons), clubs=list(ids))
    return _without_awaited([row for row in rows if (row[0], row[1]) in clubs])


@cache
def _published() -> Select[int, int, tuple[ListEntry, ...]]:
    query = select(StrengthList.season_id, StrengthList.club_id, StrengthList.entries)
    return query.where(is_published()).order_by(StrengthList.club_id)


@cache
def _published_of() -> Select[int, int, tuple[ListEntry, ...]]:
    return _published().where(
        StrengthList.season_id.in_(bindparam("seasons", expanding=True)),
        StrengthList.club_id.in_(bindparam("clubs", expanding=True)),
    )


def _without_awaited(rows: Rows) -> dict[tuple[int, int], tuple[ListEntry, ...]]:
    return {
        (season_id, club_id): tuple(entry for entry in entries if not awaits_publication(entry))
        for season_id, club_id, entries in rows
    }


class StrengthList(Base):
    """One revision of a club's list. `listed.file_lists` adds it."""

    __tablename__ = "strength_list"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    entries: Mapped[tuple[ListEntry, ...]] = mapped_column(SharedRecord(tuple[ListEntry, ...]))


_LISTS = (
    select(StrengthList.club_id, StrengthList.entries)
    .where(StrengthList.season_id == bindparam("season"))
    .order_by(StrengthList.revision)
)
_SOME_LISTS = _LISTS.where(StrengthList.club_id.in_(bindparam("clubs", expanding=True)))


def current_lists(season_id: int, clubs: Iterable[int] | None = None) -> dict[int, tuple[ListEntry, ...]]:
    return dict(rows_of(_LISTS if clubs is None else _SOME_LISTS, season=season_id, clubs=list(clubs or ())))


def listed_ids(season_id: int, club_id: int) -> list[str]:
    """In a league without lists, the club's members by name."""
    if not (season := db.session.get_one(SeasonRow, season_id)).rulebook.has(Part.LISTS):
        return [
            one.id for one in sorted(club_members(season, [club_id]), key=lambda one: (fold(one.last_name), one.id))
        ]
    return [entry.player_id for entry in current_lists(season_id, [club_id]).get(club_id, ())]
