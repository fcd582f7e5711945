"""The names that the public may see: on a card once the match has started, and on a list once it is published."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, func, select
from sqlalchemy.orm import aliased

from interclub.core import clock, dependencies
from interclub.core.database import db
from interclub.league.models.lists import published_of
from interclub.league.models.matches import CardRow, MatchRow
from interclub.league.models.rescheduling import GamesRow
from interclub.people.models.people import Member, Person
from interclub.people.queries.initials import Initials, PublicPlayer
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.match import EMPTY_BOARD, Board
from interclub.seasons.models import SeasonRow

#: The ids of a season and a club.
ClubKey = tuple[int, int]
_NEXT_START = select(func.min(MatchRow.starts_at)).where(MatchRow.starts_at > bindparam("now"))


def has_started() -> ColumnElement[bool]:
    """A condition on matches."""
    now = clock.peek()
    if dependencies.current() and (next_start := db.session.scalar(_NEXT_START, {"now": now})):
        dependencies.holds_until(next_start)
    return MatchRow.starts_at <= now


def shows_names(match_id: int) -> bool:
    match = db.session.get(MatchRow, match_id)
    return match is not None and clock.has_come(match.starts_at)


def open_cards(*conditions: ColumnElement[bool]) -> dict[int, tuple[Board, ...]]:
    """By match, the current card of those that have started."""
    later = aliased(CardRow)
    replaced = exists().where(later.match_id == CardRow.match_id, later.revision > CardRow.revision)
    query = select(CardRow.match_id, CardRow.boards).join(MatchRow).where(has_started(), ~replaced, *conditions)
    rows = db.session.execute(query)
    return {match_id: boards for match_id, boards in rows if any(board != EMPTY_BOARD for board in boards)}


_SEASONS = select(SeasonRow).where(SeasonRow.id.in_(bindparam("ids", expanding=True)))


def published_ratings(clubs: Collection[ClubKey]) -> dict[ClubKey, dict[str, int]]:
    lists = published_of(clubs)
    seasons = db.session.scalars(_SEASONS, {"ids": list({key[0] for key in lists})})
    rules = {season.id: season.rulebook.lists for season in seasons}
    return {key: {one.player_id: shown_rating(rules[key[0]], one) for one in own} for key, own in lists.items()}


class Names:
    """Turns ids into players. Only the names leave the table of members."""

    def __init__(self, season_ids: Collection[int], ids: Iterable[str | None]) -> None:
        query = select(Member.season_id, Member.id, Member.last_name, Member.first_name)
        rows = db.session.execute(query.where(Member.season_id.in_(season_ids), Member.id.in_(set(filter(None, ids)))))
        self._people, self._initials = {(row.season_id, row.id): row for row in rows}, Initials()

    def player(self, season_id: int, player_id: str, rating: int | None) -> PublicPlayer:
        person: Any = self._people.get((season_id, player_id))
        return self._initials.player(person, rating) if person else PublicPlayer(player_id, player_id, "", rating)


def public_players(season_id: int, ids: Iterable[str | None]) -> dict[str, PublicPlayer]:
    wanted = set(filter(None, ids))
    if not wanted:
        return {}
    names = Names([season_id], wanted)
    return {player_id: names.player(season_id, player_id, None) for player_id in wanted}


def public_last_names(season_id: int, ids: Iterable[str | None]) -> dict[str, str]:
    """For the sentence of a finding."""
    return {player_id: player.last_name for player_id, player in public_players(season_id, ids).items()}


def public_games(rows: Sequence[GamesRow]) -> list[str]:
    """The games that were sent in for these matches, as PGN."""
    cards = open_cards(MatchRow.id.in_([row.match_id for row in rows]))
    fielded = {match_id: {one for board in card for one in board.players} for match_id, card in cards.items()}
    people = db.session.scalars(select(Person).where(Person.id.in_(set().union(*fielded.values())))).all()
    initials = Initials()
    return [
        initials.game(game, [one for one in people if one.id in fielded.get(row.match_id, ())])
        for row in rows
        for game in row.games
    ]
