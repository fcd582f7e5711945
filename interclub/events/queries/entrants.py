"""Finds an event's entrants and players, and says what may still be done with them."""

from interclub.core.language import _
from interclub.errors import NotFoundError, UserError
from interclub.events.queries.applicants import has_named_teams, has_started, why_fixed
from interclub.events.systems.base import system_of
from interclub.rules.events.event import Entrant, EntrantId, Event, EventPlayer, PlayerId


def entrant_in(event: Event, entrant_id: EntrantId) -> Entrant:
    if entrant_id not in event.by_id:
        raise NotFoundError(_("This event has no such entrant."))
    return event.by_id[entrant_id]


def player_in(event: Event, player_id: PlayerId) -> tuple[EventPlayer, Entrant | None]:
    """With their entrant, unless they are in the pool."""
    if player_id not in event.players:
        raise NotFoundError(_("This event has no such player."))
    player = event.players[player_id]
    return player, next((one for one in event.entrants if player in one.players), None)


def can_be_removed(event: Event, entrant: Entrant) -> bool:
    """Where nobody can enter late, the whole schedule rests on each entrant who got a number."""
    if entrant.number and not system_of(event.preset).takes_late_entries:
        return False
    # A note may hold a lot that later rounds follow.
    if any(entrant.id in note.entrants for one in event.rounds for note in one.notes):
        return False
    return not any(one.published for one, _pairing, _side in event.pairings_of(entrant.id))


def why_order_holds(event: Event, team: Entrant) -> str:
    """Empty if it can be changed now (art. 84, 92.3)."""
    if not has_started(event, team):
        return ""
    paired = len(event.rounds)
    if event.day(paired + 1) == event.day(paired):
        return why_fixed(event, team) or _("The board order can change only after the last round of a playing day.")
    return why_fixed(event, team)


def why_listed(event: Event, player_id: PlayerId) -> str:
    """Why a player cannot be taken off a team's list or out of the pool; empty if they can."""
    player, team = player_in(event, player_id)
    boards = (board for one in event.rounds for pairing in one.pairings for board in pairing.boards)
    if any(player_id in board.players for board in boards):
        return _("%(name)s has been paired, and stays on the list.", name=player.name)
    if team and not has_named_teams(event):
        return _("Remove or withdraw the whole entry instead.")
    if team and player.plays_from and has_started(event, team):
        return _("%(name)s was on the list when the team was paired, and stays on it.", name=player.name)
    return ""


def require_open_groups(event: Event) -> None:
    if not system_of(event.preset).has_groups:
        raise UserError(_("This event is not played in groups."))
    if event.rounds:
        raise UserError(_("The groups are fixed once round 1 is paired. Undo that round to change them."))
