"""Entering and correcting results, and who played. Several people may do so in one round at once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.errors import ConflictError
from interclub.events.labels import in_words
from interclub.events.models import CellPart
from interclub.events.operations import rounds
from interclub.events.operations.access import EventWrite, changing
from interclub.events.queries.applicants import Barred
from interclub.events.queries.rounds import (
    OUTDATED,
    Cell,
    names_players,
    pairing_cells,
    result_cells,
    review_round,
    round_of,
)
from interclub.events.systems.base import system_of
from interclub.rules.common.results import CARD_RESULTS, SIDES, Result
from interclub.rules.events.event import EntrantId, Event, EventBoard, EventNote, Pairing, Round

PLAYERS = (CellPart.HOME, CellPart.AWAY)


@dataclass(frozen=True)
class Edit:
    """Values are a `Result.value` or a player's id, or empty."""

    cell: Cell
    seen: str
    typed: str


@dataclass
class Saved:
    changed: int = 0
    #: Why each of these was not stored. Everything else was.
    refused: dict[Cell, str] = field(default_factory=dict)
    #: The draft that was paired on a result that is now corrected.
    outdated: int | None = None


def enter(actor: Actor, event_id: int, number: int, edits: Iterable[Edit]) -> Saved:
    """Stores each value that its user changed, unless somebody else has changed it too. No pairing changes."""
    saved = Saved()
    with changing(actor, event_id) as change:
        event = change.event
        old = round_of(event, number)
        if not old.published:
            raise ConflictError(_("Publish round %(number)s before entering its results.", number=number))
        stored = result_cells(event, old)
        wanted: dict[tuple[EntrantId, ...], dict[Cell, str]] = defaultdict(dict)
        for edit in edits:
            if edit.typed in (edit.seen, stored.get(edit.cell)):
                continue
            if reason := _refusal(event, number, edit, stored.get(edit.cell)):
                saved.refused[edit.cell] = reason
            else:
                wanted[edit.cell.entrants][edit.cell] = edit.typed
        barred = Barred(event, number)
        pairings = tuple(
            _filled(event, one, _playable(event, one, wanted[one.entrants], barred, saved), saved)
            if one.entrants in wanted
            else one
            for one in old.pairings
        )
        if pairings != old.pairings:
            store(change, replace(old, pairings=pairings), stored, saved)
    return saved


def _refusal(event: Event, number: int, edit: Edit, stored: str | None) -> str | None:
    part, entrants, _board = edit.cell
    if stored is None:
        return _("This pairing was changed meanwhile.")
    if stored != edit.seen:
        theirs = in_words(event, part, stored)
        return _("Somebody else saved “%(value)s” here. Save again to replace it with yours.", value=theirs)
    if part is not CellPart.RESULT:
        team = event.by_id[entrants[PLAYERS.index(part)]]
        if edit.typed not in ("", *(str(player.id) for player in team.players)):
            return _("That player is not in %(team)s.", team=team.name)
    elif edit.typed not in ("", *(result.value for result in CARD_RESULTS)):
        return _("That is not a result.")
    elif not edit.typed and _rests_on(event, number):
        return _("A later round rests on this result. You can correct it, but not remove it.")
    return None


def _rests_on(event: Event, number: int) -> bool:
    return number < len(event.rounds) and not system_of(event.preset).pairs_ahead


def _playable(event: Event, pairing: Pairing, wanted: dict[Cell, str], barred: Barred, saved: Saved) -> dict[Cell, str]:
    """Without the boards that a barred player would play or win. Losing by forfeit is all that they can do."""
    values = dict(pairing_cells(event, pairing)) | wanted
    for cell in wanted:
        result = values[cell._replace(part=CellPart.RESULT)]
        for side, part in zip(SIDES, PLAYERS, strict=True):
            if result and Result(result).absent[side]:
                continue
            if names_players(event):
                seated = values[cell._replace(part=part)] if result or cell.part is part else ""
                players = [event.players[int(seated)]] if seated and int(seated) in event.players else []
            else:
                players = list(event.by_id[pairing.entrants[side]].players) if result else []
            if reason := barred.reason(players):
                saved.refused[cell] = " ".join((reason, _("Their game is lost by forfeit.")))
    return {cell: value for cell, value in wanted.items() if cell not in saved.refused}


def _filled(event: Event, pairing: Pairing, wanted: dict[Cell, str], saved: Saved) -> Pairing:
    """A lineup with somebody on two boards is refused as a whole; its results are still taken."""
    values = dict(pairing_cells(event, pairing)) | wanted

    def column(part: CellPart) -> list[str]:
        return [value for cell, value in values.items() if cell.part is part]

    lineups = [[board.players[side] for board in pairing.boards] for side in SIDES]
    for side, part in enumerate(PLAYERS):
        if not (edited := [cell for cell in wanted if cell.part is part]):
            continue
        lineup = [int(value) if value else None for value in column(part)]
        if twice := next((one for one in lineup if one and lineup.count(one) > 1), None):
            reason = _("%(name)s cannot play on two boards.", name=event.players[twice].name)
            saved.refused |= dict.fromkeys(edited, reason)
        else:
            lineups[side] = lineup
    boards = zip(*lineups, column(CellPart.RESULT), strict=True)
    return replace(
        pairing, boards=tuple(EventBoard((a, b), Result(value) if value else None) for a, b, value in boards)
    )


def store(change: EventWrite, new: Round, before: dict[Cell, str], saved: Saved) -> None:
    event = change.event
    row = rounds.round_row(change, new.number)
    row.pairings = new.pairings
    after = result_cells(event, new)
    changed = [cell for cell in after if after[cell] != before[cell]]
    saved.changed = len(changed)
    if new.notes and any(cell.part in PLAYERS for cell in changed):
        row.notes = _notes_still_true(event, new)
    corrected = any(before[cell] for cell in changed if cell.part is CellPart.RESULT)
    logged = (
        {"event": change.row.id, "round": new.number, "cells": [[*cell, values[cell]] for cell in changed]}
        for values in (before, after)
    )
    change.audit("results-corrected" if corrected else "results-entered", *logged)
    last = event.rounds[-1]
    if corrected and not last.published and _rests_on(event, new.number):
        note = EventNote(OUTDATED, value=str(new.number))
        rounds.round_row(change, last.number).notes = tuple(dict.fromkeys((*last.notes, note)))
        saved.outdated = last.number


def _notes_still_true(event: Event, new: Round) -> tuple[EventNote, ...]:
    """The public note on a lineup's breach goes once that lineup is put right."""
    changed = replace(event, rounds=(*event.rounds[: new.number - 1], new))
    before, after = (review_round(one, new.number).warnings for one in (event, changed))
    return tuple(note for note in new.notes if note in after or note not in before)
