"""Working out what is at stake, for the series in which something has changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import groupby
from operator import itemgetter
from random import Random

from sqlalchemy import Text, bindparam, case, cast, select

from interclub.core.actor import SYSTEM
from interclub.core.database import db, rows_of, snapshot
from interclub.core.models import league
from interclub.core.write import writing
from interclub.league.forecasts.queries import table_stamp
from interclub.league.loading import load_season, with_play_offs
from interclub.league.models.lists import StrengthList, current_lists
from interclub.league.models.matches import HAS_RESULT, CardRow, MatchRow
from interclub.league.models.review import RulingRow
from interclub.league.models.tasks import Job, StakesRow
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.rules.common.digest import digest
from interclub.rules.league.competition import CompetitionKind
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Season, Series
from interclub.rules.league.stakes.forecast import forecast
from interclub.rules.league.stakes.positions import positions
from interclub.rules.league.stakes.simulation import RUNS, Strength, strengths, team_ratings
from interclub.rules.league.stakes.situation import RemainingMatch, SeriesSituation, can_forecast, situation
from interclub.rules.league.tables import Standing
from interclub.seasons.models import SeasonRow, SeriesRow, Stage, TeamRow

_COUNTS = (MatchRow.kind == MatchKind.LEAGUE, ~MatchRow.bye)
_PLAYED = (MatchRow.series_id == bindparam("series"), *_COUNTS)
_CARDS = select(CardRow.match_id, CardRow.boards).join(MatchRow).where(*_PLAYED).order_by(CardRow.revision)
_MATCHES = select(MatchRow.id, MatchRow.home_id, MatchRow.away_id, MatchRow.outcome).where(*_PLAYED)
_MATCHES = _MATCHES.order_by(MatchRow.round, MatchRow.id)
_MATCHES_TEXT = (
    select(MatchRow.series_id, MatchRow.home_id, MatchRow.away_id, case((HAS_RESULT, cast(MatchRow.outcome, Text))))
    .add_columns(cast(CardRow.boards, Text))
    .outerjoin(CardRow, (CardRow.match_id == MatchRow.id) & HAS_RESULT)
    .where(MatchRow.series_id.in_(select(SeriesRow.id).where(SeriesRow.season_id == bindparam("season"))), *_COUNTS)
    .order_by(MatchRow.series_id, MatchRow.round, MatchRow.id, CardRow.revision)
)
_LISTS_TEXT = select(StrengthList.club_id, cast(StrengthList.entries, Text)).order_by(StrengthList.revision)
_LISTS_TEXT = _LISTS_TEXT.where(StrengthList.season_id == bindparam("season"))
_TEAMS = select(TeamRow.series_id, TeamRow.id, TeamRow.name, TeamRow.club_id).order_by(TeamRow.id)
_TEAMS = _TEAMS.where(TeamRow.season_id == bindparam("season"))
#: These may part teams in an earlier round of the chart, and leave today's table as it is.
_TIE_BREAKS = (
    select(RulingRow.team_id, RulingRow.number)
    .where(RulingRow.season_id == bindparam("season"))
    .where(RulingRow.kind.in_((RulingKind.LOT, RulingKind.HUTTON, RulingKind.REVERSE)))
    .order_by(RulingRow.number)
)


@dataclass(frozen=True)
class _Inputs:
    table_stamp: str
    series: Series
    standings: tuple[Standing, ...]
    outcomes: list[Outcome]
    #: None for an archived season, or for rules that the proofs do not know: those have a chart only.
    model: tuple[SeriesSituation, dict[TeamName, Strength]] | None


def forecasts(changed: Collection[SeasonRow], now: datetime) -> Iterator[DueTask]:
    """For the seasons in which anything may have changed, and those with a series that was never worked out."""
    missing = select(SeriesRow.season_id).outerjoin(StakesRow).where(StakesRow.series_id.is_(None))
    new = db.session.scalars(select(SeasonRow).where(SeasonRow.stage == Stage.RUNNING, SeasonRow.id.in_(missing)))
    for season in {*changed, *new}:
        yield DueTask(Job.STAKES, f"stakes:{season.id}", season.name, now, partial(refresh, season, now))


def refresh(row: SeasonRow, now: datetime, runs: int = RUNS) -> int:
    """Gives the number of series stored. One whose table changes meanwhile is left to the next tick."""
    with snapshot():
        sources = _source_stamps(row)
        stored = _input_stamps(sources)
        if not (changed := [one for one in row.series if stored.get(one.id) != sources[one.id]]):
            return 0
        season, due = _read(row, changed)
    results = {key: _work_out(season, key, one, sources[key], now, runs) for key, one in due.items()}
    with writing(SYSTEM, now) as write:
        latest = _input_stamps(due)
        untouched = (one for one in row.series if one.id in due and latest.get(one.id) == stored.get(one.id))
        fresh = [results[series.id] for series in untouched if table_stamp(series) == due[series.id].table_stamp]
        for result in fresh:
            db.session.merge(result)
        if fresh:
            claim(write, Job.STAKES, f"stakes:{league().revision}", now)
        return len(fresh)


def _source_stamps(row: SeasonRow) -> dict[int, str]:
    """By series, of all that its `StakesRow` is made from. Cards and lists count as stored text, so none is decoded."""
    read = partial(db.session.connection().execute, parameters={"season": row.id})
    lists, teams = {club_id: digest(text) for club_id, text in read(_LISTS_TEXT)}, defaultdict(list)
    ruled = defaultdict(list)
    for team_id, number in read(_TIE_BREAKS):
        ruled[team_id].append(number)
    for series_id, team_id, name, club_id in read(_TEAMS):
        teams[series_id].append((team_id, name, lists.get(club_id), *ruled[team_id]))
    played = {key: digest(list(map(tuple, rows))) for key, rows in groupby(read(_MATCHES_TEXT), itemgetter(0))}
    shared = digest((row.rulebook_text, row.overrides, row.archived, row.competition and row.competition.kind))
    return {
        one.id: digest((shared, one.record, table_stamp(one), teams[one.id], played.get(one.id))) for one in row.series
    }


def _input_stamps(series_ids: Collection[int]) -> dict[int, str]:
    query = select(StakesRow.series_id, StakesRow.input_stamp).where(StakesRow.series_id.in_(list(series_ids)))
    return dict(db.session.execute(query).all())


def _work_out(season: Season, series_id: int, inputs: _Inputs, source: str, now: datetime, runs: int) -> StakesRow:
    """The seed comes from the inputs, so the same facts give the same figures in any worker."""
    return StakesRow(
        series_id=series_id,
        table_stamp=inputs.table_stamp,
        input_stamp=source,
        computed_at=now,
        teams=forecast(*inputs.model, Random(digest(inputs.model)), runs) if inputs.model else (),
        positions=positions(season, inputs.series, inputs.standings, inputs.outcomes),
    )


def _read(row: SeasonRow, series: Sequence[SeriesRow]) -> tuple[Season, dict[int, _Inputs]]:
    """The season comes with its teams, the lists of these series' clubs, and of its matches only the play-offs."""
    loaded = load_season(row, clubs=())
    clubs = {team.club_id for one in series for team in loaded.season.teams_in(one.code)}
    lists = dict.fromkeys(clubs, ()) | current_lists(row.id, clubs)
    season = replace(with_play_offs(row, loaded.season), lists=lists)
    names = {team_id: name for name, team_id in loaded.team_ids.items()}
    return season, {one.id: _inputs(season, one, _fixtures(one, names)) for one in series}


def _inputs(season: Season, row: SeriesRow, fixtures: list[RemainingMatch]) -> _Inputs:
    series, model = season.series[row.code], None
    is_plain = row.season.competition is None or row.season.competition.kind is CompetitionKind.LEAGUE
    if is_plain and not row.season.archived and can_forecast(row.rules, row.standings):
        ratings = team_ratings(season, [standing.team for standing in row.standings], fixtures)
        model = (situation(season.rulebook, series, row.standings, fixtures), strengths(ratings, fixtures))
    return _Inputs(table_stamp(row), series, row.standings, [one.outcome for one in fixtures if one.outcome], model)


def _fixtures(series: SeriesRow, names: dict[int, TeamName]) -> list[RemainingMatch]:
    cards = dict(rows_of(_CARDS, series=series.id))
    return [
        RemainingMatch.of((names[home], names[away]), outcome, cards.get(match_id, ()))
        for match_id, home, away, outcome in rows_of(_MATCHES, series=series.id)
    ]
