"""The one answer to when and where a match is, and how it stands. Its words are in `labels.state`."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, select

from interclub.core import clock, dependencies
from interclub.core.database import Rows, db, rows_of
from interclub.league import changes
from interclub.league.models.matches import CardRow, MatchRow, NoticeRow, StepRow
from interclub.rules.common.results import Side
from interclub.rules.league.hall import Hall
from interclub.rules.league.match import EMPTY_BOARD, StepKind
from interclub.rules.league.ranking import forfeits_the_rest, is_struck
from interclub.rules.league.site import label
from interclub.rules.league.state import MatchState, StateFacts, match_state, turning_points
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow
from interclub.seasons.sites import SiteRow, home_of

#: A plain row of the table's columns will do for a match.
AnyMatch = MatchRow | Row[Any]
_IDS = bindparam("ids", expanding=True, type_=MatchRow.id.type)
_TEAMS = bindparam("teams", expanding=True, type_=TeamRow.id.type)
_SERIES = bindparam("series", expanding=True, type_=SeriesRow.id.type)
_PLACES = select(SeriesRow.id, SeriesRow.season_id, SeriesRow.division, SeriesRow.listing)
_PLACES = _PLACES.where(SeriesRow.id.in_(_SERIES))


class _Reach:
    """The queries for what bears on some matches, beside their own rows."""

    def __init__(self, matches: ColumnElement[bool], teams: ColumnElement[bool]) -> None:
        self.notices = select(NoticeRow.match_id, NoticeRow.side).join(MatchRow)
        self.notices = self.notices.where(matches, NoticeRow.board.is_(None), NoticeRow.withdrawn_at.is_(None))
        since = (CardRow.match_id == StepRow.match_id) & (CardRow.revision > StepRow.revision) & CardRow.by.is_(None)
        #: Each with the cards that the RTN has saved since, one of which may be a wipe.
        self.scores = (
            select(StepRow.id, StepRow.match_id, StepRow.score, CardRow.boards)
            .join_from(StepRow, MatchRow)
            .outerjoin(CardRow, since)
            .where(matches, StepRow.kind == StepKind.SCORE)
            .order_by(StepRow.id)
        )
        self.excluded = select(TeamRow.id, TeamRow.name, SeriesRow).join(SeriesRow)
        self.excluded = self.excluded.where(teams, TeamRow.excluded_in > 0)
        self.sites = select(TeamRow.id, TeamRow.name, SiteRow.teams, SiteRow.address, SiteRow.postcode)
        self.sites = self.sites.join(TeamRow.sites).where(teams).order_by(TeamRow.id, SiteRow.id)


_OF_MATCHES = _Reach(MatchRow.id.in_(_IDS), TeamRow.id.in_(_TEAMS))
_OF_SERIES = _Reach(MatchRow.series_id.in_(_SERIES), TeamRow.series_id.in_(_SERIES))


class States:
    """Tells the states of matches one by one, and holds none, in a fixed number of queries.

    A cached page that asks holds until time changes a state that it was told.
    """

    def __init__(self, reach: _Reach, now: datetime | None, **ids: list[int]) -> None:
        self._now, self._is_cached = now or clock.peek(), dependencies.current() is not None
        places = rows_of(_PLACES, **ids)
        rulebooks = {one: db.session.get_one(SeasonRow, one).rulebook for one in {row.season_id for row in places}}
        self._series = {
            series_id: (rulebooks[season_id], division, not listing or listing.has_rounds)
            for series_id, season_id, division, listing in places
        }
        self._struck: set[int] = set()
        self._gone: set[int] = set()
        for team_id, name, series in db.session.execute(reach.excluded, ids):
            dependencies.depend_on(changes.of_series([series.id]))
            rules = rulebooks[series.season_id].divisions[series.division]
            for row in (row for row in series.standings if row.team == name):
                if is_struck(rules, len(series.dates), row):
                    self._struck.add(team_id)
                if forfeits_the_rest(rules, row):
                    self._gone.add(team_id)
        self._announced = {(match_id, side) for match_id, side in rows_of(reach.notices, **ids)}
        self._sent = _sent_scores(rows_of(reach.scores, **ids))
        self._venues = _home_venues(rows_of(reach.sites, **ids))

    def of(self, row: AnyMatch) -> MatchState:
        match_id, home, away, starts_at = row.id, row.home_id, row.away_id, row.starts_at
        rulebook, division, has_round = self._series[row.series_id]
        if self._is_cached:
            turns = (turn for turn in turning_points(rulebook, starts_at) if turn > self._now)
            dependencies.holds_until(min(turns, default=dependencies.FOREVER))
        facts = StateFacts(
            kind=row.kind,
            division=division,
            first_date=row.first_date,
            starts_at=starts_at,
            venue=row.venue,
            home_venue=self._venues.get(home, ""),
            outcome=row.outcome,
            sent=self._sent.get(match_id),
            announced=((match_id, Side.HOME) in self._announced, (match_id, Side.AWAY) in self._announced),
            bye=row.bye,
            planned_at=row.planned_at,
            has_round=has_round,
            struck=home in self._struck or away in self._struck,
            gone=(home in self._gone, away in self._gone),
        )
        return match_state(rulebook, facts, self._now)


def states_in(series_ids: Collection[int]) -> States:
    """For the league matches of whole series, on which a cached page then depends."""
    dependencies.depend_on(changes.of_series(series_ids))
    return States(_OF_SERIES, None, series=list(series_ids))


def states_of(matches: Iterable[AnyMatch], now: datetime | None = None) -> dict[int, MatchState]:
    """By id. A cached page that asks depends on these matches."""
    if not (rows := list(matches)):
        return {}
    ids, playing = [row.id for row in rows], {team_id for row in rows for team_id in (row.home_id, row.away_id)}
    dependencies.depend_on(changes.of_matches(ids))
    states = States(_OF_MATCHES, now, ids=ids, teams=list(playing), series=list({row.series_id for row in rows}))
    return dict(zip(ids, map(states.of, rows), strict=True))


def state_of(match: MatchRow, now: datetime | None = None) -> MatchState:
    """For a page of one match. Ask `states_of` for several."""
    return states_of([match], now)[match.id]


def share_a_hall(one: MatchRow, other: MatchRow, states: Mapping[int, MatchState]) -> bool:
    """Whether the two are played at one venue, on whichever days."""
    return Hall(states[one.id].venue, one.home.club_id).is_same(Hall(states[other.id].venue, other.home.club_id))


def _sent_scores(rows: Rows) -> dict[int, tuple[int, int]]:
    """By match, the last team score. One from before a wipe is of a match that is played anew."""
    wiped = {step for step, _match, _score, card in rows if card and all(board == EMPTY_BOARD for board in card)}
    return {match_id: score for step, match_id, score, _card in rows if score and step not in wiped}


def _home_venues(rows: Rows) -> dict[int, str]:
    homes = ((team_id, home_of(name, list(sites))) for (team_id, name), sites in groupby(rows, itemgetter(0, 1)))
    return {team_id: label(home.address, home.postcode) for team_id, home in homes if home}
