"""The names that the public may see: on a card once the match has started, and on a list once it is published."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, exists, false, or_, select
from sqlalchemy.orm import aliased

from interclub import clock
from interclub.rules.league.match import EMPTY_BOARD, Board
from interclub.services.public.records import Player
from interclub.store.database import db
from interclub.store.lists import published_of
from interclub.store.matches import CardRow, MatchRow
from interclub.store.people import Member

#: The ids of a season and a club.
ClubKey = tuple[int, int]


def has_started() -> ColumnElement[bool]:
    """A condition on matches."""
    return MatchRow.starts_at <= clock.now()


def shows_names(match_id: int) -> bool:
    match = db.session.get(MatchRow, match_id)
    return match is not None and match.starts_at <= clock.now()


def open_cards(*conditions: ColumnElement[bool]) -> dict[int, tuple[Board, ...]]:
    """By match, the current card of those that have started."""
    later = aliased(CardRow)
    replaced = exists().where(later.match_id == CardRow.match_id, later.revision > CardRow.revision)
    query = select(CardRow.match_id, CardRow.boards).join(MatchRow).where(has_started(), ~replaced, *conditions)
    rows = db.session.execute(query)
    return {match_id: boards for match_id, boards in rows if any(board != EMPTY_BOARD for board in boards)}


def mentions(column: Any, ids: Iterable[str]) -> ColumnElement[bool]:
    """A coarse sieve on a JSON column, which spares decoding most rows."""
    return or_(false(), *(cast(column, Text).contains(json.dumps(one), autoescape=True) for one in ids))


def published_ratings(clubs: Collection[ClubKey]) -> dict[ClubKey, dict[str, int]]:
    lists = published_of(clubs)
    return {key: {entry.player_id: entry.adjusted_rating for entry in entries} for key, entries in lists.items()}


class Names:
    """Turns ids into players. Only the names leave the table of members."""

    def __init__(self, season_ids: Collection[int], ids: Iterable[str | None]) -> None:
        query = select(Member.season_id, Member.id, Member.last_name, Member.first_name)
        rows = db.session.execute(query.where(Member.season_id.in_(season_ids), Member.id.in_(set(filter(None, ids)))))
        self._names = {(season_id, player_id): (last, first) for season_id, player_id, last, first in rows}

    def player(self, season_id: int, player_id: str, rating: int | None) -> Player:
        last_name, first_name = self._names.get((season_id, player_id), (player_id, ""))
        return Player(player_id, last_name, first_name, rating)
