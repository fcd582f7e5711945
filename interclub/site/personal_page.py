"""The page behind a personal link, where a player answers the captain and reports absences from a ladder."""

from datetime import date

from flask import Blueprint, Flask, abort, redirect, render_template, url_for
from limits import parse
from werkzeug import Response

from interclub.core import clock, rate_limit
from interclub.core.web.access import anyone
from interclub.core.web.forms import sent_value
from interclub.events.operations import ladder_reports
from interclub.events.queries import ladder_places
from interclub.league.availability import operations, queries
from interclub.league.availability.forms import answer_from
from interclub.people.personal_links import Holder, holder_of, keep_private

blueprint = Blueprint("personal", __name__)
blueprint.after_request(keep_private)
#: Enough to answer a whole season several times over.
LIMIT = parse("100 per 15 minutes")


def _count_write(holder: Holder) -> None:
    """By link, because a whole club may share the address of its venue. Once over the limit, nothing is written."""
    _count("link", str(holder.club.id), holder.person.id)


def _count(*key: str) -> None:
    if not rate_limit.hit({LIMIT: "/".join(key)}):
        abort(429)


@blueprint.get("/p/<personal_token>")
@anyone
def own(personal_token: str) -> str:
    values = {"places": ladder_places.places_of(personal_token), "token": personal_token, "now": clock.now()}
    if ladder_places.ladder_link(personal_token):
        return render_template("personal/ladder.html", **values)
    holder = holder_of(personal_token)
    questions = queries.questions_for(holder, clock.now())
    return render_template("personal/own.html", holder=holder, questions=questions, **values)


@blueprint.post("/p/<personal_token>/ladder/<int:entrant_id>/<int:event_round>")
@anyone
def report_absence(personal_token: str, entrant_id: int, event_round: int) -> Response:
    if entrant := ladder_places.ladder_link(personal_token):
        _count("ladder-link", str(entrant.id))
    else:
        _count_write(holder_of(personal_token))
    ladder_reports.report(
        personal_token, entrant_id, event_round, absent=answer_from(sent_value("answer", str)) is False
    )
    anchor = f"r{entrant_id}-{event_round}"
    return redirect(url_for(".own", personal_token=personal_token, _anchor=anchor))


@blueprint.post("/p/<personal_token>/<date:day>")
@anyone
def answer(personal_token: str, day: date) -> Response:
    _count_write(holder_of(personal_token))
    operations.answer(personal_token, day, answer_from(sent_value("answer", str)))
    return redirect(url_for(".own", personal_token=personal_token, _anchor=f"d{day}"))


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
