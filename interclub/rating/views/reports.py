"""The rating reports, with their previews and downloads."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace

from flask import Blueprint, Flask, current_app, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_login import current_user
from wtforms import SelectChoice

from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import anyone, roles
from interclub.core.web.forms import submit
from interclub.core.web.paging import ListPage, page_of, paginate
from interclub.core.web.parts import needs
from interclub.core.web.responses import XLSX, attachment
from interclub.league.models.lists import current_lists, published_lists
from interclub.rating.formats.rating_reports import Heading
from interclub.rating.forms import ReportForm
from interclub.rating.queries.reports import RatingReport, ReportKind, player_list, rating_report, report_preview
from interclub.rules.common.ids import shown_club
from interclub.rules.league.reporting import Scope, round_dates
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import all_seasons, any_season_named, latest_season, season_named

#: A report's page has several lists.
PER_PAGE = 20

blueprint = Blueprint("reports", __name__)
for_officers = roles(Role.RATINGS, Role.RTN)


@blueprint.get("/reports")
@for_officers
def index() -> str:
    season = season_named(name) if (name := request.args.get("season")) else latest_season()
    dates = round_dates(series.dates for series in season.series) if season else ()
    return render_template(
        "rating/reports/index.html",
        season=season,
        seasons=[one for one in all_seasons() if one.is_rated or not one.parent_id],
        dates=dates,
    )


@blueprint.get("/reports/<season>/national/<int:report_round>")
@for_officers
@needs(Part.BELGIUM)
def national(season: str, report_round: int) -> ResponseReturnValue:
    return _preview_or_file(season, ReportKind.NATIONAL, report_round)


@blueprint.get("/reports/<season>/fide")
@blueprint.get("/reports/<season>/fide/<int:report_round>")
@for_officers
def fide(season: str, report_round: int | None = None) -> ResponseReturnValue:
    return _preview_or_file(season, ReportKind.FIDE, report_round)


@blueprint.get("/reports/<season>/games")
@for_officers
def games(season: str) -> ResponseReturnValue:
    return _preview_or_file(season, ReportKind.GAMES, None)


def _preview_or_file(season: str, kind: ReportKind, round_: int | None) -> ResponseReturnValue:
    report = report_preview(season, kind, round_)
    usual = asdict(report.usual_heading(current_app.config["SETTINGS"]))
    own = {"officer": current_user.name, "sender": current_user.email}
    usual |= {name: value for name, value in own.items() if not usual[name]} | session.get(_heading_key(), {})
    form = ReportForm(request.args if request.args.keys() - {"list", "page"} else None, data=usual)
    form.series.choices = [SelectChoice("", _("All")), *(SelectChoice(code, code) for code in report.season.series)]
    if form.validate():
        scope = Scope(round_, form.since.value, form.until.value, form.series.data or None)
        report = replace(report, scope=scope, by_player=form.by_player.data)
    if (file := submit(form, lambda: _download(report, form))) and file.value:
        return file.value
    here = {input_.name: request.args[input_.name] for input_ in form if input_.name in request.args}
    here |= request.view_args or {}
    return render_template("rating/reports/preview.html", report=report, form=form, paged=_paged, here=here)


def _paged(name: str, items: Sequence[object]) -> ListPage:
    """Each list shows its first page, but for the one that the address names."""
    return page_of(items, PER_PAGE, or_last=True) if request.args.get("list") == name else paginate(items, 1, PER_PAGE)


def _download(report: RatingReport, form: ReportForm) -> ResponseReturnValue | None:
    """The file, if it is asked for and the form lacks nothing."""
    heading = Heading(**form.texts(*(field.name for field in fields(Heading))))
    if "download" not in request.args:
        return None
    for name in (missing := report.missing(heading)):
        form[name].errors.append(_("The report needs this."))
    if missing:
        return None
    typed = {name: value for name, value in asdict(heading).items() if value and name != "event"}
    session[_heading_key()] = session.get(_heading_key(), {}) | typed
    whole = rating_report(report.season.name, report.kind, report.scope.round)
    report = replace(whole, scope=report.scope, by_player=report.by_player)
    return attachment(report.write(heading), "application/octet-stream", report.filename)


def _heading_key() -> str:
    """The browser's session keeps the heading of the officer's last report."""
    return f"report-heading:{current_user.id}"


@blueprint.get("/reports/<season>/players.xlsx")
@for_officers
@needs(Part.LISTS)
def filed_players(season: str) -> ResponseReturnValue:
    row = season_named(season)
    return attachment(player_list(row, current_lists(row.id)), XLSX, f"players-{row.name}-filed.xlsx")


@blueprint.get("/seasons/<season_name>/lists.xlsx")
@blueprint.get("/seasons/<season_name>/lists/<club:club_id>.xlsx")
@anyone
@needs(Part.LISTS)
def players(season_name: str, club_id: int | None = None) -> ResponseReturnValue:
    row = any_season_named(season_name)
    content = player_list(row, published_lists(row.id), club_id, public=True)
    return attachment(content, XLSX, f"players-{row.name}-{shown_club(club_id) or 'all'}.xlsx")


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
