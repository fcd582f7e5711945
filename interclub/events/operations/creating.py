"""Making an event from a preset, and storing one that was built as records, such as from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from secrets import token_hex
from typing import Any, TypeVar

from sqlalchemy import select

from interclub.core.actor import Actor
from interclub.core.database import Base, db
from interclub.core.language import _
from interclub.core.text import line, prose
from interclub.core.users import ClubRow
from interclub.core.write import Write, writing
from interclub.errors import ForbiddenError, UserError
from interclub.events.models import AbsenceRow, EntrantRow, EventArbiterRow, EventRow, PlayerRow, RoundRow
from interclub.events.queries.access import organises_for
from interclub.events.queries.dates import checked_dates
from interclub.events.queries.presets import changed, load_preset
from interclub.rules.common.ids import shown_club
from interclub.rules.events.event import EntrantId, Event, Pairing, PlayerId, Round

Row = TypeVar("Row", bound=Base)


def store_event(actor: Actor, event: Event, preset_name: str, club_id: int | None) -> EventRow:
    """Its entrants and players get new ids, in the same order."""
    with writing(actor) as write:
        return add_event(write, event, preset_name, club_id)


def add_event(write: Write, event: Event, preset_name: str, club_id: int | None) -> EventRow:
    if not organises_for(write.actor, club_id):
        raise ForbiddenError(_("Your account may not organise events for that club, or for the {organiser}."))
    if club_id is not None and club_id not in db.session.scalars(select(ClubRow.id)).all():
        raise UserError(_("There is no club %(club)s.", club=shown_club(club_id)))
    if not event.dates:
        raise UserError(_("Give the date of the first round at least."))
    row = _row(
        EventRow,
        event,
        name=checked_name(event.name),
        place=line(event.place),
        federation=line(event.federation),
        house_rules=prose(event.house_rules),
        club_id=club_id,
        preset_name=preset_name,
        first_day=event.dates[0],
        arranged=(),
    )
    _add([row])
    names = dict.fromkeys(filter(None, map(line, (event.arbiter, *event.deputies))))
    _add([EventArbiterRow(event_id=row.id, typed_name=one, is_chief=one == line(event.arbiter)) for one in names])
    ids = _add_entrants(row, event)
    row.arranged = tuple((number, ids.pairing(pairing)) for number, pairing in event.arranged)
    _add([_row(RoundRow, ids.round(one), event_id=row.id) for one in event.rounds])
    _add([_row(AbsenceRow, one, event_id=row.id, entrant=ids.entrants[one.entrant]) for one in event.absences])
    write.audit(row.subject, "event.created", after={"name": row.name}, personal=True)
    return row


def checked_name(text: str) -> str:
    if name := line(text):
        return name
    raise UserError(_("Give the event a name."))


@dataclass(frozen=True)
class _NewIds:
    entrants: Mapping[EntrantId, EntrantId]
    players: Mapping[PlayerId | None, PlayerId]

    def pairing(self, pairing: Pairing) -> Pairing:
        seats = ((self.players.get(one.players[0]), self.players.get(one.players[1])) for one in pairing.boards)
        return replace(
            pairing,
            first=self.entrants[pairing.first],
            second=None if pairing.second is None else self.entrants[pairing.second],
            boards=tuple(replace(one, players=players) for one, players in zip(pairing.boards, seats, strict=True)),
        )

    def round(self, one: Round) -> Round:
        notes = (replace(note, entrants=tuple(self.entrants[old] for old in note.entrants)) for note in one.notes)
        plan = one.plan and replace(one.plan, teams=tuple(self.entrants[old] for old in one.plan.teams))
        return replace(one, pairings=tuple(map(self.pairing, one.pairings)), notes=tuple(notes), plan=plan)


def _add_entrants(row: EventRow, event: Event) -> _NewIds:
    entrants = {one.id: _row(EntrantRow, one, event_id=row.id) for one in event.entrants}
    _add(list(entrants.values()))
    squads = [*((entrants[one.id].id, one.players) for one in event.entrants), (None, event.pool)]
    players = {
        player.id: _row(PlayerRow, player, event_id=row.id, entrant_id=entrant_id, position=position)
        for entrant_id, squad in squads
        for position, player in enumerate(squad)
    }
    _add(list(players.values()))
    for one in event.entrants:
        orders = ((last, tuple(players[old].id for old in order)) for last, order in one.earlier_orders)
        entrants[one.id].earlier_orders = tuple(orders)
    return _NewIds({old: new.id for old, new in entrants.items()}, {old: new.id for old, new in players.items()})


def _row(model: type[Row], record: Any, **given: Any) -> Row:
    names = (field.name for field in fields(record) if field.name != "id" and field.name in model.__table__.columns)
    return model(**{name: getattr(record, name) for name in names} | given)


def _add(rows: list[Row]) -> None:
    db.session.add_all(rows)
    db.session.flush()


def create_event(
    actor: Actor,
    preset_name: str,
    name: str,
    dates: Sequence[date],
    club_id: int | None = None,
    place: str = "",
    **overrides: Any,
) -> EventRow:
    """Asking twice for the same event gives the one that is there."""
    preset = changed(load_preset(preset_name), overrides)
    event = Event(checked_name(name), preset, checked_dates(dates, preset.rounds), token_hex(16), place=place)
    with writing(actor) as write:
        twins = db.session.scalars(select(EventRow).filter_by(club_id=club_id, name=event.name, finished_at=None))
        for twin in twins.all() if organises_for(actor, club_id) else ():
            if (twin.preset, twin.dates) == (preset, event.dates):
                return twin
        return add_event(write, event, preset_name, club_id)
