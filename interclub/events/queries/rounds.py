"""Finds an event's rounds, reviews their pairings, and says what may still be done with them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from interclub.core.language import _
from interclub.errors import NotFoundError, translatable
from interclub.events.models import CellPart
from interclub.events.systems.base import system_of
from interclub.rules.events.adjusting import is_played, paired_in
from interclub.rules.events.all_play_all import as_paired
from interclub.rules.events.event import AbsenceKind, Entrant, EntrantId, Event, EventNote, Pairing, Round

OUTDATED = translatable("A result of round %(value)s was corrected after this round was paired.")
WITHDRAWN = translatable("%(first)s is paired, but does not take part in this round.")


@dataclass(frozen=True)
class RoundReview:
    """What the organiser must see of a round before the public does."""

    round: Round
    warnings: tuple[EventNote, ...]
    unpaired: tuple[Entrant, ...]


def pairing_terms(one: Round) -> tuple[object, ...]:
    """What a page that changes a round's pairings has shown of it: not the results."""
    return one.published, [(pairing.entrants, pairing.outsider) for pairing in one.pairings]


def round_of(event: Event, number: int) -> Round:
    if not 1 <= number <= len(event.rounds):
        raise NotFoundError(_("Round %(number)s has not been paired, or it was undone.", number=number))
    return event.rounds[number - 1]


def review_round(event: Event, number: int) -> RoundReview:
    one, system = round_of(event, number), system_of(event.preset)
    paired = paired_in(one)
    warnings = system.warnings(replace(event, rounds=event.rounds[:number]), number)
    if not one.published:
        gone = (e for e in event.entrants if e.id in paired and not event.takes_part(e, number))
        warnings = [
            *warnings,
            *(EventNote(WITHDRAWN, (e.id,)) for e in gone),
            *(n for n in one.notes if n.text == OUTDATED),
        ]
    unpaired = tuple(entrant for entrant in system.expected(event, number) if entrant.id not in paired)
    return RoundReview(one, tuple(dict.fromkeys(warnings)), unpaired)


def pairing_obstacle(event: Event) -> str | None:
    """Why the next round cannot be paired now."""
    system, done = system_of(event.preset), len(event.rounds)
    if done and not event.rounds[-1].published:
        return _("Round %(number)s is still a draft. Publish or discard it first.", number=done)
    unfinished = next((one for one in event.rounds if not one.is_complete), None)
    if unfinished and not system.pairs_ahead:
        return _("Round %(number)s still lacks results.", number=unfinished.number)
    if len(event.entrants) < 2:
        return _("Draw the teams first.") if system.draws_teams else _("Pairing takes at least two entrants.")
    if done >= system.round_count(event):
        return _("Every round has been paired.")
    return None


def was_played(event: Event, one: Round) -> bool:
    """The forfeits that follow from a withdrawal are no play."""
    return one.published and any(is_played(p) and p != as_paired(event, one.number, p) for p in one.pairings)


def outdated_draft(event: Event) -> int | None:
    """The number of a draft that leaves out somebody who is present."""
    if not event.rounds or (draft := event.rounds[-1]).published:
        return None
    paired = {entrant for pairing in draft.pairings for entrant in pairing.entrants}
    return (
        draft.number
        if any(one.id not in paired for one in system_of(event.preset).expected(event, draft.number))
        else None
    )


def is_adjustable(event: Event, one: Round) -> bool:
    """Later rounds rest on a complete one, and on its bye."""
    return one.number == len(event.rounds) or not one.is_complete


def renumbered(old: Round, new: Round) -> list[tuple[Pairing, int, int]]:
    """The published games that got another table, each with the old number and the new."""
    tables = {one.entrants: table for table, one in enumerate(old.pairings, 1) if old.published and not one.is_bye}
    return [
        (one, tables[one.entrants], table)
        for table, one in enumerate(new.pairings, 1)
        if tables.get(one.entrants, table) != table
    ]


def no_show_kind(event: Event) -> AbsenceKind | None:
    offered = system_of(event.preset).absences
    return next((kind for kind in (AbsenceKind.UNANNOUNCED, AbsenceKind.NO_POINT) if kind in offered), None)


def leaves_no_shows_to_system(event: Event, one: Round) -> bool:
    """A ladder would score the opponent, left unpaired, as absent."""
    return one.published and system_of(event.preset).settles_no_shows


class Cell(NamedTuple):
    """One value of one board. It names the entrants, not the table, so it cannot land on a pairing made since."""

    part: CellPart
    entrants: tuple[EntrantId, ...]
    #: From 1.
    board: int


def result_cells(event: Event, one: Round) -> dict[Cell, str]:
    """All that can be entered in a round, as it stands."""
    return {cell: value for pairing in one.pairings for cell, value in pairing_cells(event, pairing)}


def names_players(event: Event) -> bool:
    return event.preset.teams and system_of(event.preset).seats_players


def pairing_cells(event: Event, pairing: Pairing) -> Iterator[tuple[Cell, str]]:
    parts = tuple(CellPart) if names_players(event) else (CellPart.RESULT,)
    for number, board in enumerate(pairing.boards, 1):
        values = (board.result and board.result.value, *board.players)
        for part, value in zip(parts, values, strict=False):
            yield Cell(part, pairing.entrants, number), str(value or "")
