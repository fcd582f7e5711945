"""What a suspension can be limited to (art. 14)."""

from sqlalchemy import select

from interclub.core.database import db
from interclub.events.models import EventRow
from interclub.rules.common.bars import event_scope
from interclub.standing.labels import SCOPES


def named_scopes() -> dict[str, str]:
    """The federation's events come last, the latest first."""
    query = select(EventRow.seed, EventRow.name, EventRow.first_day).where(EventRow.club_id.is_(None))
    events = db.session.execute(query.order_by(EventRow.first_day.desc(), EventRow.id))
    named = {event_scope(seed): f"{name} ({day.year})" for seed, name, day in events}
    return {scope: str(name) for scope, name in SCOPES.items()} | named
