"""What is wrong with a lineup. It is worked out from the facts each time, so it follows whatever changes them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import exists, select
from sqlalchemy.orm import selectinload

from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.league.assessment import upheld_exclusions
from interclub.league.availability.models import Answer
from interclub.league.loading import Loaded, load_season
from interclub.league.matchday.queries.lineups import ClubDay, Slot, day_in
from interclub.league.models.matches import LineupRow, MatchRow, matches_where, of_clubs
from interclub.rules.league.finding import Finding
from interclub.rules.league.forfeits import may_stay_home, notice_time, players_needed
from interclub.rules.league.match import MatchKind, PlayerId, TeamName
from interclub.rules.league.play_offs import Breach, play_off_breaches
from interclub.rules.league.preview import Players
from interclub.seasons.models import SeasonRow

#: Each player who cannot play, with the club that was told so and the day.
Declined = Collection[tuple[int, date, PlayerId]]


class ProblemKind(StrEnum):
    OFFENCE = "offence"
    #: It puts a team in the wrong that has played already.
    SPOILS = "spoils"
    TWO_SEATS = "two-seats"
    DECLINED = "declined"
    EMPTY = "empty"
    TOO_FEW = "too-few"


@dataclass(frozen=True)
class LineupProblem:
    kind: ProblemKind
    board: int | None = None
    player_id: PlayerId | None = None
    cause: Finding | Breach | None = None

    @property
    def breaks_a_rule(self) -> bool:
        return self.kind in (ProblemKind.OFFENCE, ProblemKind.SPOILS, ProblemKind.TWO_SEATS)

    @property
    def key(self) -> str:
        """Tells it from the lineup's other problems. New figures in its evidence do not make it another."""
        rule = self.cause.key if isinstance(self.cause, Finding) else None
        return fingerprint((self.kind, self.board, self.player_id, rule))


@dataclass(frozen=True)
class SavedLineup:
    """One that can still be changed, with its problems as of now."""

    screen: ClubDay
    slot: Slot
    problems: Sequence[LineupProblem]

    @property
    def row(self) -> LineupRow:
        row = self.slot.row.lineup(self.slot.side)
        assert row is not None
        return row

    @property
    def keys(self) -> tuple[str, ...]:
        return keys_of(self.problems)

    @property
    def known(self) -> tuple[str, ...]:
        return self.row.known_problems or ()


def keys_of(problems: Sequence[LineupProblem]) -> tuple[str, ...]:
    return tuple(sorted({problem.key for problem in problems}))


def declined_in(season: SeasonRow, clubs: Collection[int], since: datetime) -> Declined:
    query = select(Answer.club_id, Answer.day, Answer.person_id).filter_by(season_id=season.id, available=False)
    query = query.where(Answer.club_id.in_(clubs), Answer.day >= season.rulebook.day_of(since))
    return {(club, day, player) for club, day, player in db.session.execute(query)}


def problems_of(
    screen: ClubDay, slot: Slot, lineups: Mapping[TeamName, Players], findings: Sequence[Finding], declined: Declined
) -> list[LineupProblem]:
    """Of one team, if the club fields these `lineups`, for which the rules give these `findings`."""
    team, players = slot.team.name, lineups.get(slot.team.name, ())
    played = {other.team.name for other in screen.slots if not other.is_open}
    spoilt = (one for one in findings if one.team in played - {team} and one.evidence.get("team") == team)
    causes: list[Finding | Breach] = [one for one in findings if one.team == team]
    causes += play_off_breaches(screen.season, slot.match, slot.side, players)
    return [
        *(LineupProblem(ProblemKind.OFFENCE, cause.board, cause.player_id, cause) for cause in causes),
        *(LineupProblem(ProblemKind.SPOILS, None, cause.player_id, cause) for cause in spoilt),
        *(LineupProblem(ProblemKind.TWO_SEATS, board) for board in screen.named_twice(slot, lineups)),
        *_absences(screen, slot, players, declined),
    ]


def _absences(screen: ClubDay, slot: Slot, players: Players, declined: Declined) -> Iterator[LineupProblem]:
    season, match, side = screen.season, slot.match, slot.side
    day, boards = season.rulebook.day_of(match.starts_at), dict(enumerate(players, 1))
    excused = {board for board in boards if may_stay_home(season, match, side, board)}
    wanted = {board: one for board, one in boards.items() if not (board in excused or notice_time(match, side, board))}
    if players and match.kind is not MatchKind.PLAY_OFF:
        if len(excused) + sum(map(bool, wanted.values())) < players_needed(season, slot.team.name):
            yield LineupProblem(ProblemKind.TOO_FEW)
        else:
            yield from (LineupProblem(ProblemKind.EMPTY, board) for board, player in wanted.items() if not player)
    for board, player in wanted.items():
        if (screen.club_id, day, player) in declined:
            yield LineupProblem(ProblemKind.DECLINED, board, player)


def check_saved(
    season: SeasonRow, loaded: Loaded, rows: Sequence[MatchRow], clubs: Collection[int], now: datetime
) -> list[SavedLineup]:
    """For a caller that has loaded these clubs' part of the season, and their matches."""
    own_rows, days = defaultdict(list), set()
    for row in rows:
        for club in row.clubs:
            own_rows[club].append(row)
        for team, lineup in zip(row.teams, loaded.match(row).lineups, strict=True):
            if lineup and team.club_id in clubs and row.starts_at > now:
                days.add((row.first_date, team.club_id))
    given, declined, checked = upheld_exclusions(season), declined_in(season, clubs, now), []
    for day, club in sorted(days):
        screen = day_in(season, loaded, own_rows[club], club, day, now)
        saved = {slot.team.name: slot.saved for slot in screen.slots if slot.is_open and slot.saved}
        findings = screen.findings({}, given)
        for slot in (slot for slot in screen.slots if slot.team.name in saved):
            checked.append(SavedLineup(screen, slot, problems_of(screen, slot, saved, findings, declined)))
    return checked


def saved_lineups(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[SavedLineup]:
    """Of one club, or of all. It loads only the clubs that have saved a lineup for a match to come."""
    has_lineup = exists().where(LineupRow.match_id == MatchRow.id)
    scope = (MatchRow.season_id == season.id, ~MatchRow.bye, *([] if club_id is None else [of_clubs([club_id])]))
    ahead = matches_where(*scope, MatchRow.starts_at > now, has_lineup, also=[selectinload(MatchRow.lineups)])
    clubs = {row.teams[lineup.side].club_id for row in ahead for lineup in row.lineups}
    clubs = clubs if club_id is None else clubs & {club_id}
    if not clubs:
        return []
    rows = matches_where(*scope, of_clubs(clubs), MatchRow.first_date.in_({row.first_date for row in ahead}))
    return check_saved(season, load_season(season, clubs), rows, clubs, now)
