"""Who sits where on the current cards, to find a player's games without reading any card."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from sqlalchemy import ForeignKey, bindparam, delete, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText, db, rows_of
from interclub.core.database.changes import TOPICS
from interclub.league.models.matches import CardRow, MatchRow
from interclub.rules.common.results import Result
from interclub.rules.league.match import Board

#: By the id of the match.
Cards = Mapping[int, Sequence[Board]]


class Seat(Base):
    """A player on a match's current card. Derived: only `note_seats` writes it."""

    __tablename__ = "seat"

    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), primary_key=True)
    board: Mapped[int] = mapped_column(primary_key=True)
    at_home: Mapped[bool] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(index=True)
    opponent_id: Mapped[str | None]
    result: Mapped[Result | None] = mapped_column(EnumText(Result))


_TABLE = Base.metadata.tables[Seat.__tablename__]
_CLEAR = delete(_TABLE).where(Seat.match_id.in_(bindparam("matches", expanding=True)))
_ADD = insert(_TABLE)


def note_seats(cards: Cards, *, replacing: bool, topics: Collection[str] | None = None) -> None:
    """Whoever adds a card calls this. Without `topics`, it ends every cached page that shows a seat."""
    connection, options = db.session.connection(), {TOPICS: topics}
    if replacing:
        connection.execute(_CLEAR, {"matches": list(cards)}, execution_options=options)
    names = _TABLE.c.keys()
    if rows := [dict(zip(names, seat, strict=True)) for seat in _seats(cards)]:
        connection.execute(_ADD, rows, execution_options=options)


def _seats(cards: Cards) -> Iterator[tuple[int, int, bool, str, str | None, Result | None]]:
    for match_id, boards in cards.items():
        for number, ((home, away), result) in enumerate(boards, 1):
            if home:
                yield match_id, number, True, home, away, result
            if away:
                yield match_id, number, False, away, home, result


def misseated(season_id: int) -> list[str]:
    """For `verify`: the matches whose seats are not those of their card."""
    own = MatchRow.season_id == season_id
    cards = rows_of(select(CardRow.match_id, CardRow.boards).join(MatchRow).where(own).order_by(CardRow.revision))
    stored = rows_of(select(_TABLE).join(MatchRow).where(own))
    matches = sorted({seat[0] for seat in set(map(tuple, stored)).symmetric_difference(_seats(dict(cards)))})
    return [f"the index of the card of match {match_id} differs from that card" for match_id in matches]
