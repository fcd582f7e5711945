"""Other times and places for matches, and the games as PGN."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Flask, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import lazy_gettext
from interclub.core.web.forms import Form
from interclub.core.web.history import labelled, register
from interclub.core.web.pages import import_pages
from interclub.league.fixtures.cautions import cautions
from interclub.league.rescheduling import labels
from interclub.league.rescheduling.labels import kind_name, state_name
from interclub.league.rescheduling.queries import may_answer, movers, standing
from interclub.league.rescheduling.views import extras
from interclub.rules.league.arrangement import ChangeKind, ChangeState, request_deadline

blueprint = Blueprint("rescheduling", __name__)


def to_changes(match_id: int) -> ResponseReturnValue:
    return redirect(url_for("rescheduling.match", match_id=match_id))


def form_page(template: str, form: Form, **context: Any) -> ResponseReturnValue:
    return render_template(f"rescheduling/{template}.html", form=form, **context), 400 if form.errors else 200


# How a change of the calendar reads in a history.


def _change(values: Mapping[str, Any]) -> dict[str, str]:
    kind = ChangeKind(values["kind"])
    return {kind_name(kind): state_name(ChangeState(values["state"]), kind)}


register("calendar-changed", lazy_gettext("Calendar"), _change)
register("games-uploaded", lazy_gettext("Games sent in"), labelled(games=lazy_gettext("Games")))


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        change_kind=labels.kind_name,
        change_state=labels.state_name,
        change_standing=lambda change: standing(change, clock.now()),
        players_on_duty=extras.players_on_duty,
        venue_for=extras.venue_name,
    )
    app.jinja_env.globals.update(
        may_answer=may_answer,
        date_cautions=cautions,
        movers=movers,
        calendar_of=extras.calendar_of,
        proposals_for=extras.proposals_for,
        request_deadline=request_deadline,
    )
    import_pages(__name__)
    app.register_blueprint(blueprint)
