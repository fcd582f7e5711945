"""A round's page: its draft, or the sheet on which its results are entered."""

import re
from typing import Any

from flask import flash, jsonify, request
from flask.typing import ResponseReturnValue

from interclub.errors import UserError
from interclub.language import _, figures, ngettext
from interclub.language.events import sentence
from interclub.rules.events.adjusting import is_played
from interclub.rules.events.event import Event, Round
from interclub.services.events import adjusting, results, rounds
from interclub.services.events.results import Cell, Edit, Part, Saved
from interclub.services.events.system import system_of
from interclub.store.events import EventRow
from interclub.web.access import current_actor
from interclub.web.forms import refusal
from interclub.web.guards import status_of
from interclub.web.organise.blueprint import blueprint, for_organisers, opened, page
from interclub.web.organise.rounds import ROUND, to_round

_FIELD = re.compile(r"(result|home|away)-([0-9]{1,10}(?:v[0-9]{1,10})?)-([0-9]{1,2})")


def field_name(part: str, entrants: tuple[int, ...], board: int) -> str:
    """The field `seen-<name>` holds the value that its user saw."""
    return f"{part}-{'v'.join(map(str, entrants))}-{board}"


def _edits() -> list[Edit]:
    found = filter(None, map(_FIELD.fullmatch, request.form))
    return [
        Edit(
            Cell(Part(name[1]), tuple(map(int, name[2].split("v"))), int(name[3])),
            request.form.get(f"seen-{name[0]}", ""),
            request.form[name[0]],
        )
        for name in found
    ]


def _by_name(values: dict[Cell, str]) -> dict[str, str]:
    return {field_name(*cell): value for cell, value in values.items()}


@blueprint.route(ROUND, methods=["GET", "POST"], endpoint="round")
@for_organisers
def sheet(event_id: int, event_round: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(*opened(event_id), event_round)
    edits = _edits()
    try:
        saved = results.enter(current_actor(), event_id, event_round, edits)
    except UserError as error:
        saved = Saved(refused=dict.fromkeys((edit.cell for edit in edits if edit.typed != edit.seen), refusal(error)))
    if saved.outdated:
        flash(_outdated(saved.outdated), "warn")
    if saved.refused:
        typed = {edit.cell: edit.typed for edit in edits if edit.cell in saved.refused}
        return _page(*opened(event_id), event_round, typed=_by_name(typed), refused=_by_name(saved.refused))
    flash(_("Everything is saved."), "good")
    return to_round(event_id, event_round)


@blueprint.post(f"{ROUND}/results")
@for_organisers
def save_results(event_id: int, event_round: int) -> ResponseReturnValue:
    """For the sheet's script. The answer holds the whole round, so that it shows what others have entered."""
    try:
        saved = results.enter(current_actor(), event_id, event_round, _edits())
    except UserError as error:
        return jsonify(message=str(error)), status_of(error)
    _row, event = opened(event_id)
    one = rounds.round_of(event, event_round)
    warnings = rounds.review(event, event_round).warnings if results.names_players(event) else ()
    return jsonify(
        values=_by_name(results.cells(event, one)),
        refused=_by_name(saved.refused),
        scores={field_name("score", pairing.entrants, 0): figures.score(pairing.halves) for pairing in one.pairings},
        warnings=[sentence(note, event) for note in warnings],
        outdated=saved.outdated and _outdated(saved.outdated),
        progress=_progress(one),
        pairable=_can_pair_after(event, one),
        mark=rounds.mark_of(one),
    )


def _outdated(number: int) -> str:
    return _("The draft of round %(number)s rests on the old result. Discard it and pair again.", number=number)


def _progress(one: Round) -> str:
    missing = sum(not board.result for pairing in one.pairings for board in pairing.boards)
    return ngettext("%(num)d result to go", "%(num)d results to go", missing) if missing else _("All results are in")


def _can_pair_after(event: Event, one: Round) -> bool:
    return one.number == len(event.rounds) and not rounds.obstacle(event)


def _page(row: EventRow, event: Event, number: int, **context: Any) -> str:
    review = rounds.review(event, number)
    one = review.round
    context |= {
        "round": one,
        "review": review,
        "mark": rounds.mark_of(one),
        "adjustable": not row.finished_at and adjusting.is_adjustable(event, one),
        "absent": [entrant for entrant in event.entrants if (entrant.id, number) in event.absent],
    }
    if not one.published:
        return page("draft", row, event, reasons=system_of(event.preset).reasons(event, number), **context)
    return page(
        "results",
        row,
        event,
        stored=_by_name(results.cells(event, one)),
        names_players=results.names_players(event),
        progress=_progress(one),
        pairable=not row.finished_at and _can_pair_after(event, one),
        field_name=field_name,
        is_played=is_played,
        **{"typed": {}, "refused": {}, **context},
    )
