"""The form for the person in charge and the clocks, the list of games that are owed, and what pages show of both."""

from flask import Blueprint, Flask, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _, lazy_gettext
from interclub.core.users import CLUB_ROLES, Role
from interclub.core.web.access import current_actor, for_rtn, roles
from interclub.core.web.history import register
from interclub.errors import NotFoundError
from interclub.league.hall import operations
from interclub.league.hall.forms import ConditionsForm
from interclub.league.hall.labels import describe_presence, in_charge_text
from interclub.league.hall.queries.conditions import conditions, own_conditions
from interclub.league.hall.queries.games import owed_for, owed_games
from interclub.league.labels.hall import clock_rule, impaired_rule
from interclub.seasons.models import season_named

blueprint = Blueprint("hall", __name__)

register("in-charge-noted", lazy_gettext("Person in charge noted"), describe_presence)
register("clocks-noted", lazy_gettext("Analogue clocks noted"))


@blueprint.route("/matches/<int:match_id>/conditions", methods=["GET", "POST"])
@roles(*CLUB_ROLES, Role.RTN, Role.ARBITER)
def note(match_id: int) -> ResponseReturnValue:
    actor = current_actor()
    form = ConditionsForm.of(own_conditions(actor, match_id))
    saved = form.saved_by(
        lambda: operations.note(actor, match_id, form.presence, form.boards, form.opened.data or ""), _("Saved.")
    )
    if saved:
        return redirect(url_for("public.match", match_id=match_id, _anchor="conditions"))
    page = render_template("hall/note.html", form=form, noted=own_conditions(actor, match_id))
    return page, saved.status if saved.error else 400 if form.errors else 200


@blueprint.get("/desk/calendar/<season>/games")
@for_rtn
def games(season: str) -> str:
    row = season_named(season)
    if row.rulebook.games is None:
        raise NotFoundError(_("There is no page at this address."))
    return render_template("hall/games.html", season=row, owed=owed_games(row, clock.now()))


def install(app: Flask) -> None:
    app.jinja_env.filters.update(clock_rule=clock_rule, impaired_rule=impaired_rule, in_charge_text=in_charge_text)
    app.jinja_env.globals.update(conditions_of=conditions, owed_games=owed_games, games_owed_for=owed_for)
    app.register_blueprint(blueprint)
