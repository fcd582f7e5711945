"""The rulings of a season, and the page of one."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_rtn, roles
from interclub.core.web.forms import notify, seen
from interclub.core.web.paging import page_of
from interclub.errors import ForbiddenError
from interclub.league.models.review import FindingRow, RulingRow, findings_where
from interclub.league.rulings.forms import ExtensionForm, ReasonForm
from interclub.league.rulings.operations import measures, rulings
from interclub.league.rulings.queries.rulings import (
    idle_numbers,
    matches_of,
    reversal_of,
    ruling_numbered,
    rulings_query,
    standing_numbers,
    teams_concerned,
)
from interclub.league.rulings.views import blueprint, chosen_season, findings_context, unstarted
from interclub.rules.league.dispute import APPEALABLE
from interclub.rules.league.ruling import SANCTIONS
from interclub.seasons.models import SeasonRow, all_seasons, latest_season, season_named

ADDRESS = "/seasons/<season>/rulings/<int:number>"


def to_ruling(season: SeasonRow, number: int) -> Response:
    notify(_("The ruling is made, and the clubs concerned get a mail."))
    return redirect(url_for("desk.ruling", season=season.name, number=number))


@blueprint.route("/desk/rulings", methods=["GET", "POST"], endpoint="rulings")
@for_rtn
def index() -> ResponseReturnValue:
    if latest_season() is None:
        return unstarted(_("Rulings"))
    season = chosen_season()
    form = ExtensionForm(meta={"season": season})
    form.offer(season.rulebook, max(len(series.dates) for series in season.series))

    if made := form.saved_by(
        lambda: measures.extend_round(
            current_actor(), season, form.round.data, form.code.data, form.until.value, form.reason.data or "", seen()
        )
    ):
        return to_ruling(season, made.value)
    page = page_of(rulings_query(season))
    values = {
        "season": season,
        "seasons": all_seasons(),
        "standing": standing_numbers(season),
        "idle": idle_numbers(season),
    }
    return render_template("rulings/rulings.html", form=form, page=page, **values), 400 if form.errors else 200


@blueprint.get(ADDRESS)
@roles(Role.RTN, Role.TREASURER, Role.CLUB, Role.CAPTAIN)
def ruling(season: str, number: int) -> str:
    return _page(ruling_numbered(season_named(season), number), ReasonForm())


@blueprint.post(f"{ADDRESS}/reverse")
@for_rtn
def reverse(season: str, number: int) -> ResponseReturnValue:
    row, form = season_named(season), ReasonForm()
    if made := form.saved_by(lambda: rulings.reverse(current_actor(), row, number, form.reason.data or "", seen())):
        return to_ruling(row, made.value)
    return _page(ruling_numbered(row, number), form), 400


def _page(row: RulingRow, form: ReasonForm) -> str:
    actor, matches = current_actor(), matches_of(row)
    clubs = {team.club_id for team in teams_concerned(row, matches)}
    if not actor.has(Role.TREASURER) and not any(map(actor.acts_for, clubs)):
        raise ForbiddenError(_("This ruling concerns other clubs."))
    found = findings_where(FindingRow.season_id == row.season_id, FindingRow.ruling == row.number)
    return render_template(
        "rulings/ruling.html",
        ruling=row,
        form=form,
        match=matches[0] if row.team and matches else None,
        reversed_by=reversal_of(row.season, row.number),
        appealable=row.team and row.kind in APPEALABLE and any(map(actor.acts_for, clubs)),
        is_idle=row.number in idle_numbers(row.season),
        is_sanction=row.kind in SANCTIONS,
        **findings_context(row.season, found),
    )
