"""Reminding those who decide, and removing cases that nobody confirmed or whose subject is deleted."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from interclub.cases.forums import forum_of
from interclub.cases.models import CaseRow, PanelMember
from interclub.cases.operations.sanctions import follow_sanction
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import Write, writing
from interclub.people.personal_links import forget_mail
from interclub.rules.common.cases import DisputeOutcome

UNCONFIRMED_DAYS = 7


def due_cases(now: datetime) -> Sequence[CaseRow]:
    forgotten = ~CaseRow.confirmed & (CaseRow.at <= now - timedelta(UNCONFIRMED_DAYS))
    query = select(CaseRow).where(CaseRow.outcome.is_(None), forgotten | (CaseRow.remind_at <= now))
    return db.session.scalars(query.order_by(CaseRow.id)).all()


def attend_to_cases(now: datetime) -> int:
    """Gives how many were due."""
    with writing(SYSTEM, now, changes_facts=False) as write:
        write.housekeeping()
        for row in (rows := due_cases(now)):
            if row.confirmed:
                forum, row.remind_at = forum_of(row.about), None
                write.mail(forum.deciders(row.procedure), "case", case=row, forum=forum, action="case.reminded")
            else:
                _delete(row)
        return len(rows)


def discard_cases(write: Write, about: str) -> None:
    """Within the write that deletes what they are about. Their fines and suspensions fall with them."""
    for row in db.session.scalars(select(CaseRow).filter_by(about=about).order_by(CaseRow.id.desc())).all():
        row.outcome = DisputeOutcome.WITHDRAWN
        follow_sanction(write, row, forum_of(about))
        _delete(row)
    db.session.execute(delete(PanelMember).filter_by(about=about))


def _delete(row: CaseRow) -> None:
    forget_mail(row.token)
    db.session.delete(row)
