"""The RTN's letters to all clubs, or to those of some divisions."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.league.disputes.queries.circulars import audience, checked
from interclub.league.models.disputes import Addressee, CircularRow
from interclub.seasons.mail import season_mail

#: The same circular sent again within this time is a second tap on the button.
REPEAT = timedelta(hours=1)


def send(actor: Actor, title: str, body: str, divisions: Collection[int] = ()) -> CircularRow:
    with writing(actor) as write:
        actor.require(Role.RTN)
        (title, body), to = checked(title, body), audience(divisions)
        for recent in db.session.scalars(select(CircularRow).where(CircularRow.at > write.now - REPEAT)).all():
            if (recent.title, recent.body, recent.divisions) == (title, body, to.divisions):
                return recent
        row = CircularRow(at=write.now, title=title, body=body, divisions=to.divisions, recipients=len(to.users))
        row.addressees = [Addressee(club_id=club.id) for club in to.clubs]
        db.session.add(row)
        db.session.flush()
        write.audit(row.subject, "circular-sent", after={"clubs": len(to.clubs), "recipients": len(to.users)})
        season_mail(write, to.season, to.users, "circular", circular=row)
        return row
