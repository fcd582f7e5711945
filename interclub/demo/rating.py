"""A starting list, a published list that counted a small summer tournament, and the league's games waiting."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.formats.trf import Colour, Trf, TrfPairing, TrfPlayer, TrfResult
from interclub.people.models.ratings import RatingEntry
from interclub.rating.operations import publishing, starting, uploads
from interclub.rating.queries import register
from interclub.rating.queries.next_list import compute_list
from interclub.rating.queries.public import ranking
from interclub.seasons.models import SeasonRow

PLAYERS = 8
RESULTS = ((TrfResult.WIN, TrfResult.LOSS), (TrfResult.DRAW, TrfResult.DRAW), (TrfResult.LOSS, TrfResult.WIN))


def add_to(row: SeasonRow, now: datetime) -> None:
    rules = register.current_rules()
    last = rules.list_in_force(row.first_day) - timedelta(1)
    first = rules.list_in_force(last)
    starting.start(SYSTEM, first)
    players = round_robin(db.session.scalars(ranking(first).limit(PLAYERS)).all())
    days = tuple(last - timedelta(back) for back in reversed(range(PLAYERS - 1)))
    uploads.add(SYSTEM, Trf("Masters", start=days[0], end=last, round_dates=days, players=players), minutes=150)
    publishing.store(SYSTEM, compute_list(SYSTEM))


def round_robin(entries: Sequence[RatingEntry]) -> tuple[TrfPlayer, ...]:
    return tuple(
        TrfPlayer(
            own + 1, one.person.name, rating=one.rating, fide_id=int(one.person_id), rounds=_rounds(own, len(entries))
        )
        for own, one in enumerate(entries)
    )


def _rounds(own: int, players: int) -> tuple[TrfPairing, ...]:
    """Among a power of two players, `own ^ round` makes a round robin."""
    pairings = []
    for number in range(1, players):
        other = own ^ number
        black = (own < other) == (number % 2 == 0)
        outcome = RESULTS[(own * other + number) % len(RESULTS)][black]
        pairings.append(TrfPairing(other + 1, Colour.BLACK if black else Colour.WHITE, outcome))
    return tuple(pairings)
