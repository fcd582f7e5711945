"""The lineup assistant's page. Its proposal is posted to the lineup page, which checks and saves it."""

from datetime import date

from flask import Blueprint, Flask, render_template, request
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.web.access import current_actor, for_captains
from interclub.core.web.forms import attempt
from interclub.league.assistant.forms import BENCH, instructions, lines
from interclub.league.assistant.labels import refusal_sentence
from interclub.league.assistant.queries import assistant_for
from interclub.league.matchday.forms import LineupForm
from interclub.league.matchday.queries.lineups import club_day
from interclub.rules.league.assistant.proposal import Proposal
from interclub.seasons.models import season_named

blueprint = Blueprint("assistant", __name__)


@blueprint.get("/seasons/<season>/clubs/<club:club_id>/lineups/<date:day>/assistant")
@for_captains
def proposal(season: str, club_id: int, day: date) -> ResponseReturnValue:
    screen = club_day(current_actor(), season_named(season), club_id, day, clock.now())
    assistant = assistant_for(screen)
    result = attempt(lambda: assistant.propose(instructions(screen, request.args)))
    proposed = result.value if result else Proposal()
    reasons = [refusal_sentence(one, screen.season) for one in proposed.refusals] if result else [result.message]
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
    return page, result.status


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
