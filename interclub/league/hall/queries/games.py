"""The games that hosts still have to send in (art. 38.g)."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import select

from interclub.core.language import _
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.loading import load_matches
from interclub.league.matchday.queries.cards import card_or_lineups
from interclub.league.models.matches import WITH_SERIES, MatchRow, matches_where, of_club_in
from interclub.league.models.rescheduling import games_where
from interclub.league.state import states_of
from interclub.rules.common.deadline import Deadline
from interclub.rules.league.hall import games_deadline, games_played
from interclub.rules.league.match import MatchKind
from interclub.seasons.models import SeasonRow, SeriesRow, Stage


@dataclass(frozen=True)
class AwaitedGames:
    match: MatchRow
    deadline: Deadline
    sent: int
    played: int

    def is_overdue(self, now: datetime) -> bool:
        return not self.deadline.met_by(now)


def awaited_games(season: SeasonRow, *conditions: Any) -> list[AwaitedGames]:
    """In the order of play, also of matches that are still to come. A forfeit leaves no game to send."""
    rules = season.rulebook.games
    if rules is None:
        return []
    series = select(SeriesRow.id).where(SeriesRow.season_id == season.id, SeriesRow.division.in_(rules.divisions))
    which = (MatchRow.series_id.in_(series), MatchRow.kind == MatchKind.LEAGUE, ~MatchRow.bye, *conditions)
    if not (matches := matches_where(*which, also=[WITH_SERIES])):
        return []
    sent = {row.match_id: len(row.games) for row in games_where(MatchRow.id.in_([match.id for match in matches]))}
    boards_in = {number: division.boards for number, division in season.rulebook.divisions.items()}
    matches = [match for match in matches if sent.get(match.id, 0) < boards_in[match.series.division]]
    records, states, found = load_matches(season, MatchRow.id.in_([one.id for one in matches])), states_of(matches), []
    for match in matches:
        state, boards = states[match.id], card_or_lineups(records[match.id], boards_in[match.series.division])
        played = 0 if state.without_games else games_played(boards)
        deadline = games_deadline(season.rulebook, match.series.division, match.starts_at)
        if deadline and sent.get(match.id, 0) < played:
            found.append(AwaitedGames(match, deadline, sent.get(match.id, 0), played))
    return found


def owed_games(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[AwaitedGames]:
    """Of the matches that have started: of one host, or of all."""
    scope = [] if club_id is None else [of_club_in(season, club_id)]
    started = awaited_games(season, MatchRow.starts_at <= now, *scope)
    return [one for one in started if club_id in (None, one.match.home.club_id)]


def owed_for(match: MatchRow, now: datetime) -> AwaitedGames | None:
    if now < match.starts_at or not games_deadline(match.season.rulebook, match.series.division, match.starts_at):
        return None
    return next(iter(awaited_games(match.season, MatchRow.id == match.id)), None)


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    """For the RTN's checklist. A club finds what it owes on its own page."""
    if club_id is not None or season.stage is not Stage.RUNNING or season.rulebook.games is None:
        return []
    overdue = [one for one in owed_games(season, now) if one.is_overdue(now)]
    state = ChecklistState.LATE if overdue else ChecklistState.DONE
    detail = _("Matches whose games are overdue: %(count)s.", count=len(overdue))
    hosts = tuple(sorted({one.match.home.club_id for one in overdue}))
    return [ChecklistItem(_("Games"), state, detail, "hall.games", {"season": season.name}, hosts)]
