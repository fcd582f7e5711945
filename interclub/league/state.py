"""The one answer to when and where a match is, and how it stands. Its words are in `labels.state`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import Row, bindparam, select

from interclub.core import clock, dependencies
from interclub.core.database import db, rows_of
from interclub.league import changes
from interclub.league.models.matches import CardRow, MatchRow, NoticeRow, StepRow
from interclub.rules.common.results import Side
from interclub.rules.league.hall import Hall
from interclub.rules.league.match import EMPTY_BOARD, StepKind
from interclub.rules.league.ranking import forfeits_the_rest, is_struck
from interclub.rules.league.state import MatchState, StateFacts, match_state, turning_points
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow
from interclub.seasons.sites import SiteRow, home_of

_IDS = bindparam("ids", expanding=True, type_=MatchRow.id.type)
_TEAM_NOTICES = select(NoticeRow.match_id, NoticeRow.side).where(
    NoticeRow.match_id.in_(_IDS), NoticeRow.board.is_(None), NoticeRow.withdrawn_at.is_(None)
)
#: Each with the cards that the RTN has saved since, one of which may be a wipe.
_SCORES = (
    select(StepRow.id, StepRow.match_id, StepRow.score, CardRow.boards)
    .select_from(StepRow)
    .outerjoin(
        CardRow, (CardRow.match_id == StepRow.match_id) & (CardRow.revision > StepRow.revision) & CardRow.by.is_(None)
    )
    .where(StepRow.match_id.in_(_IDS), StepRow.kind == StepKind.SCORE)
    .order_by(StepRow.id)
)
_DIVISIONS = select(SeriesRow.id, SeriesRow.division, SeriesRow.listing).where(SeriesRow.id.in_(_IDS))
_EXCLUDED = (
    select(TeamRow.id, TeamRow.name, SeriesRow).join(SeriesRow).where(TeamRow.id.in_(_IDS), TeamRow.excluded_in > 0)
)
_SITES = select(TeamRow.id, TeamRow.name, SiteRow).join(TeamRow.sites).where(TeamRow.id.in_(_IDS)).order_by(SiteRow.id)


def states_of(matches: Iterable[MatchRow | Row[Any]], now: datetime | None = None) -> dict[int, MatchState]:
    """By id, in a fixed number of queries. A plain row of the table's columns will do for a match.

    A cached page that asks depends on these matches, and holds until time changes the state of one.
    """
    rows, now = list(matches), now or clock.peek()
    if not rows:
        return {}
    ids, playing = [row.id for row in rows], {team_id for row in rows for team_id in (row.home_id, row.away_id)}
    rulebooks = {one: db.session.get_one(SeasonRow, one).rulebook for one in {row.season_id for row in rows}}
    announced = {(match_id, side) for match_id, side in rows_of(_TEAM_NOTICES, ids=ids)}
    places = rows_of(_DIVISIONS, ids=list({row.series_id for row in rows}))
    divisions = {series_id: division for series_id, division, _listing in places}
    roundless = {series_id for series_id, _division, listing in places if listing and not listing.has_rounds}
    excluded = db.session.execute(_EXCLUDED, {"ids": list(playing)}).all()
    if dependencies.current():
        tables = (series.id for _team_id, _name, series in excluded)
        dependencies.depend_on((*changes.of_matches(ids), *changes.of_series(tables)))
        turns = (turn for row in rows for turn in turning_points(rulebooks[row.season_id], row.starts_at))
        dependencies.holds_until(min((turn for turn in turns if turn > now), default=dependencies.FOREVER))
    out = [
        (team_id, rulebooks[series.season_id].divisions[series.division], len(series.dates), row)
        for team_id, name, series in excluded
        for row in series.standings
        if row.team == name
    ]
    struck = {team_id for team_id, division, rounds, row in out if is_struck(division, rounds, row)}
    gone = {team_id for team_id, division, _rounds, row in out if forfeits_the_rest(division, row)}
    sent, venues = _sent_scores(ids), _home_venues({row.home_id for row in rows})

    def facts(row: MatchRow | Row[Any]) -> StateFacts:
        return StateFacts(
            kind=row.kind,
            division=divisions[row.series_id],
            first_date=row.first_date,
            starts_at=row.starts_at,
            venue=row.venue,
            home_venue=venues.get(row.home_id, ""),
            outcome=row.outcome,
            sent=sent.get(row.id),
            announced=((row.id, Side.HOME) in announced, (row.id, Side.AWAY) in announced),
            bye=row.bye,
            planned_at=row.planned_at,
            has_round=row.series_id not in roundless,
            struck=row.home_id in struck or row.away_id in struck,
            gone=(row.home_id in gone, row.away_id in gone),
        )

    return {row.id: match_state(rulebooks[row.season_id], facts(row), now) for row in rows}


def state_of(match: MatchRow, now: datetime | None = None) -> MatchState:
    """For a page of one match. Ask `states_of` for several."""
    return states_of([match], now)[match.id]


def share_a_hall(one: MatchRow, other: MatchRow, states: Mapping[int, MatchState]) -> bool:
    """Whether the two are played at one venue, on whichever days."""
    return Hall(states[one.id].venue, one.home.club_id).is_same(Hall(states[other.id].venue, other.home.club_id))


def _sent_scores(ids: list[int]) -> dict[int, tuple[int, int]]:
    """By match, the last team score. One from before a wipe is of a match that is played anew."""
    rows = rows_of(_SCORES, ids=ids)
    wiped = {step for step, _match, _score, card in rows if card and all(board == EMPTY_BOARD for board in card)}
    return {match_id: score for step, match_id, score, _card in rows if score and step not in wiped}


def _home_venues(team_ids: Collection[int]) -> dict[int, str]:
    sites: dict[tuple[int, str], list[SiteRow]] = defaultdict(list)
    for team_id, name, site in db.session.execute(_SITES, {"ids": list(team_ids)}):
        sites[team_id, name].append(site)
    return {team_id: home.label for (team_id, name), own in sites.items() if (home := home_of(name, own))}
