"""Drawing the duos of a bughouse night, and bringing in a reserve."""

from collections.abc import Collection

from interclub.core.actor import Actor
from interclub.core.confirmation import fingerprint, require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.models import EntrantRow, PlayerRow
from interclub.events.operations.access import changing
from interclub.events.queries.applicants import next_round
from interclub.events.systems.base import system_of
from interclub.rules.events.bughouse import drawn
from interclub.rules.events.event import Event, PlayerId


def draw(actor: Actor, event_id: int, volunteers: Collection[PlayerId] = (), *, seen: str | None = None) -> int:
    """Makes duos of the pool, and gives their number. Existing duos never change (art. 3.2).

    Whoever stays behind is a reserve, with no `plays_from`. `seen` is the fingerprint of the pool's ids, sorted.
    """
    with changing(actor, event_id) as change:
        event = change.event
        _require_duos(event)
        pool = {player.id for player in event.pool}
        duos = drawn(event, volunteers)
        if not duos and seen not in (None, fingerprint(sorted(pool))):
            # A second tap: the first has drawn them.
            return 0
        message = _("The list of players has changed meanwhile. Check it, and draw again.")
        require_confirmed(seen, sorted(pool), message)
        _require_room(event, len(duos))
        for player in pool:
            db.session.get_one(PlayerRow, player).plays_from = None
        for duo in duos:
            entrant = EntrantRow(event_id=event_id, first_round=next_round(event))
            db.session.add(entrant)
            db.session.flush()
            for position, player in enumerate(duo):
                _seat(event, player, entrant.id, position)
        names = ", ".join(" & ".join(event.players[player].name for player in duo) for duo in duos)
        change.audit("duos-drawn", after={"players": names}, personal=True)
        return len(duos)


def substitute(actor: Actor, event_id: int, leaver: PlayerId, reserve: PlayerId) -> None:
    """The duo keeps its score. Whoever leaves is off the list, and can be entered again."""
    with changing(actor, event_id) as change:
        event = change.event
        _require_duos(event)
        duo_of = {player.id: one.id for one in event.entrants for player in one.players}
        if leaver not in event.players and reserve in duo_of:
            return
        if leaver not in duo_of or reserve not in {player.id for player in event.pool}:
            raise UserError(_("Choose a player of a duo, and a reserve to take their place."))
        row = db.session.get_one(PlayerRow, leaver)
        _seat(event, reserve, duo_of[leaver], row.position)
        db.session.delete(row)
        before, after = ({"name": event.players[player].name} for player in (leaver, reserve))
        change.audit("substituted", before, {**after, "from_round": next_round(event)}, personal=True)


def _require_duos(event: Event) -> None:
    if not system_of(event.preset).draws_teams:
        raise UserError(_("This event has no duos."))


def _require_room(event: Event, duos: int) -> None:
    system = system_of(event.preset)
    most = event.preset.most_entrants or system.most_entrants
    if not duos:
        raise UserError(_("A duo takes two players who are not reserves."))
    if len(event.entrants) + duos > most:
        raise UserError(_("This event takes %(most)s duos at most. Mark more players as reserves.", most=most))
    if next_round(event) > system.round_count(event):
        raise UserError(_("Every round has been paired."))


def _seat(event: Event, player: PlayerId, entrant_id: int, position: int) -> None:
    row = db.session.get_one(PlayerRow, player)
    row.entrant_id, row.position, row.plays_from = entrant_id, position, next_round(event)
