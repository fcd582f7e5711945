"""Erasing the party of a case. The case and its decision stay."""

from sqlalchemy import select

from interclub.cases.models import CaseRow
from interclub.core.database import db
from interclub.people.personal_links import forget_mail
from interclub.site.privacy.queries.cases import cases_of
from interclub.site.privacy.queries.identity import PersonTraces
from interclub.site.privacy.queries.subjects import Subject


def erase_cases(subject: Subject, identity: PersonTraces) -> None:
    """Nothing but a name ties most cases to a member. The name is masked afterwards, like any mention."""
    named = (row for row in db.session.scalars(select(CaseRow)).all() if identity.strict.finds(row.name))
    for row in (*cases_of(subject, identity.addresses), *named):
        forget_contact(row)


def forget_contact(row: CaseRow) -> None:
    forget_mail(row)
    row.email, row.token = "", None
