"""Reading the outbox."""

import re

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.models import Mail


def mails_to(app, name):
    with app.app_context():
        return db.session.scalars(select(Mail).where(Mail.recipient == f"{name}@example.org").order_by(Mail.id)).all()


def link_for(app, name):
    """The last one in the latest mail."""
    return re.findall(r"http\S+", mails_to(app, name)[-1].body)[-1]
