"""Annulling the results of a member who had not paid their dues, and giving them back (art. 3.e)."""

from dataclasses import dataclass, field

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import NotFoundError, UserError
from interclub.events.models import PlayerRow, event_by_id, load_event
from interclub.events.operations import results
from interclub.events.operations.access import EventWrite
from interclub.events.operations.rounds import round_row
from interclub.events.queries.rounds import result_cells
from interclub.events.systems.base import system_of
from interclub.rules.common.results import Result
from interclub.rules.events.annulment import Annulments, boards_of, games_to_annul, rewritten
from interclub.seasons.zones import local_today
from interclub.standing.models import AnnulmentRow
from interclub.standing.queries.annulments import annulments_in, unpaid_entries


@dataclass(frozen=True)
class ChangedGame:
    round: int
    was: Result | None
    new: Result | None
    players: tuple[str, ...] = field(compare=False)


@dataclass(frozen=True)
class AnnulmentEffect:
    games: list[ChangedGame]
    #: Its standings, titles and prizes are then worked out again.
    finished: bool
    player: str = field(compare=False)
    event: str = field(compare=False)


def annul(actor: Actor, player_id: int, *, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the `AnnulmentEffect` that was shown."""
    with writing(actor) as write:
        change, player = _open(write, player_id)
        if not player.person_id or all(one.player_id != player_id for one in unpaid_entries(local_today())):
            raise UserError(_("This player has no result from a day on which they were not affiliated."))
        before = annulments_in(change.row.id)
        games = games_to_annul(change.event, player_id, before)
        ids = {"player_id": player_id, "event_id": change.row.id, "person_id": player.person_id}
        db.session.merge(AnnulmentRow(at=write.now, games=games, **ids))
        _apply(change, player, before, {**before, player_id: games}, seen)
        change.audit("results-annulled", after={"name": change.event.players[player_id].name}, personal=True)


def restore(actor: Actor, player_id: int, *, seen: str | None = None) -> None:
    with writing(actor) as write:
        change, player = _open(write, player_id)
        before = annulments_in(change.row.id)
        if player_id not in before:
            raise UserError(_("No result of this player is annulled."))
        db.session.delete(db.session.get_one(AnnulmentRow, player_id))
        _apply(change, player, before, {one: games for one, games in before.items() if one != player_id}, seen)
        change.audit("results-restored", after={"name": change.event.players[player_id].name}, personal=True)


def _open(write: Write, player_id: int) -> tuple[EventWrite, PlayerRow]:
    """A finished event too."""
    write.actor.require(Role.RTN)
    player = db.session.get(PlayerRow, player_id)
    if player is None:
        raise NotFoundError(_("There is no such player."))
    row = event_by_id(player.event_id)
    return EventWrite(write, row, load_event(row)), player


def _apply(change: EventWrite, player: PlayerRow, before: Annulments, after: Annulments, seen: str | None) -> None:
    event, row = change.event, change.row
    for new in rewritten(event, before, after):
        old = event.rounds[new.number - 1]
        if new.pairings != old.pairings:
            results.store(change, new, result_cells(event, old), results.Saved())
        round_row(change, new.number).notes = new.notes
    changed = load_event(row)
    games = [
        ChangedGame(place[0], was.result, new.result, tuple(event.players[one].name for one in was.players if one))
        for (place, was), (_place, new) in zip(boards_of(event), boards_of(changed), strict=True)
        if was != new
    ]
    require_confirmed(seen, AnnulmentEffect(games, bool(row.finished_at), event.players[player.id].name, row.name))
    if row.finished_at:
        row.outcome = system_of(event.preset).final_outcome(changed)
