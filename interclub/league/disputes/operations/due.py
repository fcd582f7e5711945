"""The windows to appeal and to countersign that time closes. They hold whether or not this runs."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from interclub.core.database import db
from interclub.core.write import Write
from interclub.league.disputes.operations.filing import tell
from interclub.league.models.disputes import ClosedWindow, DisputeRow, appeals_against, disputes_where
from interclub.league.models.review import RulingRow, rulings_of
from interclub.league.rulings.queries.rulings import reversal_of
from interclub.rules.league.dispute import APPEALABLE, DECISIONS, DisputeKind, DisputeOutcome, commission_deadline
from interclub.seasons.models import SeasonRow

_LIVE = select(SeasonRow.id).where(~SeasonRow.archived)


class DisputeWindow(NamedTuple):
    closes_at: datetime
    close: Callable[[Write, datetime], None]


def close_windows(write: Write) -> int:
    """Records each that has run out, once, oldest first. Gives how many."""
    windows = list(_dispute_windows())
    for season, first in _first_ruling_windows():
        if first <= write.now:
            windows += _ruling_windows(season)
    due = sorted((window for window in windows if window.closes_at <= write.now), key=lambda window: window.closes_at)
    for window in due:
        window.close(write, window.closes_at)
    return len(due)


def next_window(now: datetime) -> datetime | None:
    """When `close_windows` next has something to record: `now` if it is behind."""
    moments = [window.closes_at for window in _dispute_windows()] + [first for _, first in _first_ruling_windows()]
    return max(now, min(moments)) if moments else None


def _unrecorded() -> ColumnElement[bool]:
    same = (ClosedWindow.season_id == RulingRow.season_id, ClosedWindow.ruling == RulingRow.number)
    return RulingRow.kind.in_(APPEALABLE) & ~select(ClosedWindow).where(*same).exists()


def _first_ruling_windows() -> Iterator[tuple[SeasonRow, datetime]]:
    """Per season, without loading any ruling: the oldest one's window closes first."""
    query = select(RulingRow.season_id, func.min(RulingRow.at)).where(RulingRow.season_id.in_(_LIVE), _unrecorded())
    for season_id, oldest in db.session.execute(query.group_by(RulingRow.season_id)).all():
        season = db.session.get_one(SeasonRow, season_id)
        yield season, commission_deadline(season.rulebook, oldest).first_late


def _ruling_windows(season: SeasonRow) -> Iterator[DisputeWindow]:
    rulebook = season.rulebook
    for ruling in reversed(rulings_of(season, _unrecorded())):
        yield DisputeWindow(commission_deadline(rulebook, ruling.at).first_late, partial(_close_ruling, ruling))


def _dispute_windows() -> Iterator[DisputeWindow]:
    unsigned = DisputeRow.countersigned_at.is_(None) & DisputeRow.referred_at.is_(None) & DisputeRow.outcome.is_(None)
    decided = DisputeRow.outcome.in_(DECISIONS) & DisputeRow.appeals_closed_at.is_(None)
    waiting = (unsigned & (DisputeRow.kind == DisputeKind.RESERVE)) | (
        decided & (DisputeRow.kind != DisputeKind.COMMISSION)
    )
    for row in disputes_where(DisputeRow.season_id.in_(_LIVE), waiting):
        if row.ended_at:
            yield DisputeWindow(
                commission_deadline(row.season.rulebook, row.ended_at).first_late, partial(_close_case, row)
            )
        elif deadline := row.signature_deadline:
            yield DisputeWindow(deadline.first_late, partial(_refer, row))


def _close_ruling(ruling: RulingRow, write: Write, at: datetime) -> None:
    db.session.add(ClosedWindow(season_id=ruling.season_id, ruling=ruling.number, at=at))
    pending = any(appeal.outcome is None for appeal in appeals_against(ruling.season_id, ruling=ruling.number))
    _audit_end(write, ruling.subject, at, final=not pending and not reversal_of(ruling.season, ruling.number))


def _close_case(row: DisputeRow, write: Write, at: datetime) -> None:
    row.appeals_closed_at = at
    appeals = appeals_against(row.season_id, dispute=row.number)
    _audit_end(write, row.subject, at, final=not any(one.outcome in (None, DisputeOutcome.ALLOWED) for one in appeals))


def _audit_end(write: Write, subject: str, at: datetime, *, final: bool) -> None:
    write.audit(subject, "became-final" if final else "appeal-window-closed", after={"closed_at": at.isoformat()})


def _refer(row: DisputeRow, write: Write, at: datetime) -> None:
    row.referred_at = at
    tell(write, row, "dispute-referred", after={"closed_at": at.isoformat()})
