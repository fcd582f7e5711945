"""Many series or matches at once, in a few queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload
from sqlalchemy.orm.interfaces import ORMOption

from interclub.core.database import db
from interclub.league.loading import load_matches
from interclub.league.matchday.queries.cards import card_or_lineups
from interclub.league.models.matches import MatchRow
from interclub.league.public_records import PublicMatch
from interclub.league.visibility import has_started
from interclub.rules.common.results import SIDES
from interclub.rules.league.match import Board, Match, MatchKind
from interclub.seasons.models import SeasonRow, SeriesRow
from interclub.site.public.queries.matches import matches_where

NOTHING = (0, 0)
SERIES_AT_ONCE = 30


@dataclass(frozen=True, slots=True)
class SeriesSheet:
    """What the page of a match shows of its card."""

    boards: tuple[Board, ...] = ()
    #: When each side signed this version. Who signed is not public.
    signed: tuple[datetime | None, ...] = (None, None)


def series_by_ids(ids: Sequence[int], *also: ORMOption) -> list[SeriesRow]:
    """In the order given."""
    found = {row.id: row for row in db.session.scalars(select(SeriesRow).where(SeriesRow.id.in_(ids)).options(*also))}
    return [found[one] for one in ids]


def in_batches(series: Sequence[SeriesRow]) -> Iterator[Sequence[SeriesRow]]:
    """So that a page about a large league never holds all its matches at once."""
    return (series[start : start + SERIES_AT_ONCE] for start in range(0, len(series), SERIES_AT_ONCE))


def series_with_teams(ids: Sequence[int]) -> list[SeriesRow]:
    return series_by_ids(ids, selectinload(SeriesRow.teams))


def sheets(
    season: SeasonRow, series: Sequence[SeriesRow], number: int = 0, match_id: int | None = None
) -> dict[int, SeriesSheet]:
    """By match, for those that have started. Round 0 stands for all."""
    conditions = [MatchRow.id == match_id] if match_id else _within(series, number)
    divisions = season.rulebook.divisions
    boards = {team.name: divisions[one.division].boards for one in series for team in one.teams}
    started = load_matches(season, has_started(), *conditions)
    return {match_id: _sheet(match, boards[match.teams[0]]) for match_id, match in started.items()}


def _sheet(match: Match, boards: int) -> SeriesSheet:
    signatures = (match.signature(side) if match.steps and match.has_complete_card else None for side in SIDES)
    return SeriesSheet(card_or_lineups(match, boards), tuple(step.at if step else None for step in signatures))


def _within(series: Sequence[SeriesRow], number: int = 0) -> list[ColumnElement[bool]]:
    conditions = [MatchRow.series_id.in_([one.id for one in series]), MatchRow.kind == MatchKind.LEAGUE]
    return [*conditions, MatchRow.round == number] if number else conditions


def by_round(series: Sequence[SeriesRow], number: int = 0) -> dict[tuple[str, int], dict[tuple[int, int], PublicMatch]]:
    """The league matches by the code of the series and the round, then by pairing numbers. Round 0 stands for all."""
    numbers = {team.id: team.pairing_number for one in series for team in one.teams}
    rounds: dict[tuple[str, int], dict[tuple[int, int], PublicMatch]] = defaultdict(dict)
    for match in matches_where(*_within(series, number)):
        rounds[match.home.series, match.round][numbers[match.home.id], numbers[match.away.id]] = match
    return rounds


def is_void(match: PublicMatch) -> bool:
    """It counts for nobody, because a team is excluded."""
    return match.state.struck or match.state.is_bye


def is_played(match: PublicMatch) -> bool:
    return match.state.started if is_void(match) else match.state.is_final


def counted_points(match: PublicMatch | None) -> tuple[tuple[float, float], tuple[int, int]]:
    """The match points, and the board points in halves."""
    if match is None or match.outcome is None or is_void(match):
        return NOTHING, NOTHING
    return match.outcome.match_points or NOTHING, match.outcome.halves
