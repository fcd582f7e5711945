"""What the published lists have counted, as it stands after their corrections."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, or_, select

from interclub.core.database import db
from interclub.people.models.ratings import RatingEntry, rating_lists
from interclub.rating.models import RatedGame, RatingCorrection
from interclub.rules.rating.games import Correction, Counted, RatingGame
from interclub.rules.rating.lists import RatedPlayer, RatingRecord, replay
from interclub.rules.rating.player import RatingState


def entries_on(day: date) -> dict[str, RatedPlayer]:
    return {entry.person_id: entry for _day, entry in _records(RatedPlayer, RatingEntry, RatingEntry.list_day == day)}


def games_since(day: date) -> list[Counted]:
    return _in_force(RatedGame.day >= day)


def standings_after(corrections: Sequence[Correction]) -> dict[str, RatingState]:
    """Return where the players of these games would stand on the last list, had it been right."""
    players = {player for one in corrections for player in (one.game.white_id, one.game.black_id) if player}
    if not players:
        return {}
    games: dict[tuple[str | None, date], list[RatingGame]] = defaultdict(list)
    for day, game in _in_force(or_(RatedGame.white_id.in_(players), RatedGame.black_id.in_(players)), corrections):
        for player in (game.white_id, game.black_id):
            games[player, day].append(game)
    rules = {one.day: one.rules for one in rating_lists()}
    records = defaultdict(list)
    for day, entry in _records(RatedPlayer, RatingEntry, RatingEntry.person_id.in_(players)):
        records[entry.person_id].append(RatingRecord(rules[day], entry, games[entry.person_id, day]))
    return {player: replay(own) for player, own in records.items()}


def _in_force(which: ColumnElement[bool], further: Sequence[Correction] = ()) -> list[Counted]:
    stored = db.session.scalars(select(RatingCorrection).order_by(RatingCorrection.list_day))
    results = {(one.counted_in, one.key): one.halves for one in stored}
    results |= {(one.counted_in, one.game.key): one.halves for one in further}
    found = []
    for day, game in _records(RatingGame, RatedGame, which):
        if (day, game.key) not in results:
            found.append(Counted(day, game))
        elif halves := results[day, game.key]:
            found.append(Counted(day, game._replace(white_halves=halves[0], black_halves=halves[1])))
    return found


def _records(record: Any, model: Any, which: ColumnElement[bool]) -> list[tuple[date, Any]]:
    """Each with the day of its list, in the order of the table's key."""
    query = select(model.list_day, *(getattr(model, name) for name in record._fields)).where(which)
    return [(row[0], record._make(row[1:])) for row in db.session.execute(query.order_by(*model.__table__.primary_key))]
