"""Filing strength lists, and looking a player up on them without reading any."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from operator import itemgetter
from typing import Any

from sqlalchemy import ForeignKey, Index, bindparam, delete, exists, func, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, Rows, db, rows_of
from interclub.core.database.bulk import insert_rows
from interclub.core.users import CLUB_ID
from interclub.league.models.lists import ListState, StrengthList, awaits_publication, current_lists
from interclub.rules.league.season import ListEntry

Lists = Mapping[int, Sequence[ListEntry]]
_COPIED = ("player_id", "adjusted_rating", "titular_of", "national_rating", "fide_rating", "foreign_rating", "lent_by")


class Listed(Base):
    """A line of a club's current list. Derived: only `file_lists` writes it."""

    __tablename__ = "listed"
    __table_args__ = (Index(None, "player_id", "season_id", "club_id"), Index(None, "season_id", "lent_by"))

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str]
    adjusted_rating: Mapped[int]
    titular_of: Mapped[str | None]
    national_rating: Mapped[int | None]
    fide_rating: Mapped[int | None]
    foreign_rating: Mapped[int | None]
    lent_by: Mapped[int | None] = mapped_column(CLUB_ID)
    #: An addition that the RTN has yet to publish.
    is_awaited: Mapped[bool]


def file_lists(season_id: int, lists: Lists, at: datetime, author_id: int | None = None) -> None:
    """Adds a revision for each of these clubs. Nothing else may."""
    if not lists:
        return
    last = select(StrengthList.club_id, func.max(StrengthList.revision)).group_by(StrengthList.club_id)
    revisions = dict(rows_of(last.where(StrengthList.season_id == season_id, StrengthList.club_id.in_(lists))))
    shared = {"season_id": season_id, "at": at, "author_id": author_id}
    rows = [{"club_id": club, "revision": revisions.get(club, 0) + 1, "entries": lists[club]} for club in lists]
    db.session.execute(insert(StrengthList), [row | shared for row in rows])
    if revisions:
        db.session.execute(delete(Listed).where(Listed.season_id == season_id, Listed.club_id.in_(revisions)))
    insert_rows(Listed, _lines(season_id, lists))


def _lines(season_id: int, lists: Lists) -> list[dict[str, Any]]:
    return [
        {"season_id": season_id, "club_id": club_id, "place": place, "is_awaited": awaits_publication(entry)}
        | {name: getattr(entry, name) for name in _COPIED}
        for club_id in sorted(lists)
        for place, entry in enumerate(lists[club_id], 1)
    ]


def misfiled(season_id: int) -> list[str]:
    """For `verify`: the clubs whose lines are not those of their list."""
    stored = rows_of(select(Listed.__table__).where(Listed.season_id == season_id))
    due = map(itemgetter(*Listed.__table__.c.keys()), _lines(season_id, current_lists(season_id)))
    clubs = sorted({club_id for _season, club_id, *_rest in set(map(tuple, stored)).symmetric_difference(due)})
    return [f"the index of the strength list of club {club_id} differs from that list" for club_id in clubs]


_IN_SEASON = Listed.season_id == bindparam("season")
_OF_PLAYERS = Listed.player_id.in_(bindparam("players", expanding=True))
_CLUBS = select(Listed.player_id, Listed.club_id).where(_IN_SEASON, _OF_PLAYERS)
_BORROWERS = select(Listed.club_id).where(_IN_SEASON, Listed.lent_by == bindparam("lender"))
_WITHHELD = exists().where(
    ListState.season_id == Listed.season_id, ListState.club_id == Listed.club_id, ~ListState.published
)
#: A condition on lines: the public sees it.
IS_PUBLIC = ~Listed.is_awaited & ~_WITHHELD
_PUBLISHED = select(Listed.__table__).where(_OF_PLAYERS, IS_PUBLIC)


def listed_by(season_id: int, players: Collection[str]) -> set[tuple[str, int]]:
    """Those of the players who are on a current list, each with its club."""
    return {(player, club) for player, club in rows_of(_CLUBS, season=season_id, players=list(players))}


def borrowers_of(season_id: int, club_id: int) -> set[int]:
    """The clubs whose list has a player who is lent by this one."""
    return {club for (club,) in rows_of(_BORROWERS, season=season_id, lender=club_id)}


def published_lines(players: Collection[str]) -> Rows:
    """Where the public sees these players, in every season."""
    return rows_of(_PUBLISHED, players=list(players))
