"""What the ratings officer is shown of the next list. Computing a list takes seconds, so this is kept for a day."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import func, select

from interclub.core import clock, uploads
from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.rating.queries.next_list import ListDraft, next_period
from interclub.rating.queries.register import current_rules
from interclub.rules.rating.games import Correction, GameRemark, RatingGame
from interclub.rules.rating.lists import RatedPlayer
from interclub.seasons.zones import local_today

#: The key of the task that makes it, and the purpose under which it is kept.
KEY = "rating-preview"
MAX_SHOWN = 25


class Stamp(NamedTuple):
    """Changes with whatever a list rests on. Every change to a fact adds an audit entry."""

    today: date
    last_change: int | None

    @classmethod
    def now(cls) -> "Stamp":
        return cls(local_today(), db.session.scalar(select(func.max(AuditEntry.id))))


class Waiting(NamedTuple):
    id: int | str
    name: str
    is_event: bool


@dataclass(frozen=True)
class ListPreview:
    day: date
    opens: date
    made_at: datetime
    #: From before it was computed.
    stamp: Stamp
    #: Of the whole list. Publishing computes that again, and compares.
    fingerprint: str
    games: int
    active: int
    listed: int
    newcomers: int
    waiting: list[Waiting]
    corrections: list[Correction]
    #: How many games have each remark, and the first of them.
    remarks: dict[GameRemark, tuple[int, list[RatingGame]]]
    changes: list[RatedPlayer]

    @classmethod
    def of(cls, draft: ListDraft, stamp: Stamp) -> "ListPreview":
        return cls(
            day=draft.day,
            opens=draft.opens,
            made_at=clock.now(),
            stamp=stamp,
            fingerprint=draft.fingerprint,
            games=len(draft.games),
            active=sum(bool(one.played) for one in draft.entries),
            listed=sum(bool(one.place) for one in draft.entries),
            newcomers=draft.newcomers,
            waiting=[Waiting(one.id, one.name, one.is_event) for one in draft.waiting],
            corrections=draft.corrections,
            remarks={remark: (len(games), games[:MAX_SHOWN]) for remark, games in draft.remarks.items()},
            changes=draft.largest_changes(MAX_SHOWN),
        )

    @property
    def is_current(self) -> bool:
        return self.stamp == Stamp.now()


STORED = TypeAdapter(ListPreview)


def kept_preview() -> ListPreview | None:
    """None too once another list has become the next."""
    content = uploads.waiting(KEY)
    preview = STORED.validate_json(content) if content else None
    return preview if preview and preview.day == next_period(current_rules()).day else None
