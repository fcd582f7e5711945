"""Who runs an event."""

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role, User, users_with
from interclub.errors import ForbiddenError
from interclub.events.models import EventRow, event_by_id
from interclub.rules.common.text import fold


def organises_for(actor: Actor, club_id: int | None) -> bool:
    """A club's events are run by its managers and organisers; the federation's organisers and the RTN run any."""
    national = actor.has(Role.RTN) or (actor.has(Role.ORGANISER) and (Role.ORGANISER, None) in actor.grants)
    return national or club_id in actor.clubs(Role.CLUB, Role.ORGANISER)


def own_event(actor: Actor, event_id: int) -> EventRow:
    row = event_by_id(event_id)
    if not organises_for(actor, row.club_id):
        raise ForbiddenError(_("Your account does not run this event."))
    return row


def arbiter_accounts() -> list[User]:
    """Those that an organiser may appoint. One without a name is left out, since its address is private."""
    return sorted((user for user in users_with([Role.ARBITER]) if user.name), key=lambda user: fold(user.name))
