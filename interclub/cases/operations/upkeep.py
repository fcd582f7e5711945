"""Reminding those who decide, and removing cases whose subject is deleted."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, select

from interclub.cases.forums import forum_of
from interclub.cases.models import CaseRow, PanelMember
from interclub.cases.operations.sanctions import follow_sanction
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import Write, writing
from interclub.people.personal_links import forget
from interclub.rules.common.cases import DisputeOutcome

UNCONFIRMED_DAYS = 7


def due_cases(now: datetime) -> Sequence[CaseRow]:
    query = select(CaseRow).where(CaseRow.outcome.is_(None), CaseRow.remind_at <= now)
    return db.session.scalars(query.order_by(CaseRow.id)).all()


def remind_of_cases(now: datetime) -> int:
    """Gives how many were due."""
    with writing(SYSTEM, now, changes_facts=False) as write:
        write.housekeeping()
        for row in (rows := due_cases(now)):
            forum, row.remind_at = forum_of(row.about), None
            write.mail(forum.deciders(row.procedure), "case", case=row, forum=forum, action="case.reminded")
        return len(rows)


def discard_cases(write: Write, about: str) -> None:
    """Within the write that deletes what they are about. Their fines and suspensions fall with them."""
    for row in db.session.scalars(select(CaseRow).filter_by(about=about).order_by(CaseRow.id.desc())).all():
        row.outcome = DisputeOutcome.WITHDRAWN
        follow_sanction(write, row, forum_of(about))
        forget(row)
    db.session.execute(delete(PanelMember).filter_by(about=about))
