"""The list of rounds, a round's draft or result sheet, and pairing, publishing and undoing one."""

import re
from typing import Any

from flask import jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, figures, ngettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import attempt, notify, seen, sent_names, sent_text, status_of, tried, was_sent
from interclub.errors import UserError
from interclub.events.engines.errors import EngineError
from interclub.events.labels import sentence
from interclub.events.models import CellPart, EventRow
from interclub.events.operations import results, rounds
from interclub.events.operations.results import Edit, Saved
from interclub.events.queries.rounds import (
    Cell,
    is_adjustable,
    names_players,
    pairing_obstacle,
    pairing_terms,
    result_cells,
    review_round,
    round_of,
    was_played,
)
from interclub.events.systems.base import ChoiceError, DeadEndError, system_of
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.rules.events.adjusting import is_played
from interclub.rules.events.event import Event, Round

ROUND = "/<int:event_id>/rounds/<int:event_round>"

blueprint.add_app_template_global(pairing_obstacle, "obstacle_to_pairing")
blueprint.add_app_template_global(was_played, "round_was_played")
_FIELD = re.compile(r"(result|home|away)-([0-9]{1,10}(?:v[0-9]{1,10})?)-([0-9]{1,2})")


def to_round(event_id: int, number: int, anchor: str | None = None) -> Response:
    return redirect(url_for(".round", event_id=event_id, event_round=number, _anchor=anchor))


@blueprint.get("/<int:event_id>/rounds", endpoint="rounds")
@for_organisers
def index(event_id: int, **context: Any) -> str:
    return page("rounds", *opened(event_id), by_hand=rounds.BY_HAND, **context)


@blueprint.post(f"{ROUND}/pair")
@for_organisers
def pair(event_id: int, event_round: int) -> ResponseReturnValue:
    if paired := attempt(lambda: rounds.pair(current_actor(), event_id, sent_text("way"), number=event_round)):
        return to_round(event_id, paired.value)
    if isinstance(error := paired.error, DeadEndError):
        return index(event_id, dead_end=paired.message, ways=error.ways, is_choice=isinstance(error, ChoiceError))
    if isinstance(error, EngineError):
        return index(event_id, dead_end=_(error.text), ways=())
    notify(paired.message, "error")
    return redirect(url_for(".rounds", event_id=event_id))


@blueprint.post(f"{ROUND}/publish")
@for_organisers
def publish(event_id: int, event_round: int) -> Response:
    done, confirmed = _("Round %(number)s is published.", number=event_round), was_sent("confirmed")
    tried(lambda: rounds.publish(current_actor(), event_id, event_round, seen=seen(), confirmed=confirmed), done)
    return to_round(event_id, event_round)


@blueprint.post(f"{ROUND}/undo")
@for_organisers
def undo(event_id: int, event_round: int) -> Response:
    done = _("Round %(number)s is undone.", number=event_round)
    if not tried(lambda: rounds.undo(current_actor(), event_id, event_round, seen=seen()), done):
        return to_round(event_id, event_round)
    return redirect(url_for(".rounds", event_id=event_id))


def field_name(part: str, entrants: tuple[int, ...], board: int) -> str:
    """The field `seen-<name>` holds the value that its user saw."""
    return f"{part}-{'v'.join(map(str, entrants))}-{board}"


def _edits() -> list[Edit]:
    found = filter(None, map(_FIELD.fullmatch, sent_names()))
    return [
        Edit(
            Cell(CellPart(name[1]), tuple(map(int, name[2].split("v"))), int(name[3])),
            sent_text(f"seen-{name[0]}"),
            sent_text(name[0]),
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
    result = attempt(lambda: results.enter(current_actor(), event_id, event_round, edits))
    changed = (edit.cell for edit in edits if edit.typed != edit.seen)
    saved = result.value if result else Saved(refused=dict.fromkeys(changed, result.message))
    if saved.outdated:
        notify(_outdated(saved.outdated), "warning")
    if saved.refused:
        typed = {edit.cell: edit.typed for edit in edits if edit.cell in saved.refused}
        return _page(*opened(event_id), event_round, typed=_by_name(typed), refused=_by_name(saved.refused))
    notify(_("Everything is saved."))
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
    one = round_of(event, event_round)
    warnings = review_round(event, event_round).warnings if names_players(event) else ()
    return jsonify(
        values=_by_name(result_cells(event, one)),
        refused=_by_name(saved.refused),
        scores={field_name("score", pairing.entrants, 0): figures.score(pairing.halves) for pairing in one.pairings},
        warnings=[sentence(note, event) for note in warnings],
        outdated=saved.outdated and _outdated(saved.outdated),
        progress=_progress(one),
        pairable=_can_pair_after(event, one),
        mark=fingerprint(pairing_terms(one)),
    )


def _outdated(number: int) -> str:
    return _("The draft of round %(number)s rests on the old result. Discard it and pair again.", number=number)


def _progress(one: Round) -> str:
    missing = sum(not board.result for pairing in one.pairings for board in pairing.boards)
    return ngettext("%(num)d result to go", "%(num)d results to go", missing) if missing else _("All results are in")


def _can_pair_after(event: Event, one: Round) -> bool:
    return one.number == len(event.rounds) and not pairing_obstacle(event)


def _page(row: EventRow, event: Event, number: int, **context: Any) -> str:
    review = review_round(event, number)
    one = review.round
    context |= {
        "round": one,
        "review": review,
        "mark": fingerprint(pairing_terms(one)),
        "adjustable": not row.finished_at and is_adjustable(event, one),
        "absent": [entrant for entrant in event.entrants if (entrant.id, number) in event.absent],
    }
    if not one.published:
        return page("draft", row, event, reasons=system_of(event.preset).reasons(event, number), **context)
    return page(
        "results",
        row,
        event,
        stored=_by_name(result_cells(event, one)),
        names_players=names_players(event),
        progress=_progress(one),
        pairable=not row.finished_at and _can_pair_after(event, one),
        field_name=field_name,
        is_played=is_played,
        **{"typed": {}, "refused": {}, **context},
    )
