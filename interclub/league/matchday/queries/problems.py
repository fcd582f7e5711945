"""What is wrong with a lineup. It is worked out from the facts each time, so it follows whatever changes them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache

from sqlalchemy import exists, select
from sqlalchemy.orm import selectinload

from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.league.assessment import upheld_exclusions
from interclub.league.availability.models import Answer
from interclub.league.loading import Loaded, load_season
from interclub.league.matchday.queries.lineups import ClubDay, TeamSlot, day_in
from interclub.league.models.matches import LineupRow, MatchRow, matches_where, of_clubs
from interclub.rules.league.excerpts import Excerpts
from interclub.rules.league.finding import Finding
from interclub.rules.league.lineup_problems import LineupProblem, ProblemKind, absences
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.play_offs import Breach, play_off_breaches
from interclub.rules.league.preview import Players
from interclub.seasons.models import SeasonRow

#: By club and day, the players who cannot play.
Declined = Mapping[tuple[int, date], Collection[PlayerId]]


@dataclass(frozen=True)
class SavedLineup:
    """One that can still be changed, with its problems as of now."""

    screen: ClubDay
    slot: TeamSlot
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
    """They tell a lineup's problems apart. New figures in the evidence do not make a problem another."""
    rules = (one.cause.key if isinstance(one.cause, Finding) else None for one in problems)
    facts = {(one.kind, one.board, one.player_id, rule) for one, rule in zip(problems, rules, strict=True)}
    return tuple(sorted(map(fingerprint, facts)))


def declined_in(season: SeasonRow, clubs: Collection[int], since: datetime) -> Declined:
    query = select(Answer.club_id, Answer.day, Answer.person_id).filter_by(season_id=season.id, available=False)
    query = query.where(Answer.club_id.in_(clubs), Answer.day >= season.rulebook.day_of(since))
    declined = defaultdict(set)
    for club, day, player in db.session.execute(query):
        declined[club, day].add(player)
    return declined


def problems_of(
    screen: ClubDay,
    slot: TeamSlot,
    lineups: Mapping[TeamName, Players],
    findings: Sequence[Finding],
    declined: Declined,
) -> list[LineupProblem]:
    """Of one team, if the club fields these `lineups`, for which the rules give these `findings`."""
    team, players = slot.team.name, lineups.get(slot.team.name, ())
    day = screen.season.rulebook.day_of(slot.match.starts_at)
    played = {other.team.name for other in screen.slots if not other.is_open}
    spoilt = (one for one in findings if one.team in played - {team} and one.evidence.get("team") == team)
    causes: list[Finding | Breach] = [one for one in findings if one.team == team]
    causes += play_off_breaches(screen.season, slot.match, slot.side, players)
    return [
        *(LineupProblem(ProblemKind.OFFENCE, cause.board, cause.player_id, cause) for cause in causes),
        *(LineupProblem(ProblemKind.SPOILS, None, cause.player_id, cause) for cause in spoilt),
        *(LineupProblem(ProblemKind.TWO_SEATS, board) for board in screen.named_twice(slot, lineups)),
        *absences(screen.season, slot.match, slot.side, players, declined.get((screen.club_id, day), ())),
    ]


def check_saved(
    season: SeasonRow, loaded: Loaded, rows: Sequence[MatchRow], clubs: Collection[int], now: datetime
) -> list[SavedLineup]:
    """For a caller that has loaded these clubs' part of the season, and their matches. Each is judged on its own."""
    own_rows, days = defaultdict(list), set()
    for row in rows:
        for club in row.clubs:
            own_rows[club].append(row)
        for team, lineup in zip(row.teams, loaded.match(row).lineups, strict=True):
            if lineup and team.club_id in clubs and row.is_dated and row.starts_at > now:
                days.add((row.first_date, team.club_id))
    given, declined, checked = upheld_exclusions(season), declined_in(season, clubs, now), []
    excerpt = cache(Excerpts(loaded.season).of)
    for day, club in sorted(days):
        screen = replace(day_in(season, loaded, own_rows[club], club, day, now), season=excerpt(club))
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
