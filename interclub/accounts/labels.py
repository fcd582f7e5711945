"""Roles in words."""

from interclub.core.database import db
from interclub.core.language import _, lazy_gettext
from interclub.core.users import ClubRow, Role

ROLE_NAMES = {
    Role.CAPTAIN: lazy_gettext("Captain"),
    Role.CLUB: lazy_gettext("Club manager"),
    Role.RTN: lazy_gettext("{Director}"),
    Role.TREASURER: lazy_gettext("Treasurer"),
    Role.RATINGS: lazy_gettext("Ratings officer"),
    Role.ARBITER: lazy_gettext("Arbiter"),
    Role.ORGANISER: lazy_gettext("Organiser"),
    Role.ADMIN: lazy_gettext("Administrator"),
}


def role_name(role: Role, club_id: int | None = None) -> str:
    if club_id is None:
        return str(ROLE_NAMES[role])
    return _("%(role)s of %(club)s", role=ROLE_NAMES[role], club=db.session.get_one(ClubRow, club_id).name)
