"""A new Swiss event from FIDE's tournament report file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from hashlib import sha256
from typing import Any

from sqlalchemy import select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.cells import MAX_INTEGER
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.events.engines.editions import MAX_PLAYERS
from interclub.events.formats.trf import TrfPlayer
from interclub.events.formats.trf.swiss import SwissFile, read_swiss
from interclub.events.models import EventRow
from interclub.events.operations.creating import add_event
from interclub.events.queries.access import organises_for
from interclub.events.queries.dates import checked_dates
from interclub.events.queries.presets import changed, load_preset
from interclub.events.systems.base import system_of
from interclub.rules.common.results import Result, forfeited
from interclub.rules.common.time_control import TimeControl, read_time_control
from interclub.rules.events.event import Absence, AbsenceKind, Entrant, Event, EventBoard, EventPlayer, Pairing, Round
from interclub.rules.events.play import PlayRules
from interclub.rules.events.preset import Preset
from interclub.rules.events.swiss import sheet
from interclub.rules.events.swiss.history import BYES, virtual_points
from interclub.rules.events.swiss.sheet import Edition, SwissEntry

PRESET = "swiss"
_KINDS = {sheet.ZERO_BYE: AbsenceKind.NO_POINT} | {sign: kind for kind, sign in BYES.items()}
_PLAYED = {result.halves: result for result in Result if not result.is_forfeit}


def import_trf(
    actor: Actor,
    data: bytes,
    name: str,
    club_id: int | None,
    today: date,
    edition: Edition | None = None,
    problems: ValidationProblems | None = None,
) -> EventRow:
    """The same file a second time gives the event that is there."""
    event = event_from_trf(data, name, today, edition, problems)
    with writing(actor) as write:
        twins = db.session.scalars(select(EventRow).filter_by(club_id=club_id, seed=event.seed))
        twin = twins.first() if organises_for(actor, club_id) else None
        return twin or add_event(write, event, PRESET, club_id)


def event_from_trf(
    data: bytes, name: str, today: date, edition: Edition | None = None, problems: ValidationProblems | None = None
) -> Event:
    """Its players are guests, so it is not rated. `today` is its date if the file has none.

    `problems` gets the notes on what the event does not take over as it stands.
    """
    problems = ValidationProblems() if problems is None else problems
    swiss = read_swiss(data, name, MAX_PLAYERS, problems)
    control = _time_control(swiss.trf.time_control, name, problems)
    preset = _preset(swiss, edition).model_copy(update={"play": PlayRules(time_control=control)})
    planned = range(1, (preset.rounds or 0) + 1)
    entries = {swiss.places[one.number]: [swiss.entry(one, round_) for round_ in planned] for one in swiss.players}
    entrants = tuple(_entrant(swiss, player, entries[swiss.places[player.number]]) for player in swiss.players)
    event = Event(
        swiss.trf.name or name,
        preset,
        checked_dates(_dates(swiss, today), preset.rounds),
        sha256(data + preset.swiss.edition.encode()).hexdigest(),
        entrants,
        tuple(Round(number, _pairings(entries, number), True) for number in range(1, swiss.paired + 1)),
        place=swiss.trf.city,
        federation=swiss.trf.federation,
        arbiter=swiss.trf.arbiter,
        deputies=swiss.trf.deputies,
        house_rules="" if control else swiss.trf.time_control,
    )
    event = replace(_in_the_files_order(event), absences=tuple(_absences(event, entries)))
    for cause, line in (*_player_problems(swiss, entries), *_pairing_problems(swiss, event)):
        problems.add(ValidationProblem(name, cause, line))
    problems.raise_if_any()
    return event


def _time_control(text: str, name: str, problems: ValidationProblems) -> TimeControl | None:
    try:
        return read_time_control(text) if text else None
    except ValueError:
        cause = _("The time control cannot be read, so it is kept among the house rules. Set it in the event's notice.")
        problems.note(ValidationProblem(name, cause, value=text))
        return None


def _preset(swiss: SwissFile, edition: Edition | None) -> Preset:
    options, usual = swiss.options, load_preset(PRESET)
    changes: dict[str, Any] = {
        "rounds": options.rounds or max(swiss.trf.rounds, len(swiss.trf.round_dates)) or usual.rounds,
        "tie_breaks": options.tie_breaks or usual.tie_breaks,
        "seeding": "fide",
        "rated": False,
        "honours.titles": False,
        "swiss.edition": edition or options.edition or usual.swiss.edition,
        "swiss.accelerated": options.baku or any(options.virtual.values()),
        "swiss.first_colour": {sheet.WHITE: "white", sheet.BLACK: "black"}.get(swiss.first_colour, "lot"),
    }
    try:
        return changed(usual, changes)
    except UserError as error:
        raise UserError(_("Change or remove the file's tie-breaks (202 or 212). %(cause)s", cause=error)) from error


def _in_the_files_order(event: Event) -> Event:
    """Where the ratings give that order too, they go on seeding, so that a further entrant finds their place."""
    numbers = system_of(event.preset).numbers(replace(event, rounds=()))
    if all(numbers[one.id] == one.id for one in event.entrants):
        return event
    return replace(event, preset=changed(event.preset, {"swiss.order_of_entry": True}))


def _dates(swiss: SwissFile, today: date) -> list[date]:
    """A round with no date has that of the round before it."""
    given = swiss.trf.round_dates or (None,)
    dates = [given[0] or swiss.trf.start or next(filter(None, given), today)]
    for day in given[1:]:
        dates.append(day or dates[-1])
    return dates


def _entrant(swiss: SwissFile, line: TrfPlayer, entries: list[SwissEntry | None]) -> Entrant:
    place = swiss.places[line.number]
    last_name, _comma, first_name = (" ".join(part.split()) for part in line.name.partition(","))
    player = EventPlayer(
        place,
        last_name or first_name,
        first_name if last_name else "",
        fide_rating=line.rating,
        fide_id=line.fide_id,
        sex={"m": "M", "w": "F", "f": "F"}.get(line.sex.lower(), ""),
        nationality=line.federation.upper(),
        birth_year=line.birth_year,
        birth_date=_birth_date(line.born),
    )
    if not swiss.paired:
        return Entrant(place, (player,))
    active = [number for number, entry in enumerate(entries, 1) if entry not in (None, SwissEntry())]
    first, last = min([*active, swiss.paired + 1]), max(active, default=0)
    # Gone is whoever is marked absent to the very end, or whose line stops before the last round that was paired.
    gone = last < len(entries) and (
        all(entry == SwissEntry() for entry in entries[last:]) or (last < swiss.paired and not any(entries[last:]))
    )
    first = 1 if gone and not active else first
    return Entrant(place, (player,), number=place, first_round=first, withdrawn_from=last + 1 if gone else None)


def _birth_date(text: str) -> date | None:
    """Only with the year first, as the format has it: otherwise day and month cannot be told apart."""
    if parts := re.fullmatch(r"((?:19|20)[0-9]{2})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})", text):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    return None


def _pairings(entries: dict[int, list[SwissEntry | None]], number: int) -> tuple[Pairing, ...]:
    """In FIDE's order of tables: by the higher score, the sum of the scores, and the better start number."""
    scores = {one: sum(entry.halves for entry in own[: number - 1] if entry) for one, own in entries.items()}
    now = {one: own[number - 1] or SwissEntry() for one, own in entries.items()}
    games = [
        Pairing(one, entry.opponent, (EventBoard((one, entry.opponent), _result(entry, now[entry.opponent])),))
        for one, entry in now.items()
        if entry.colour == sheet.WHITE
    ]

    def table(game: Pairing) -> tuple[int, int, int]:
        (higher, first), (lower, _second) = sorted((-scores[one], one) for one in game.entrants)
        return higher, lower, first

    byes = (Pairing(one, None) for one, entry in now.items() if entry.sign == sheet.PAIRING_BYE)
    return (*sorted(games, key=table), *byes)


def _result(white: SwissEntry, black: SwissEntry) -> Result | None:
    if white.is_played:
        return _PLAYED[white.halves, black.halves]
    return forfeited(white.sign == sheet.FORFEIT_LOSS, black.sign == sheet.FORFEIT_LOSS)


def _absences(event: Event, entries: dict[int, list[SwissEntry | None]]) -> Iterator[Absence]:
    for entrant in event.entrants:
        for number, given in enumerate(entries[entrant.id], 1):
            entry = given or (SwissEntry() if number <= len(event.rounds) else None)
            is_paired = entry == SwissEntry(sign=sheet.PAIRING_BYE) and number <= len(event.rounds)
            if entry and entry.sign in _KINDS and not is_paired and event.takes_part(entrant, number):
                yield Absence(entrant.id, number, _KINDS[entry.sign])


def _player_problems(swiss: SwissFile, entries: dict[int, list[SwissEntry | None]]) -> Iterator[tuple[str, int | None]]:
    for player, own in zip(swiss.players, entries.values(), strict=True):
        if not player.name.strip(", "):
            yield _("has no name"), player.line
        if (player.fide_id or 0) > MAX_INTEGER:
            yield _("has a FIDE number that is too long"), player.line
        # Programs differ on whether a bye in a round to come counts already, and some leave the total out.
        totals = [sum(entry.halves for entry in own[:end] if entry) for end in range(swiss.paired, len(own) + 1)]
        if player.points and 2 * player.points not in totals:
            yield _("gives %(points)s points, which its results do not add up to", points=player.points), player.line


def _pairing_problems(swiss: SwissFile, event: Event) -> Iterator[tuple[str, None]]:
    """What the file asks of rounds to come, and the event could not keep to."""
    unpaired = range(swiss.paired + 1, (event.preset.rounds or 0) + 1)
    if any(number in rounds for _one, _other, rounds in swiss.options.apart for number in unpaired):
        yield _("keeps players apart (260 or XXP), which an event cannot do; remove those lines"), None
    virtual = virtual_points(event)
    for player in swiss.players:
        stated, own = (
            sheet.SwissCard(0, (), tuple(halves))
            for halves in (swiss.virtual(player), virtual.get(swiss.places[player.number], ()))
        )
        if any(stated.virtual_in(number) != own.virtual_in(number) for number in unpaired):
            yield _("is accelerated (250 or XXA) otherwise than by the Baku method; remove those lines"), None
            return
