"""Entering players and teams. Each entry is stored whole or not at all."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.models import EntrantRow, PlayerRow, load_event
from interclub.events.operations.access import EventWrite, changing
from interclub.events.queries import roster
from interclub.events.queries.applicants import (
    AdmissionCheck,
    Applicant,
    checked_name,
    has_named_teams,
    has_started,
    next_round,
)
from interclub.events.queries.entrants import entrant_in
from interclub.events.systems.base import system_of
from interclub.people.queries.search import plain
from interclub.rules.events.event import Entrant, EntrantId, Event, EventPlayer

MAX_CAUSES = 10


def enter_members(actor: Actor, event_id: int, numbers: Sequence[str], team_id: EntrantId | None = None) -> int:
    """Returns how many are new. Those who are there already are passed over, so that a double tap does no harm."""
    with changing(actor, event_id) as change:
        team = _team(change.event, team_id)
        there = {one.person_id for one in (team.players if team else change.event.players.values())}
        players = _members(change.event, [number for number in numbers if number not in there])
        admit(change, [Applicant(one, team.team_name if team else "") for one in players])
        return len(players)


def enter_guest(actor: Actor, event_id: int, guest: EventPlayer, team_id: EntrantId | None = None) -> None:
    with changing(actor, event_id) as change:
        team = _team(change.event, team_id)
        admit(change, [Applicant(as_guest(guest), team.team_name if team else "")])


def enter_team(actor: Actor, event_id: int, name: str, players: Sequence[str | EventPlayer] = ()) -> EntrantId:
    """`players` are member numbers and guests, in board order. More can be added later."""
    with changing(actor, event_id) as change:
        if not has_named_teams(change.event):
            raise UserError(_("Players enter this event one by one."))
        name = free_team_name(change.event, name)
        if cause := AdmissionCheck(change.event).why_no_place():
            raise UserError(cause)
        if players:
            people = [_members(change.event, [one])[0] if isinstance(one, str) else as_guest(one) for one in players]
            return admit(change, [Applicant(one, name) for one in people])[0]
        change.audit("entered", after={"team": name}, personal=True)
        return _add_entrant(change, name)


def add_team(change: EventWrite, name: str, players: Sequence[EventPlayer], linked_school: str = "") -> None:
    """With players as another event knew them, if any."""
    name = free_team_name(change.event, name)
    if cause := AdmissionCheck(change.event).why_no_place():
        raise UserError(cause)
    change.audit("entered", after={"team": name}, personal=True)
    db.session.get_one(EntrantRow, _add_entrant(change, name)).linked_school = linked_school
    admit(replace(change, event=load_event(change.row)), [Applicant(one, name) for one in players])


def free_team_name(event: Event, text: str, own: EntrantId | None = None) -> str:
    name = checked_name(text)
    if any(plain(one.team_name) == plain(name) and one.id != own for one in event.entrants):
        raise UserError(_("There is a team called %(name)s already.", name=name))
    return name


def as_guest(player: EventPlayer) -> EventPlayer:
    return replace(
        player,
        person_id=None,
        last_name=checked_name(player.last_name),
        first_name=checked_name(player.first_name, needed=False),
        club=checked_name(player.club, needed=False),
    )


def admit(change: EventWrite, applicants: Sequence[Applicant]) -> list[EntrantId]:
    """Returns the entrant of each applicant; none for those who enter the pool."""
    event, admission = change.event, AdmissionCheck(change.event)
    if causes := list(dict.fromkeys(filter(None, map(admission.refusal, applicants)))):
        raise UserError(" ".join(causes[:MAX_CAUSES]))
    teams = {plain(one.team_name): one.id for one in event.entrants}
    sizes = {one.id: len(one.players) for one in event.entrants}
    entered = []
    for applicant in applicants:
        entrant_id = _entrant_for(change, applicant, teams)
        team = None if entrant_id is None else event.by_id.get(entrant_id)
        is_late_reserve = team is not None and has_started(event, team)
        values = asdict(replace(applicant.player, plays_from=None if is_late_reserve else 1))
        del values["id"]
        position = 0
        if entrant_id is not None:
            # Past any number that the stored list may use, so that the newcomer stands at its end.
            position = sizes[entrant_id] = sizes.get(entrant_id, 0) + 1
            entered.append(entrant_id)
        db.session.add(PlayerRow(event_id=change.row.id, entrant_id=entrant_id, position=position, **values))
    if applicants:
        names = (f"{one.player.name} ({one.team})" if one.team else one.player.name for one in applicants)
        change.audit("entered", after={"players": ", ".join(names)}, personal=True)
    return entered


def _entrant_for(change: EventWrite, applicant: Applicant, teams: dict[str, EntrantId]) -> EntrantId | None:
    if system_of(change.event.preset).draws_teams:
        return None
    if not change.event.preset.teams:
        return _add_entrant(change)
    key = plain(applicant.team)
    if key not in teams:
        teams[key] = _add_entrant(change, applicant.team)
    return teams[key]


def _add_entrant(change: EventWrite, team_name: str = "") -> EntrantId:
    row = EntrantRow(event_id=change.row.id, team_name=team_name, first_round=next_round(change.event))
    db.session.add(row)
    db.session.flush()
    return row.id


def _team(event: Event, team_id: EntrantId | None) -> Entrant | None:
    return entrant_in(event, team_id) if team_id is not None and has_named_teams(event) else None


def _members(event: Event, numbers: Sequence[str]) -> list[EventPlayer]:
    found = roster.by_number(numbers, event.day(1))
    if unknown := [number for number in numbers if number not in found]:
        raise UserError(_("No member has the number %(number)s.", number=unknown[0][:20]))
    return [found[number] for number in dict.fromkeys(numbers)]
