"""The cases in which a person is the party."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from interclub.cases.models import CaseRow
from interclub.core.database import db
from interclub.site.privacy.queries.subjects import Subject


def cases_of(subject: Subject, addresses: Collection[str]) -> Sequence[CaseRow]:
    own = CaseRow.person_id.in_(subject.person_ids) | CaseRow.email.in_(addresses)
    own |= CaseRow.id.in_([subject.party.id] if subject.party else [])
    return db.session.scalars(select(CaseRow).where(own).order_by(CaseRow.id)).all()
