"""The bulletin of a round: results, tables and sanctions."""

from collections.abc import Sequence
from dataclasses import dataclass

from werkzeug import Response

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.language.findings import players_in
from interclub.rules.league.finding import Status
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Standing, table
from interclub.services.rulings import standing_numbers
from interclub.store.loading import load_season
from interclub.store.matches import MatchRow, matches_where
from interclub.store.people import last_names
from interclub.store.review import FindingRow, RulingRow, findings_where, rulings_of
from interclub.store.schedule import published_tables
from interclub.store.seasons import SeasonRow, SeriesRow, season_named
from interclub.web.access import anyone
from interclub.web.paper.blueprint import blueprint
from interclub.web.paper.responses import pdf_response

#: The rulings that change a score or a table without a finding.
ANNOUNCED = (RulingKind.RESULT, RulingKind.SCORE, RulingKind.EXCLUDE, RulingKind.LOT)


@dataclass(frozen=True)
class Section:
    series: SeriesRow
    matches: Sequence[MatchRow]
    standings: Sequence[Standing]
    published: bool


@blueprint.get("/seasons/<season>/rounds/<int:round_number>/bulletin.pdf")
@anyone
def bulletin(season: str, round_number: int) -> Response:
    row = season_named(season)
    so_far = matches_where(MatchRow.season_id == row.id, MatchRow.round <= round_number)
    days = sorted({match.first_date for match in so_far if match.round == round_number})
    if not days:
        raise NotFoundError(_("Season %(season)s has no round %(number)s.", season=season, number=round_number))
    upheld = findings_where(
        FindingRow.season_id == row.id, FindingRow.round == round_number, FindingRow.status == Status.UPHELD
    )
    return pdf_response(
        "paper/bulletin.html",
        f"bulletin-{season}-round-{round_number}.pdf",
        season=row,
        number=round_number,
        days=days,
        sections=_sections(row, round_number, so_far),
        findings=upheld,
        names=last_names(row.id, players_in(finding.record for finding in upheld)),
        rulings=_rulings(row, round_number),
    )


def _sections(row: SeasonRow, number: int, so_far: Sequence[MatchRow]) -> list[Section]:
    season, published = load_season(row, ()).season, published_tables(row.id, number)
    sections = []
    for series in row.series:
        own = [match for match in so_far if match.series_id == series.id]
        standings = published.get(series.id) or _table(season, series, number, own)
        sections.append(Section(series, [m for m in own if m.round == number], standings, series.id in published))
    return sections


def _table(season: Season, series: SeriesRow, number: int, matches: Sequence[MatchRow]) -> list[Standing]:
    """A team that is excluded in a later round is still in this table."""
    out = {team.name: team.excluded_in for team in series.teams if team.excluded_in and team.excluded_in <= number}
    return table(season, season.series[series.code], [match.outcome for match in matches if match.outcome], out)


def _rulings(season: SeasonRow, number: int) -> list[RulingRow]:
    standing = standing_numbers(season)
    rows = (row for row in rulings_of(season) if row.round == number and row.kind in ANNOUNCED)
    return sorted((row for row in rows if row.number in standing), key=lambda row: row.number)
