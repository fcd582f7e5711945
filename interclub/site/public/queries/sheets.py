"""The league matches of many series. They are read as they are asked for, so only a few are held at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, groupby, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, Select, func, or_, select
from sqlalchemy.orm import aliased

from interclub.core.database import db, rows_of
from interclub.league.matchday.queries.cards import from_lineups
from interclub.league.models.matches import CardRow, LineupRow, MatchRow, NoticeRow, StepRow
from interclub.league.state import states_in, states_of
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.match import EMPTY_BOARD, SIGNING_STEPS, Board, MatchKind
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.state import MatchState
from interclub.seasons.models import SeriesRow, TeamRow

#: The match points, and the board points in halves.
Points = tuple[tuple[float, float], tuple[int, int]]
NOTHING, UNSIGNED = (0, 0), (None, None)
NO_POINTS = (NOTHING, NOTHING)
ROWS_AT_ONCE = 10


class Sheet(NamedTuple):
    round: int
    team_ids: tuple[int, int]
    starts_at: datetime
    state: MatchState
    outcome: Outcome | None
    #: What the page of the match shows of its card: nothing until it starts.
    boards: tuple[Board, ...] = ()
    #: When each side signed this version. Who signed is not public.
    signed: Sequence[datetime | None] = UNSIGNED

    @property
    def is_void(self) -> bool:
        """It counts for nobody, because a team is excluded."""
        return _is_void(self.state)

    @property
    def is_played(self) -> bool:
        return self.state.started if self.is_void else self.state.is_final

    @property
    def points(self) -> Points:
        return _points(None if self.is_void else self.outcome)


class Played(NamedTuple):
    round: int
    team_ids: tuple[int, int]
    points: Points


def _signed_at(side: Side) -> ScalarSelect[datetime]:
    """As `Match.signature`."""
    under_card = (StepRow.match_id == CardRow.match_id, StepRow.revision == CardRow.revision)
    steps = select(StepRow.at).where(*under_card, or_(*(StepRow.kind == kind for kind in SIGNING_STEPS[side])))
    return steps.order_by(StepRow.id).limit(1).correlate(CardRow).scalar_subquery()


def _lineup(side: Side) -> ScalarSelect[tuple[str | None, ...]]:
    """None under a club's card. One of the RTN's may be a wipe."""
    own = select(LineupRow.players).where(
        CardRow.by.is_(None), LineupRow.match_id == MatchRow.id, LineupRow.side == side
    )
    return own.order_by(LineupRow.revision.desc()).limit(1).correlate(MatchRow, CardRow).scalar_subquery()


_ANY_CARD = aliased(CardRow)
_LAST_REVISION = select(func.max(_ANY_CARD.revision)).where(_ANY_CARD.match_id == MatchRow.id).correlate(MatchRow)
_IS_CURRENT = (CardRow.match_id == MatchRow.id) & (CardRow.revision == _LAST_REVISION.scalar_subquery())
_MATCHES = select(
    *(MatchRow.series_id, MatchRow.round, MatchRow.home_id, MatchRow.away_id, MatchRow.starts_at, MatchRow.outcome),
    *(MatchRow.id, MatchRow.kind, MatchRow.first_date, MatchRow.venue, MatchRow.bye, MatchRow.planned_at),
).order_by(MatchRow.series_id, MatchRow.starts_at, MatchRow.id)
_WITH_CARDS = _MATCHES.add_columns(CardRow.boards, CardRow.by, *map(_signed_at, SIDES), *map(_lineup, SIDES))
_WITH_CARDS = _WITH_CARDS.outerjoin(CardRow, _IS_CURRENT)
_NOTICES = select(NoticeRow.match_id, NoticeRow.side, NoticeRow.board).join(MatchRow)
_RESULTS = select(
    MatchRow.series_id, MatchRow.id, MatchRow.round, MatchRow.home_id, MatchRow.away_id, MatchRow.outcome
).order_by(MatchRow.series_id, MatchRow.round)


def with_cards(series: Sequence[SeriesRow], number: int = 0) -> Iterator[tuple[SeriesRow, Iterator[Sheet]]]:
    """Round 0 stands for all. A series' sheets must be taken before the next series is."""
    states, which = states_in([one.id for one in series]), _within(series, number)
    divisions, announced = series[0].season.rulebook.divisions, defaultdict(set)
    for match_id, side, board in rows_of(_NOTICES.where(NoticeRow.withdrawn_at.is_(None), *which)):
        announced[match_id].add((side, board))

    def sheet(row: Any, size: int) -> Sheet:
        _series, own_round, home, away, starts_at, outcome, match_id = row[:7]
        if not (state := states.of(row)).started:
            return Sheet(own_round, (home, away), starts_at, state, outcome)
        card, by, home_at, away_at, *lineups = row[-6:]
        signed = (home_at, away_at) if card and all(board.result for board in card) else UNSIGNED
        if card is None or (by is None and all(board == EMPTY_BOARD for board in card)):
            card = from_lineups(lineups, announced.get(match_id, ()), size)
        return Sheet(own_round, (home, away), starts_at, state, outcome, card, signed)

    for one, rows in _by_series(series, _WITH_CARDS.where(*which)):
        yield one, map(sheet, rows, repeat(divisions[one.division].boards))


def played(series: Sequence[SeriesRow]) -> Iterator[tuple[SeriesRow, list[Played]]]:
    """By round. Unless a team is out, a match is played once it has match points, so no other state is asked for."""
    out = select(TeamRow.id).where(TeamRow.series_id.in_([one.id for one in series]), TeamRow.excluded_in > 0)
    may_be_void = or_(MatchRow.bye, MatchRow.home_id.in_(out), MatchRow.away_id.in_(out))
    states = states_of(rows_of(_MATCHES.where(*_within(series), may_be_void)))
    void = {match_id: state for match_id, state in states.items() if _is_void(state)}
    for one, rows in _by_series(series, _RESULTS.where(*_within(series), MatchRow.outcome.is_not(None) | may_be_void)):
        own = [
            Played(number, (home, away), _points(None if match_id in void else outcome))
            for _series, match_id, number, home, away, outcome in rows
            if (void[match_id].started if match_id in void else outcome and outcome.match_points)
        ]
        yield one, own


def _is_void(state: MatchState) -> bool:
    return state.struck or state.is_bye


def _points(outcome: Outcome | None) -> Points:
    return (outcome.match_points or NOTHING, outcome.halves) if outcome else NO_POINTS


def _within(series: Sequence[SeriesRow], number: int = 0) -> list[ColumnElement[bool]]:
    conditions = [MatchRow.series_id.in_([one.id for one in series]), MatchRow.kind == MatchKind.LEAGUE]
    return [*conditions, MatchRow.round == number] if number else conditions


def _by_series(
    series: Sequence[SeriesRow], query: Select[*tuple[Any, ...]]
) -> Iterator[tuple[SeriesRow, Iterable[Any]]]:
    """Those without a match come last."""
    left = {one.id: one for one in series}
    with db.session.connection().execute(query) as found:
        for series_id, rows in groupby(chain.from_iterable(found.partitions(ROWS_AT_ONCE)), itemgetter(0)):
            yield left.pop(series_id), rows
    yield from ((one, []) for one in left.values())
