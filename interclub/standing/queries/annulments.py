"""The members who played in one of the federation's events without having paid their dues (art. 3.b and 3.e)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import Row, select

from interclub.core.database import db
from interclub.events.models import EventRow, PlayerRow, load_events
from interclub.people.queries.standing import maybe_barred, standings
from interclub.rules.common.bars import BarKind, barred
from interclub.rules.events.annulment import Annulments, boards_of
from interclub.standing.models import AnnulmentRow

#: Of an event's start: how long it is still looked at.
RECENT = timedelta(days=400)


@dataclass(frozen=True)
class UnpaidEntry:
    event: EventRow
    player_id: int
    name: str
    #: The first day on which they played without being affiliated.
    day: date


def unpaid_entries(today: date) -> list[UnpaidEntry]:
    """Those with a result that still stands, the latest event first."""
    since = today - RECENT
    lapsed = maybe_barred(since)
    entered = select(PlayerRow.event_id).where(PlayerRow.person_id.in_(lapsed))
    query = select(EventRow).where(EventRow.club_id.is_(None), EventRow.first_day >= since, EventRow.id.in_(entered))
    rows = db.session.scalars(query.order_by(EventRow.first_day.desc(), EventRow.id)).all()
    events, known = load_events(rows), standings(today, lapsed)
    found: dict[int, UnpaidEntry] = {}
    for row in rows:
        event = events[row.id]
        for (number, _first, _index), board in boards_of(event):
            for side, player in ((side, event.players[key]) for side, key in enumerate(board.players) if key):
                stands, day = board.result and not board.result.absent[side], event.day(number)
                if stands and barred(known[player.person_id or ""].bars, day) is BarKind.LAPSE:
                    found.setdefault(player.id, UnpaidEntry(row, player.id, player.name, day))
    return list(found.values())


def annulments_in(event_id: int) -> Annulments:
    return {row.player_id: row.games for row in db.session.scalars(select(AnnulmentRow).filter_by(event_id=event_id))}


def annulled() -> Sequence[Row[AnnulmentRow, EventRow, PlayerRow]]:
    """The latest first."""
    query = select(AnnulmentRow, EventRow, PlayerRow).join(EventRow, EventRow.id == AnnulmentRow.event_id)
    query = query.join(PlayerRow, PlayerRow.id == AnnulmentRow.player_id)
    return db.session.execute(query.order_by(AnnulmentRow.at.desc())).all()
