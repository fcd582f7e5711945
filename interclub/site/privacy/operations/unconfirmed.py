"""Forgetting the registrations, cases and applications whose mailed link nobody followed in time."""

from datetime import datetime, timedelta

from sqlalchemy import select

from interclub.cases.models import CaseRow
from interclub.cases.operations.upkeep import UNCONFIRMED_DAYS
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.events.registration.models import RegistrationRow, RegistrationState
from interclub.events.registration.queries.roll import UNCONFIRMED_LIFE
from interclub.people.personal_links import LinkedRow, forget
from interclub.selections.models import CallApplicationRow
from interclub.selections.queries.calls import APPLICATION_LIFETIME


def unconfirmed(now: datetime) -> list[LinkedRow]:
    registrations = select(RegistrationRow).filter_by(state=RegistrationState.UNCONFIRMED)
    cases = select(CaseRow).filter_by(confirmed=False, outcome=None)
    return [
        *db.session.scalars(registrations.where(RegistrationRow.sent_at < now - UNCONFIRMED_LIFE)),
        *db.session.scalars(cases.where(CaseRow.at <= now - timedelta(UNCONFIRMED_DAYS))),
        *db.session.scalars(select(CallApplicationRow).where(CallApplicationRow.sent_at <= now - APPLICATION_LIFETIME)),
    ]


def forget_unconfirmed(now: datetime) -> int:
    """With the mail that holds their link. Nothing of them was ever in the audit log. Gives how many."""
    with writing(SYSTEM, now, changes_facts=False) as write:
        write.housekeeping()
        rows = unconfirmed(now)
        for row in rows:
            forget(row)
        return len(rows)
