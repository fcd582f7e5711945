"""The published rating lists, and how each rating came about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Select, or_, select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.people.models.people import Person
from interclub.people.models.ratings import RatingEntry, RatingList
from interclub.people.queries.initials import Initials
from interclub.people.queries.search import fits, query_words, searchable
from interclub.rating.models import RatedGame, RatingCorrection
from interclub.rules.rating import player
from interclub.rules.rating.player import Method
from interclub.rules.rating.settings import RatingRules

#: Those of the federation's member file, so that the list can be imported as one.
COLUMNS = ("Place", "IdNumber", "Name", "Club", "Elo", "EloPrevious", "Games", "Category", "Provisional")
#: Fewer than any database takes in one statement.
MAX_FOUND = 5000
IS_PUBLIC = or_(RatingEntry.place.is_not(None), RatingEntry.played > 0)


@dataclass(frozen=True)
class CalculationLine:
    day: date
    event: str
    #: None for a player from outside the federation.
    opponent_id: str | None
    opponent_name: str | None
    opponent_rating: int | None
    halves: int
    #: Both in hundredths, and only where the rating moves by K.
    expected: int | None
    gain: int | None


@dataclass(frozen=True)
class CorrectedLine:
    """A game of an earlier list that this one corrects."""

    counted_in: date
    day: date
    event: str
    opponent_id: str | None
    opponent_name: str | None
    old_halves: int
    #: None if the game is taken back.
    halves: int | None


@dataclass(frozen=True)
class Calculation:
    entry: RatingEntry
    rules: RatingRules
    lines: list[CalculationLine]
    #: Rc and D(P), where art. 10.e was applied.
    performance: tuple[int, int] | None
    corrections: list[CorrectedLine]


def ranking(day: date, text: str = "") -> Select[RatingEntry]:
    """Each word of `text` is part of the name, the member number or the club's number."""
    ranked = (RatingEntry.list_day == day, RatingEntry.place.is_not(None))
    query = select(RatingEntry).where(*ranked).order_by(RatingEntry.place)
    if not (words := query_words(text[:100])):
        return query
    names = select(Person.id, RatingEntry.club_id, Person.last_name, Person.first_name).join(RatingEntry)
    initials = Initials()
    found = [
        number
        for number, club, last, first in db.session.execute(names.where(*ranked).order_by(RatingEntry.place))
        if fits(words, "" if number in initials else searchable(last, first), number, club or number)
    ]
    return query.where(RatingEntry.person_id.in_(found[:MAX_FOUND]))


def table(published: RatingList, *, public: bool = False) -> Iterator[Sequence[object]]:
    entry, established = RatingEntry, published.rules.established_games
    figures = (entry.club_id, entry.rating, entry.previous, entry.games, entry.category)
    query = select(entry.place, Person.id, Person.last_name, Person.first_name, *figures).join(Person)
    initials = Initials()
    yield COLUMNS
    for row in db.session.execute(
        query.where(entry.list_day == published.day, entry.place.is_not(None)).order_by(entry.place)
    ):
        person: Any = row
        named = initials.player(person) if public else person
        yield (
            row.place,
            row.id,
            f"{named.last_name}, {named.first_name}".rstrip(", "),
            *row[4:],
            int(row.games < established),
        )


def entries_of(player_id: str) -> Sequence[RatingEntry]:
    """Latest first. Only a list that ranks the player, or counted a game of theirs, is public."""
    query = select(RatingEntry).where(RatingEntry.person_id == player_id, IS_PUBLIC)
    return db.session.scalars(query.order_by(RatingEntry.list_day.desc())).all()


def people(ids: Iterable[str | None], *, public: bool = False) -> dict[str | None, str]:
    query = select(Person).where(Person.id.in_(set(filter(None, ids))))
    found = db.session.scalars(query).all()
    shown = list(map(Initials().player, found)) if public else found
    return {person.id: person.name for person in shown}


def calculation(published: RatingList, player_id: str) -> Calculation:
    entry = next((one for one in entries_of(player_id) if one.list_day == published.day), None)
    if entry is None:
        raise NotFoundError(_("That player is not on this rating list."))
    plays = or_(RatedGame.white_id == player_id, RatedGame.black_id == player_id)
    query = select(RatedGame).where(RatedGame.list_day == published.day, plays).order_by(RatedGame.day, RatedGame.key)
    games, rules = db.session.scalars(query).all(), published.rules
    corrected = select(RatingCorrection, RatedGame).join(RatedGame).where(RatingCorrection.list_day == published.day)
    changes = db.session.execute(corrected.where(plays).order_by(RatedGame.day, RatedGame.key)).all()
    every = (*games, *(game for _change, game in changes))
    names = people((one for game in every for one in (game.white_id, game.black_id)), public=True)
    lines = [_line(rules, entry, game, names) for game in games]
    corrections = [_corrected_line(player_id, change, game, names) for change, game in changes]
    return Calculation(entry, rules, lines, _performance(entry, lines), corrections)


def _corrected_line(player_id: str, change: RatingCorrection, game: RatedGame, names: dict[Any, str]) -> CorrectedLine:
    side = int(game.black_id == player_id)
    opponent, halves = (game.black_id, game.white_id)[side], change.halves[side] if change.halves else None
    about = (game.list_day, game.day, game.event, opponent, names.get(opponent))
    return CorrectedLine(*about, change.old_halves[side], halves)


def _line(rules: RatingRules, entry: RatingEntry, game: RatedGame, names: dict[Any, str]) -> CalculationLine:
    if game.white_id == entry.person_id:
        opponent, rating, halves = game.black_id, game.black_rating, game.white_halves
    else:
        opponent, rating, halves = game.white_id, game.white_rating, game.black_halves
    expected = gain = None
    if rating and entry.k and (own := entry.corrected or entry.previous):
        expected = player.expected(rules, own, rating)
        gain = player.gain(rules, own, entry.k, (rating, halves))
    return CalculationLine(game.day, game.event, opponent, names.get(opponent), rating, halves, expected, gain)


def _performance(entry: RatingEntry, lines: Sequence[CalculationLine]) -> tuple[int, int] | None:
    if entry.method is Method.RECALCULATED:
        games = [(line.opponent_rating, line.halves) for line in lines if line.opponent_rating]
        return player.performance(sum(game[0] for game in games), sum(game[1] for game in games), len(games))
    return (
        player.performance(entry.opponents, entry.halves, entry.games) if entry.method is Method.PROVISIONAL else None
    )
