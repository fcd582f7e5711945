"""A Keizer ladder's cup games (art. 8.12, 8.13), hidden players (art. 10.1) and no-shows (art. 4.3, 4.4)."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.models import AbsenceRow, EntrantRow, load_event
from interclub.events.operations import rounds
from interclub.events.operations.access import EventWrite, changing
from interclub.events.queries.entrants import entrant_in
from interclub.events.queries.ladder_places import is_tonight, markable, open_rounds, require_ladder
from interclub.events.queries.rounds import round_of
from interclub.events.systems.base import system_of
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind, Entrant, EntrantId, Event, EventBoard, Pairing
from interclub.rules.events.keizer.no_shows import forfeited_beside, repaired


@contextmanager
def changing_ladder(actor: Actor, event_id: int) -> Iterator[EventWrite]:
    with changing(actor, event_id) as change:
        require_ladder(change.event)
        yield change


def set_absence(change: EventWrite, entrant: Entrant, number: int, kind: AbsenceKind | None) -> None:
    """Also for a player who is paired, which the absences page refuses."""
    before = change.event.absent.get((entrant.id, number))
    if kind == before:
        return
    if kind is None:
        db.session.delete(db.session.get_one(AbsenceRow, (entrant.id, number)))
    else:
        db.session.merge(AbsenceRow(event_id=change.row.id, entrant=entrant.id, round=number, kind=kind))
    after = {"name": entrant.name, "rounds": {str(number): kind or ""}}
    change.audit("absence", {"rounds": {str(number): before or ""}}, after, personal=True)


MAX_RATING = 3500


def arrange(
    actor: Actor,
    event_id: int,
    number: int,
    player: EntrantId,
    side: Side,
    opponent: EntrantId | None = None,
    rating: int | None = None,
) -> None:
    """`side` is the player's; HOME is White. Without an opponent it is against an outsider with that rating."""
    with changing_ladder(actor, event_id) as change:
        event = change.event
        game = _game(event, player, side, opponent, rating)
        if (number, game) in event.arranged:
            return
        _require_open(event, number)
        for one in game.entrants:
            _require_free(event, number, one)
        change.row.arranged = tuple(sorted((*event.arranged, (number, game)), key=lambda one: one[0]))
        change.audit("cup-arranged", after=rounds.logged(change, number, [game]))


def cancel(actor: Actor, event_id: int, number: int, player: EntrantId) -> None:
    with changing_ladder(actor, event_id) as change:
        games = [game for when, game in change.event.arranged if when == number and player in game.entrants]
        if games:
            _require_open(change.event, number)
            change.row.arranged = tuple(one for one in change.event.arranged if one != (number, games[0]))
            change.audit("cup-cancelled", rounds.logged(change, number, games))


def _game(event: Event, player: EntrantId, side: Side, opponent: EntrantId | None, rating: int | None) -> Pairing:
    own = entrant_in(event, player).players[0].id
    if opponent is None:
        if rating is None or not 0 <= rating <= MAX_RATING:
            raise UserError(_("Give the outsider's rating, up to %(most)d, or 0 for none.", most=MAX_RATING))
        return Pairing(player, None, (EventBoard((own, None)),), cup=True, outsider=(rating, side.other))
    if entrant_in(event, opponent).id == player:
        raise UserError(_("Choose two different players."))
    if rating is not None:
        raise UserError(_("A rating is only for an opponent from outside the ladder."))
    white, black = (player, opponent) if side is Side.HOME else (opponent, player)
    return Pairing(white, black, system_of(event.preset).seat(event, 1, white, black), cup=True)


def _require_open(event: Event, number: int) -> None:
    if number not in open_rounds(event):
        raise UserError(_("Cup games can only change for a round that is still to be paired."))


def _require_free(event: Event, number: int, entrant: EntrantId) -> None:
    values = {"name": event.by_id[entrant].name, "number": number}
    if event.by_id[entrant] not in event.present(number):
        raise UserError(_("%(name)s is absent in round %(number)d, or does not take part in it.", **values))
    if any(when == number and entrant in game.entrants for when, game in event.arranged):
        raise UserError(_("%(name)s already has a cup game in round %(number)d.", **values))


def hide(actor: Actor, event_id: int, entrant_id: EntrantId, *, hidden: bool) -> None:
    with changing_ladder(actor, event_id) as change:
        entrant = entrant_in(change.event, entrant_id)
        if hidden and entrant.withdrawn_from is None:
            raise UserError(_("Only a player who has withdrawn can be hidden."))
        if entrant.hidden != hidden:
            db.session.get_one(EntrantRow, entrant_id).hidden = hidden
            change.audit("hidden" if hidden else "shown", after={"name": entrant.name}, personal=True)


def settle(actor: Actor, event_id: int, number: int, marks: Mapping[EntrantId, AbsenceKind | None]) -> None:
    """None is for somebody who was marked absent and is here after all."""
    with changing_ladder(actor, event_id) as change:
        event = change.event
        old = round_of(event, number)
        if not is_tonight(event, number):
            raise UserError(_("Only the latest round can be paired again, once it is published."))
        open_to = markable(event, number)
        for entrant_id, kind in marks.items():
            if (entrant := entrant_in(event, entrant_id)) not in open_to:
                raise UserError(_("%(name)s has played, or does not take part in this round.", name=entrant.name))
            set_absence(change, entrant, number, kind)
        for other in forfeited_beside(old, [one for one, kind in marks.items() if kind]):
            if other not in marks and (other, number) not in event.absent:
                set_absence(change, event.by_id[other], number, AbsenceKind.UNANNOUNCED)
        returned = frozenset(one for one, kind in marks.items() if kind is None and (one, number) in event.absent)
        new = repaired(load_event(change.row), number, returned)
        if new.pairings != old.pairings:
            row = rounds.round_row(change, number)
            row.pairings, row.notes = new.pairings, new.notes
            change.audit("paired-again", *(rounds.logged(change, number, one.pairings) for one in (old, new)))
