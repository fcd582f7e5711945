"""Noting since when a member lives in the country (art. 19)."""

from datetime import date

from sqlalchemy import delete

from interclub.core.database import db
from interclub.people.models.standing import Residence


def note_residence(person_id: str, since: date | None) -> None:
    """Within a write, which audits it. None takes the note away."""
    if since:
        db.session.merge(Residence(person_id=person_id, since=since))
    else:
        db.session.execute(delete(Residence).filter_by(person_id=person_id))
