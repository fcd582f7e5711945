"""The lineup assistant's page. Its proposal is posted to the lineup page, which checks and saves it."""

from datetime import date

from flask import Blueprint, Flask, render_template, request
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.errors import UserError
from interclub.rules.league.assistant.proposal import Proposal
from interclub.services.assistant import assistant_for
from interclub.services.lineups import club_day
from interclub.store.seasons import season_named
from interclub.web.access import current_actor, for_captains
from interclub.web.assistant.form import BENCH, instructions, lines
from interclub.web.assistant.wording import refusal_sentence
from interclub.web.captain.forms import LineupForm
from interclub.web.captain.lineups import ADDRESS
from interclub.web.guards import status_of

blueprint = Blueprint("assistant", __name__)


@blueprint.get(f"{ADDRESS}/assistant")
@for_captains
def proposal(season: str, club_id: int, day: date) -> ResponseReturnValue:
    screen = club_day(current_actor(), season_named(season), club_id, day, clock.now())
    assistant, status = assistant_for(screen), 200
    try:
        proposed = assistant.propose(instructions(screen, request.args))
        reasons = [refusal_sentence(refusal, screen.season) for refusal in proposed.refusals]
    except UserError as error:
        proposed, reasons, status = Proposal(), [str(error)], status_of(error)
    page = render_template(
        "assistant/proposal.html",
        screen=screen,
        squads=assistant.situation.squads,
        answers=assistant.answers,
        proposal=proposed,
        reasons=reasons,
        lines=lines(screen, assistant),
        seat_name=LineupForm.name,
        bench=BENCH,
    )
    return page, status


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
