"""Downloads as CSV, xlsx or PDF, calendar feeds, and the table that a club shows on its own site."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import starmap
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from flask import Blueprint, get_template_attribute, render_template, request
from flask_babel import get_locale
from werkzeug import Response

from interclub.core.files.writing import Cell, write_workbook
from interclub.core.language import _, figures
from interclub.core.links import link
from interclub.core.web.access import anyone
from interclub.core.web.parts import needs
from interclub.core.web.pdf_responses import pdf_response
from interclub.core.web.responses import XLSX, attachment, csv_attachment
from interclub.errors import NotFoundError, UserError
from interclub.league.labels.findings import tie_notes
from interclub.league.labels.state import state_text
from interclub.league.labels.unofficial import marked
from interclub.league.models.lists import published_lists
from interclub.league.models.matches import MatchRow
from interclub.league.public_records import PublicMatch, PublicTeam
from interclub.rules.common.ids import club_number, shown_club
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, SeriesRow, any_season_named, club_names, season_named, series_named
from interclub.site.exports.ics import CalendarEntry, write_calendar
from interclub.site.exports.labels import fixture_rows, list_rows, round_name, table_rows
from interclub.site.public.queries import clubs, matches, teams
from interclub.site.public.queries.clubs import has_published_list
from interclub.site.public.queries.feeds import FeedSequence, feed_matches

blueprint = Blueprint("exports", __name__)
blueprint.add_app_template_global(has_published_list)

ANY_FILE, SPREADSHEET = "<any(csv, xlsx, pdf):file_type>", "<any(csv, xlsx):file_type>"
#: In pixels, as embed.css lays it out. A frame cannot take its height from its content without a script.
ROW_HEIGHT, SURROUND_HEIGHT = 36, 130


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
@needs(Part.LISTS)
def lists(season: str, file_type: str) -> Response:
    return _lists(any_season_named(season), None, f"strength-lists-{season}.{file_type}")


@blueprint.get("/seasons/<season>/lists.csv")
@anyone
@needs(Part.LISTS)
def lists_csv(season: str) -> Response:
    """The same address in xlsx is the federation's player list, `reports.players`."""
    return lists(season, "csv")


@blueprint.get(f"/seasons/<season>/clubs/<club:club_id>/list.{SPREADSHEET}")
@anyone
@needs(Part.LISTS)
def club_list(season: str, club_id: int, file_type: str) -> Response:
    return _lists(any_season_named(season), [club_id], f"strength-list-{season}-club-{shown_club(club_id)}.{file_type}")


@blueprint.get(f"/teams/<int:team_id>/fixtures.{ANY_FILE}")
@anyone
def fixtures(team_id: int, file_type: str) -> Response:
    team, own = teams.team(team_id), matches.of_team(team_id)
    season, filename = season_named(team.season), f"fixtures-{team.season}-{team.name}.{file_type}"
    if file_type != "pdf":
        return _spreadsheet(season, fixture_rows(own), filename)
    context = {"team": team, "series": series_named(season, team.series), "matches": own, "season": season}
    return pdf_response("exports/fixtures_paper.html", filename, **context)


def _tables(season: SeasonRow, all_series: Sequence[SeriesRow], filename: str) -> Response:
    if not filename.endswith(".pdf"):
        return _spreadsheet(season, table_rows(all_series), filename)
    context = {"season": season, "all_series": all_series, "tie_notes": tie_notes}
    return pdf_response("exports/tables_paper.html", filename, **context)


def _lists(season: SeasonRow, clubs: list[int] | None, filename: str) -> Response:
    published = published_lists(season.id, clubs)
    if not published:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=season.name))
    return _spreadsheet(season, list_rows(season, published), filename)


def _spreadsheet(season: SeasonRow, rows: Iterable[Sequence[Cell]], filename: str) -> Response:
    rows = marked(rows, unofficial=season.rehearsal)
    if filename.endswith(".xlsx"):
        return attachment(write_workbook({"Interclub": list(rows)}), XLSX, filename)
    return csv_attachment(rows, filename)


@blueprint.get("/calendars/teams/<int:team_id>.ics")
@anyone
def team_feed(team_id: int) -> Response:
    club_id = teams.team(team_id).club_id
    line = [one for one in teams.line_of(team_id) if one.club_id == club_id]
    return _feed(line[0].name, line)


@blueprint.get("/calendars/clubs/<club:club_id>.ics")
@anyone
def club_feed(club_id: int) -> Response:
    return _feed(clubs.current_name(club_id), teams.of_club(club_id))


@blueprint.app_template_global()
def shared_link(endpoint: str, **values: Any) -> str:
    """A full address that keeps the reader's language wherever it is pasted."""
    return link(endpoint, **{"lang": str(get_locale()), **values})


def _feed(name: str, own: Sequence[PublicTeam]) -> Response:
    appointments = starmap(_appointment, feed_matches(own))
    return Response(write_calendar(_("{league}: %(name)s", name=name), appointments), mimetype="text/calendar")


def _appointment(match: PublicMatch, row: MatchRow, edition: FeedSequence) -> CalendarEntry:
    address, state = link("public.match", match_id=match.id), match.state
    pairing = f"{match.home.name} – {match.away.name}"
    if state.called_off:
        # Some calendars show a cancelled event like any other.
        pairing = _("Not played: %(match)s", match=pairing)
    elif not state.is_dated:
        pairing = _("Postponed: %(match)s", match=pairing)
    if row.season.rehearsal:
        pairing = _("Unofficial: %(title)s", title=pairing)
    if row.season.competition:
        pairing = f"{row.season.title}: {pairing}"
    series = str(get_template_attribute("league.html", "series_name")(row.series).unescape())
    occasion = " · ".join(filter(None, (series, round_name(match), state_text(state))))
    return CalendarEntry(
        uid=_uid(row),
        sequence=edition.number,
        changed_at=edition.at,
        starts_at=match.starts_at if state.is_dated else row.original_start,
        lasts=timedelta(hours=row.season.rulebook.arbiters.match_hours),
        summary=f"{pairing} ({figures.score(state.full_score)})" if state.full_score else pairing,
        location=state.venue,
        description=f"{occasion}\n{address}",
        url=address,
        cancelled=state.called_off or not state.is_dated,
    )


def _uid(match: MatchRow) -> str:
    """Free of the site's address and of row ids, so it survives a move to another server."""
    lines = "/".join(f"{team.club_id}/{team.line}" for team in match.teams)
    return str(uuid5(NAMESPACE_URL, f"interclub:{match.season.name}/{match.round}/{lines}"))


@blueprint.get("/embed/seasons/<season>/series/<code>")
@anyone
def embedded(season: str, code: str) -> str:
    series, club_id = series_named(season_named(season), code), _chosen_club()
    marked = {team.name for team in series.teams if team.club_id == club_id}
    return render_template("exports/embedded.html", series=series, marked=marked)


@blueprint.get("/seasons/<season>/series/<code>/embed")
@anyone
def snippet(season: str, code: str) -> str:
    series = series_named(season_named(season), code)
    height = SURROUND_HEIGHT + ROW_HEIGHT * len(series.standings)
    context = {"series": series, "clubs": _clubs_in(series), "club_id": _chosen_club(), "height": height}
    return render_template("exports/snippet.html", **context)


def _chosen_club() -> int | None:
    club_id = request.args.get("club", type=club_number)
    if club_id is None and request.args.get("club"):
        raise UserError(_("Give the club by its number."))
    return club_id


def _clubs_in(series: SeriesRow) -> dict[int, str]:
    names = club_names(series.season)
    return {team.club_id: names[team.club_id] for team in series.teams}
