"""What the pages of disputes and of circulars share."""

from flask import Blueprint

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.store.accounts import CLUB_ROLES, Role
from interclub.store.database import db
from interclub.store.people import ClubRow
from interclub.web.access import current_actor, roles

blueprint = Blueprint("disputes", __name__)
for_clubs = roles(*CLUB_ROLES, Role.RTN)
for_rtn = roles(Role.RTN)


def own_club(club_id: int) -> ClubRow:
    current_actor().require_club(club_id)
    row = db.session.get(ClubRow, club_id)
    if row is None:
        raise NotFoundError(_("There is no such club."))
    return row
