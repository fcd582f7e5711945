"""Events, their rounds and their standings."""

from typing import Any

from marshmallow import Schema

from interclub.core.links import link
from interclub.events.labels import phrase, sentence
from interclub.events.queries import public
from interclub.rules.common.results import Result, Side
from interclub.rules.events.event import AbsenceKind, Event, Pairing
from interclub.rules.events.settings import SystemName
from interclub.rules.events.table import StandingsTable
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import choice, club_choice, club_field, day, flag, integer, many, number, text, word
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged

TOPIC = "Events"


class EventRef(Schema):
    id = integer()
    name = text()
    place = text()
    club_id = club_field("Null for an event of the federation.", null=True)
    system = word(SystemName)
    stage = word(public.EventStage)
    dates = many(day(), "Of each round. The last holds for any further round.")
    rounds_published = integer()
    url = text("Its page.")


class EventPlayer(Schema):
    id = integer("Within events; it is no member number.")
    last_name = text()
    first_name = text()
    club = text()
    national_rating = integer(null=True)
    fide_rating = integer(null=True)


class EventEntrant(Schema):
    id = integer()
    name = text()
    number = integer("The start number, from round 1 on.", null=True)
    first_round = integer()
    withdrawn_from = integer("The first round that they no longer play.", null=True)
    players = many(EventPlayer, "One, or a team's in board order.")


class EventDetail(EventRef):
    entrants = many(EventEntrant)


class EventBoard(Schema):
    players = many(integer(null=True), "The ids of the first entrant's player and of the second's.")
    result = word(Result, "Seen from the first entrant.", null=True)


class EventPairing(Schema):
    table = integer()
    first = integer("The entrant who has White, or is at home, unless an outsider does.")
    second = integer("Null for a bye, or against an outsider.", null=True)
    bye = flag()
    cup = flag("A cup game that counts in a ladder.")
    outsider_has_white = flag("Null unless the opponent is from outside the event.", null=True)
    group = text()
    boards = many(EventBoard)


class EventAbsence(Schema):
    entrant = integer()
    kind = word(AbsenceKind)


class EventRound(Schema):
    round = integer()
    date = day()
    complete = flag()
    pairings = many(EventPairing)
    absences = many(EventAbsence)
    notes = many(text())


class EventColumn(Schema):
    key = text()
    name = text()
    aside = flag("Shown for information; it breaks no tie.")


class EventLine(Schema):
    rank = integer("Shared by those whom nothing parts.")
    entrant = integer()
    name = text()
    figures = many(number(null=True), "One for each column.")


class EventTable(Schema):
    title = text("Null for the main table.", null=True)
    columns = many(EventColumn, "The score, then the tie-breaks in order.")
    lines = many(EventLine)
    notes = many(text())


class EventStandings(Schema):
    after = integer("The last round that counts.")
    final = flag()
    tables = many(EventTable)
    awards = many(text(), "Empty unless the standings are final.")


class EventQuery(PageQuery):
    club_id = club_choice("Only this club's.")


class AfterQuery(Schema):
    after = choice("After this round; by default, the latest.")


@resource("/events", TOPIC, page_schema("Events", "events", EventRef), EventQuery)
def events(page: int, per_page: int, club_id: int | None) -> Paged:
    """The events: running, coming, then finished."""
    return paged("events", public.events_query(club_id), page, per_page, lambda rows: map(_ref, public.listed(rows)))


@resource("/events/<int:event_id>", TOPIC, EventDetail)
def event(event_id: int) -> dict[str, Any]:
    """An event and its entrants."""
    row, event = public.published(event_id)
    entrants = [
        {"id": one.id, "name": one.name, "number": one.number if event.rounds else None, "players": one.players}
        | {"first_round": one.first_round, "withdrawn_from": one.withdrawn_from}
        for one in public.start_list(event)
    ]
    return _ref(public.ListedEvent(row, len(event.rounds))) | {"entrants": entrants}


@resource("/events/<int:event_id>/rounds/<int:event_round>", TOPIC, EventRound)
def event_round(event_id: int, event_round: int) -> dict[str, Any]:
    """A published round's pairings and results."""
    _row, event = public.published(event_id)
    one, absent = public.round_of(event, event_round), public.absentees(event, event_round)
    return {
        "round": one.number,
        "date": event.day(one.number),
        "complete": one.is_complete,
        "pairings": [_pairing(table, pairing) for table, pairing in enumerate(one.pairings, 1)],
        "absences": [{"entrant": who.id, "kind": event.absent[who.id, one.number]} for who in absent],
        "notes": [sentence(note, event) for note in one.notes],
    }


@resource("/events/<int:event_id>/standings", TOPIC, EventStandings, AfterQuery)
def event_standings(event_id: int, after: int | None) -> dict[str, Any]:
    """An event's standings with every tie-break, and those of its categories and groups."""
    row, event = public.published(event_id)
    after, outcome = public.standings(row, event, after)
    final = bool(row.finished_at) and after == len(event.rounds)
    return {
        "after": after,
        "final": final,
        "tables": [_table(table, event) for table in outcome.tables],
        "awards": [sentence(award, event) for award in outcome.awards if final],
    }


def _ref(one: public.ListedEvent) -> dict[str, Any]:
    row = one.row
    return {name: getattr(row, name) for name in ("id", "name", "place", "club_id", "dates")} | {
        "system": row.preset.system,
        "stage": one.stage,
        "rounds_published": one.rounds,
        "url": link("events.event", event_id=row.id),
    }


def _pairing(table: int, pairing: Pairing) -> dict[str, Any]:
    return {name: getattr(pairing, name) for name in ("first", "second", "cup", "group", "boards")} | {
        "table": table,
        "bye": pairing.is_bye,
        "outsider_has_white": pairing.outsider[1] is Side.HOME if pairing.outsider else None,
    }


def _table(table: StandingsTable, event: Event) -> dict[str, Any]:
    return {
        "title": sentence(table.title, event) if table.title else None,
        "columns": [{"key": one.key, "name": phrase(one.name), "aside": one.aside} for one in table.columns],
        "lines": [
            {"rank": line.rank, "entrant": line.entrant, "name": event.by_id[line.entrant].name, "figures": line.values}
            for line in table.lines
        ],
        "notes": [sentence(note, event) for note in table.notes],
    }
