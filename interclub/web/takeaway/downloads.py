"""Tables, strength lists and a team's fixtures as CSV, xlsx or PDF."""

from collections.abc import Sequence

from sqlalchemy import select
from werkzeug import Response

from interclub.errors import NotFoundError
from interclub.formats.xlsx_out import write_workbook
from interclub.language import _
from interclub.language.tables import tie_notes
from interclub.services.public import matches, teams
from interclub.store.database import db
from interclub.store.lists import is_published, published_lists
from interclub.store.people import StrengthList
from interclub.store.seasons import SeasonRow, SeriesRow, any_season_named, season_named, series_named
from interclub.web.access import anyone
from interclub.web.files import XLSX, attachment, csv_attachment
from interclub.web.paper.responses import pdf_response
from interclub.web.takeaway.blueprint import blueprint
from interclub.web.takeaway.matches import final_score, state_name
from interclub.web.takeaway.sheets import Rows, fixture_rows, list_rows, table_rows

ANY_FILE, SPREADSHEET = "<any(csv, xlsx, pdf):file_type>", "<any(csv, xlsx):file_type>"


@blueprint.get(f"/seasons/<season>/tables.{ANY_FILE}")
@anyone
def tables(season: str, file_type: str) -> Response:
    row = season_named(season)
    return _tables(row, row.series, f"tables-{season}.{file_type}")


@blueprint.get(f"/seasons/<season>/series/<code>/table.{ANY_FILE}")
@anyone
def table(season: str, code: str, file_type: str) -> Response:
    series = series_named(season_named(season), code)
    return _tables(series.season, [series], f"table-{season}-{series.code}.{file_type}")


@blueprint.get(f"/seasons/<season>/strength-lists.{SPREADSHEET}")
@anyone
def lists(season: str, file_type: str) -> Response:
    return _lists(any_season_named(season), None, f"strength-lists-{season}.{file_type}")


@blueprint.get("/seasons/<season>/lists.csv")
@anyone
def lists_csv(season: str) -> Response:
    """The same address in xlsx is the federation's player list, `reports.players`."""
    return lists(season, "csv")


@blueprint.get(f"/seasons/<season>/clubs/<int:club_id>/list.{SPREADSHEET}")
@anyone
def club_list(season: str, club_id: int, file_type: str) -> Response:
    return _lists(any_season_named(season), [club_id], f"strength-list-{season}-club-{club_id}.{file_type}")


@blueprint.get(f"/teams/<int:team_id>/fixtures.{ANY_FILE}")
@anyone
def fixtures(team_id: int, file_type: str) -> Response:
    team, own = teams.team(team_id).team, matches.of_team(team_id)
    season, filename = season_named(team.season), f"fixtures-{team.season}-{team.name}.{file_type}"
    if file_type != "pdf":
        return _spreadsheet(fixture_rows(season, own), filename)
    context = {"team": team, "series": series_named(season, team.series), "matches": own}
    context |= {"state_name": state_name, "final_score": final_score}
    return pdf_response("takeaway/fixtures_paper.html", filename, **context)


@blueprint.app_template_global()
def has_published_list(season: SeasonRow, club_id: int | None = None) -> bool:
    query = select(StrengthList.club_id).where(StrengthList.season_id == season.id, is_published())
    own = query if club_id is None else query.where(StrengthList.club_id == club_id)
    return db.session.scalar(own.limit(1)) is not None


def _tables(season: SeasonRow, all_series: Sequence[SeriesRow], filename: str) -> Response:
    if not filename.endswith(".pdf"):
        return _spreadsheet(table_rows(all_series), filename)
    context = {"season": season, "all_series": all_series, "tie_notes": tie_notes}
    return pdf_response("takeaway/tables_paper.html", filename, **context)


def _lists(season: SeasonRow, clubs: list[int] | None, filename: str) -> Response:
    published = published_lists(season.id, clubs)
    if not published:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=season.name))
    return _spreadsheet(list_rows(season, published), filename)


def _spreadsheet(rows: Rows, filename: str) -> Response:
    if filename.endswith(".xlsx"):
        return attachment(write_workbook({"Interclub": list(rows)}), XLSX, filename)
    return csv_attachment(rows, filename)
