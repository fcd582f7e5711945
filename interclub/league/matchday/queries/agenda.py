"""What a club has to do, and what comes next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.users import ClubRow, Role
from interclub.league.loading import load_clubs
from interclub.league.matchday.queries.lineups import ClubDay, TeamSlot, day_in
from interclub.league.matchday.queries.problems import SavedLineup, check_saved
from interclub.league.models.matches import WITH_SERIES, MatchRow, matches_where, of_club_in
from interclub.league.state import states_of
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines, awaited
from interclub.rules.league.match import Match, MatchKind
from interclub.rules.league.review import Review
from interclub.rules.league.season import Season
from interclub.rules.league.state import MatchState, up_to_next
from interclub.seasons.models import SeasonRow, TeamRow, all_seasons


@dataclass(frozen=True)
class AgendaItem:
    match: MatchRow
    side: Side
    #: The step, by the code of its deadline.
    code: Code
    #: None if no fine hangs on it.
    deadline: Deadline | None


@dataclass(frozen=True)
class PlayingDay:
    """Those of a date's lineups that play on one day."""

    day: date
    screen: ClubDay
    slots: Sequence[TeamSlot]


@dataclass(frozen=True)
class Agenda:
    season: SeasonRow
    club_id: int
    #: Most urgent first.
    tasks: Sequence[AgendaItem]
    #: Today's matches, and those to come up to the next round.
    days: Sequence[PlayingDay]
    #: Each day of play, with the date in the calendar under which its lineups are kept.
    dates: Sequence[tuple[date, date]]
    #: By match.
    states: Mapping[int, MatchState]
    #: Those that have a problem, on any date to come.
    bad_lineups: Sequence[SavedLineup]
    #: The matches that wait for a date.
    undated: Sequence[MatchRow]
    #: Those up to the next round that fall away, because the opponent is out.
    byes: Sequence[MatchRow]


def tasks_of(
    season: Season, row: MatchRow, match: Match, state: MatchState, side: Side, now: datetime
) -> Iterator[AgendaItem]:
    if not state.started or state.without_games or row.season.archived or not (code := awaited(match, side)):
        return
    if match.has_complete_card and not row.rules.results.signature:
        return
    judged = match.timed and match.kind is MatchKind.LEAGUE
    duties = Deadlines(season, Review(season, now)).duties(match) if judged else ()
    pending = {duty.code: duty.deadline for duty in duties if duty.side is side and duty.done_at is None}
    if code is Code.LATE_RESULT and code not in pending and match.sent_score and row.outcome:
        # Its score is the result, and no deadline asks for the boards.
        return
    if Code.LATE_SCORE in pending:
        yield AgendaItem(row, side, Code.LATE_SCORE, pending[Code.LATE_SCORE])
    yield AgendaItem(row, side, code, pending.get(code))


def agenda(actor: Actor, season: SeasonRow, club_id: int, now: datetime) -> Agenda:
    actor.require_club(club_id)
    loaded = load_clubs(season, [club_id])
    shown = [selectinload(MatchRow.notices), WITH_SERIES]
    every = matches_where(of_club_in(season, club_id), also=shown)
    rows = [row for row in every if not row.bye]
    states, today = states_of(rows, now), season.rulebook.day_of(now)
    tasks = [
        task
        for row in rows
        for side in SIDES
        if row.teams[side].club_id == club_id
        for task in tasks_of(loaded.season, row, loaded.match(row), states[row.id], side, now)
    ]
    tasks.sort(key=lambda task: (task.deadline is None, task.deadline.at if task.deadline else now))
    ahead = [state for state in states.values() if not state.started]
    last = max((state.day for state in ahead[: up_to_next(ahead)]), default=today)
    if any(series.listing for series in loaded.season.series.values()):
        # The club's teams play on different days, so the next round reaches to the last of their next matches.
        coming = [row for row in reversed(rows) if row.is_dated and not states[row.id].started]
        following = {team.id: states[row.id].day for row in coming for team in row.teams if team.club_id == club_id}
        last = max(following.values(), default=today)
    dates = sorted({(states[row.id].day, row.first_date) for row in rows if row.is_dated})
    days = []
    for day, first_date in dates:
        if today <= day <= last:
            screen = day_in(season, loaded, rows, club_id, first_date, now)
            days.append(PlayingDay(day, screen, [slot for slot in screen.slots if states[slot.row.id].day == day]))
    bad = [lineup for lineup in check_saved(season, loaded, rows, [club_id], now) if lineup.problems]
    undated = [row for row in rows if not row.is_dated and states[row.id].is_on]
    still_in = (row for row in every if any(one.club_id == club_id and not one.excluded_in for one in row.teams))
    byes = [row for row in still_in if row.bye and row.is_dated and today <= season.rulebook.day_of(row.starts_at)]
    byes = [row for row in byes if not ahead or season.rulebook.day_of(row.starts_at) <= last]
    return Agenda(season, club_id, tasks, days, dates, states, bad, undated, byes)


def only_item(actor: Actor, now: datetime) -> AgendaItem | None:
    """The step to take, if just one match waits for the teams that the actor captains, or else for their clubs."""
    seasons = [season for season in all_seasons() if season.is_open]
    items = [item for season in seasons for club in actor.clubs() for item in agenda(actor, season, club, now).tasks]
    items = [item for item in items if item.match.teams[item.side].captain_id == actor.user_id] or items
    # The card comes after the team score, and takes its place.
    return items[-1] if len({item.match.id for item in items}) == 1 else None


def clubs_of(actor: Actor) -> Sequence[ClubRow]:
    """Those that the actor acts for, by name."""
    query = select(ClubRow).order_by(ClubRow.name)
    return db.session.scalars(query if actor.has(Role.RTN) else query.where(ClubRow.id.in_(actor.clubs()))).all()


def club_teams(season: SeasonRow, club_id: int) -> Sequence[TeamRow]:
    query = select(TeamRow).filter_by(season_id=season.id, club_id=club_id)
    return db.session.scalars(query.order_by(TeamRow.series_id, TeamRow.id)).all()
