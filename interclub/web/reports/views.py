"""The Ratings page, each report's preview, and the downloads."""

from dataclasses import asdict, fields, replace

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue

from interclub.errors import UserError
from interclub.formats.rating_reports import Heading
from interclub.language import _
from interclub.rules.league.reporting import Scope, round_dates
from interclub.services.rating_reports import Kind, Report, player_list
from interclub.store.accounts import Role
from interclub.store.database import snapshot
from interclub.store.lists import published_lists
from interclub.store.loading import load_season
from interclub.store.people import current_lists
from interclub.store.seasons import all_seasons, any_season_named, latest_season, season_named
from interclub.web.access import anyone, roles
from interclub.web.files import XLSX, attachment
from interclub.web.reports.forms import ReportForm

blueprint = Blueprint("reports", __name__)
for_officers = roles(Role.RATINGS, Role.RTN)


@blueprint.get("/reports")
@for_officers
def index() -> str:
    season = season_named(name) if (name := request.args.get("season")) else latest_season()
    dates = round_dates(series.dates for series in season.series) if season else ()
    return render_template("reports/index.html", season=season, seasons=all_seasons(), dates=dates)


@blueprint.get("/reports/<season>/national/<int:report_round>")
@for_officers
def national(season: str, report_round: int) -> ResponseReturnValue:
    return _preview_or_file(season, Kind.NATIONAL, report_round)


@blueprint.get("/reports/<season>/fide")
@blueprint.get("/reports/<season>/fide/<int:report_round>")
@for_officers
def fide(season: str, report_round: int | None = None) -> ResponseReturnValue:
    return _preview_or_file(season, Kind.FIDE, report_round)


def _preview_or_file(season: str, kind: Kind, round_: int | None) -> ResponseReturnValue:
    with snapshot():
        report = Report(load_season(season_named(season)).season, kind, Scope(round_))
    usual = asdict(report.usual_heading(current_app.config["SETTINGS"]))
    form = ReportForm(request.args or None, data=usual)
    if form.validate():
        try:
            scope = Scope(round_, form.since.value, form.until.value)
            report = replace(report, scope=scope, by_player=form.by_player.data)
            heading = Heading(**form.texts(*(field.name for field in fields(Heading))))
            if "download" in request.args and _is_complete(form, report.missing(heading)):
                return attachment(report.write(heading), "application/octet-stream", report.filename)
        except UserError as error:
            form.form_errors.append(str(error))
    return render_template("reports/preview.html", report=report, form=form)


def _is_complete(form: ReportForm, missing: list[str]) -> bool:
    for name in missing:
        form[name].errors.append(_("The report needs this."))
    return not missing


@blueprint.get("/reports/<season>/players.xlsx")
@for_officers
def filed_players(season: str) -> ResponseReturnValue:
    row = season_named(season)
    return attachment(player_list(row, current_lists(row.id)), XLSX, f"players-{row.name}-filed.xlsx")


@blueprint.get("/seasons/<coming>/lists.xlsx")
@blueprint.get("/seasons/<coming>/lists/<int:club_id>.xlsx")
@anyone
def players(coming: str, club_id: int | None = None) -> ResponseReturnValue:
    row = any_season_named(coming)
    content = player_list(row, published_lists(row.id), club_id)
    return attachment(content, XLSX, f"players-{row.name}-{club_id or 'all'}.xlsx")
