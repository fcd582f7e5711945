"""The list of rounds, and pairing, publishing and undoing one."""

from typing import Any

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub.engines.errors import EngineError
from interclub.errors import UserError
from interclub.language import _
from interclub.services.events import rounds
from interclub.services.events.system import ChoiceError, DeadEndError
from interclub.web.access import current_actor
from interclub.web.forms import refusal
from interclub.web.organise.blueprint import blueprint, for_organisers, opened, page

ROUND = "/<int:event_id>/rounds/<int:event_round>"

blueprint.add_app_template_global(rounds.obstacle, "obstacle_to_pairing")
blueprint.add_app_template_global(rounds.was_played, "round_was_played")


def to_round(event_id: int, number: int, anchor: str | None = None) -> Response:
    return redirect(url_for(".round", event_id=event_id, event_round=number, _anchor=anchor))


@blueprint.get("/<int:event_id>/rounds", endpoint="rounds")
@for_organisers
def index(event_id: int, **context: Any) -> str:
    return page("rounds", *opened(event_id), by_hand=rounds.BY_HAND, **context)


@blueprint.post(f"{ROUND}/pair")
@for_organisers
def pair(event_id: int, event_round: int) -> ResponseReturnValue:
    try:
        number = rounds.pair(current_actor(), event_id, request.form.get("way", ""), number=event_round)
    except DeadEndError as error:
        return index(event_id, dead_end=str(error), ways=error.ways, is_choice=isinstance(error, ChoiceError))
    except EngineError as error:
        return index(event_id, dead_end=_(error.text), ways=())
    except UserError as error:
        flash(refusal(error), "bad")
        return redirect(url_for(".rounds", event_id=event_id))
    return to_round(event_id, number)


@blueprint.post(f"{ROUND}/publish")
@for_organisers
def publish(event_id: int, event_round: int) -> Response:
    seen, confirmed = request.form.get("seen", ""), "confirmed" in request.form
    try:
        rounds.publish(current_actor(), event_id, event_round, seen=seen, confirmed=confirmed)
        flash(_("Round %(number)s is published.", number=event_round), "good")
    except UserError as error:
        flash(refusal(error), "bad")
    return to_round(event_id, event_round)


@blueprint.post(f"{ROUND}/undo")
@for_organisers
def undo(event_id: int, event_round: int) -> Response:
    try:
        rounds.undo(current_actor(), event_id, event_round, seen=request.form.get("seen", ""))
    except UserError as error:
        flash(refusal(error), "bad")
        return to_round(event_id, event_round)
    flash(_("Round %(number)s is undone.", number=event_round), "good")
    return redirect(url_for(".rounds", event_id=event_id))
