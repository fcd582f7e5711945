"""A team's name and its list: the board order, the reserves, and taking a player off."""

from collections.abc import Sequence
from dataclasses import replace

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import ConflictError, UserError
from interclub.events.models import EntrantRow, PlayerRow
from interclub.events.operations.access import changing
from interclub.events.operations.entries import free_team_name
from interclub.events.queries.applicants import checked_name, has_named_teams, next_round, why_foreign
from interclub.events.queries.entrants import entrant_in, player_in, why_listed, why_order_holds
from interclub.rules.events.event import Entrant, EntrantId, Event, PlayerId


def rename(actor: Actor, event_id: int, entrant_id: EntrantId, name: str) -> None:
    with changing(actor, event_id) as change:
        team = _team(change.event, entrant_id)
        if (name := free_team_name(change.event, name, team.id)) != team.team_name:
            db.session.get_one(EntrantRow, team.id).team_name = name
            change.audit("team-renamed", {"team": team.team_name}, {"team": name}, personal=True)


def set_school(actor: Actor, event_id: int, entrant_id: EntrantId, *, certified: bool, linked_school: str) -> None:
    """The head teacher's certificate, and the school one level down whose pupils may join (art. 81)."""
    with changing(actor, event_id) as change:
        old = _team(change.event, entrant_id)
        new = replace(old, certified=certified, linked_school=checked_name(linked_school, needed=False))
        for player in new.players if new.linked_school != old.linked_school else ():
            if cause := why_foreign(change.event, player, list(new.players), new):
                raise UserError(cause)
        if new != old:
            row = db.session.get_one(EntrantRow, old.id)
            row.certified, row.linked_school = new.certified, new.linked_school
            change.audit("school", _school(old), {"team": old.name} | _school(new), personal=True)


def _school(team: Entrant) -> dict[str, str]:
    return {"certified": "✓" if team.certified else "", "linked_school": team.linked_school}


def reorder(actor: Actor, event_id: int, entrant_id: EntrantId, order: Sequence[PlayerId]) -> None:
    """It holds from the next round to be paired. The rounds before keep theirs, in `Entrant.earlier_orders`."""
    with changing(actor, event_id) as change:
        event, team = change.event, _team(change.event, entrant_id)
        old = [one.id for one in team.players]
        if sorted(order) != sorted(old):
            raise ConflictError(_("The team's list has changed meanwhile. Look at it again."))
        if list(order) == old:
            return
        if cause := why_order_holds(event, team):
            raise UserError(cause)
        paired = len(event.rounds)
        kept = tuple(one for one in team.earlier_orders if one[0] < paired)
        held = ((paired, tuple(one.id for one in team.order_in(paired))),) if paired else ()
        db.session.get_one(EntrantRow, team.id).earlier_orders = kept + held
        for position, player_id in enumerate(order):
            db.session.get_one(PlayerRow, player_id).position = position
        before, after = ({"order": ", ".join(event.players[one].name for one in ids)} for ids in (old, order))
        change.audit("reordered", before, {"team": team.name, "from_round": paired + 1, **after}, personal=True)


def confirm(actor: Actor, event_id: int, player_id: PlayerId) -> None:
    """A late reserve may play from the first round that is not published (art. 92.5)."""
    with changing(actor, event_id) as change:
        player, _team = player_in(change.event, player_id)
        if player.plays_from is None:
            number = db.session.get_one(PlayerRow, player_id).plays_from = next_round(change.event)
            change.audit("reserve-confirmed", after={"name": player.name, "from_round": number}, personal=True)


def take_off(actor: Actor, event_id: int, player_id: PlayerId) -> None:
    with changing(actor, event_id) as change:
        if player_id not in change.event.players:
            return
        if cause := why_listed(change.event, player_id):
            raise UserError(cause)
        player, team = player_in(change.event, player_id)
        db.session.delete(db.session.get_one(PlayerRow, player_id))
        if team:
            for position, mate in enumerate(one for one in team.players if one != player):
                db.session.get_one(PlayerRow, mate.id).position = position
            # SQLite may give the id to the next player who is entered.
            db.session.get_one(EntrantRow, team.id).earlier_orders = tuple(
                (last, tuple(one for one in order if one != player_id)) for last, order in team.earlier_orders
            )
        change.audit("removed", after={"name": player.name}, personal=True)


def _team(event: Event, entrant_id: EntrantId) -> Entrant:
    if not has_named_teams(event):
        raise UserError(_("Players enter this event one by one."))
    return entrant_in(event, entrant_id)
