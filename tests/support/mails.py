"""Reading the outbox."""

import re

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.models import Mail


def mails_to(app, name):
    with app.app_context():
        return db.session.scalars(select(Mail).where(Mail.recipient == f"{name}@example.org").order_by(Mail.id)).all()


def link_for(app, name):
    """The first in the latest mail, not counting a login link."""
    return re.search(r"http(?!\S*/login/link/)\S+", mails_to(app, name)[-1].body).group()
