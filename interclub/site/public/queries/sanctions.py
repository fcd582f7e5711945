"""Upheld findings, and the rulings in force that are announced."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, select

from interclub.core.database import db
from interclub.league.models.matches import MatchRow, in_common_round
from interclub.league.models.review import FindingRow, RulingRow, findings_query, findings_where, rulings_of
from interclub.league.rulings.queries.rulings import replaced_numbers, standing_numbers
from interclub.rules.league.finding import Status
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow

#: The rulings that change a score or a table without a finding.
ANNOUNCED = (RulingKind.RESULT, RulingKind.SCORE, RulingKind.EXCLUDE, RulingKind.WITHDRAW, RulingKind.LOT)
UPHELD = FindingRow.status == Status.UPHELD


def findings_to_page(season: SeasonRow, number: int | None) -> Select[Any]:
    """Selects those of the season, or of one round as each series counts its own."""
    query = _in_order(findings_query(FindingRow.season_id == season.id, UPHELD), FindingRow.round)
    return query if number is None else query.where(FindingRow.round == number)


def findings_of_match(match: MatchRow) -> Sequence[FindingRow]:
    return findings_where(FindingRow.match_id == match.id, UPHELD)


def findings_of_common_round(season: SeasonRow, number: int) -> Sequence[FindingRow]:
    matches = select(MatchRow.id).where(in_common_round(season, number))
    return db.session.scalars(_in_order(findings_query(FindingRow.match_id.in_(matches), UPHELD))).all()


def _in_order(query: Select[FindingRow], *first: Any) -> Select[FindingRow]:
    """As the tables come: by series, and then by team and board."""
    query = query.join(TeamRow, FindingRow.team).join(SeriesRow, TeamRow.series).order_by(None)
    place = (SeriesRow.division, SeriesRow.letter, TeamRow.name, FindingRow.board.nulls_last(), FindingRow.code)
    return query.order_by(*first, *place)


def announced(season: SeasonRow) -> list[RulingRow]:
    """Oldest first."""
    standing = standing_numbers(season) - replaced_numbers(season)
    return [row for row in reversed(rulings_of(season, RulingRow.kind.in_(ANNOUNCED))) if row.number in standing]


def announced_in_common_round(season: SeasonRow, number: int) -> list[RulingRow]:
    """By series and team."""
    rows = (row for row in announced(season) if _round_of(row) == number)
    return sorted(
        rows, key=lambda row: (row.team.series.division, row.team.series.letter, row.team.name) if row.team else ()
    )


def _round_of(row: RulingRow) -> int:
    return row.team.series.common_round(row.round) if row.team else row.round
