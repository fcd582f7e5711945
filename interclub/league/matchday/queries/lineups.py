"""A club's lineups for one date, and the rules that they break."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.assessment import upheld_exclusions
from interclub.league.loading import Loaded, load_clubs, load_for_checking
from interclub.league.models.matches import MatchRow, matches_with_notices
from interclub.league.state import states_of
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.finding import Finding, FindingKey
from interclub.rules.league.fines import team_fines
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.play_offs import Breach, play_off_breaches
from interclub.rules.league.preview import Players, fielded, is_called_off, lineup_findings, starting_point
from interclub.rules.league.season import Season
from interclub.rules.league.state import MatchState
from interclub.seasons.models import SeasonRow, TeamRow


@dataclass(frozen=True)
class TeamSlot:
    """One of the club's teams in its match."""

    row: MatchRow
    match: Match
    side: Side
    started: bool

    @cached_property
    def team(self) -> TeamRow:
        return self.row.teams[self.side]

    @property
    def subject(self) -> str:
        """Apart from the match's, whose history the opponent may read."""
        return f"lineup:{self.row.id}:{self.side.word}"

    @property
    def saved(self) -> Players | None:
        return fielded(self.match, self.side)

    @property
    def is_open(self) -> bool:
        return not self.started and not is_called_off(self.match)


@dataclass(frozen=True)
class LineupDraft:
    players: Players
    #: What the form held when it was opened, which tells an edit from a team that was left alone.
    shown: Players


@dataclass(frozen=True)
class Offences:
    """What a captain accepts by saving lineups that break a rule."""

    #: The evidence of each finding.
    findings: Mapping[FindingKey, str]
    breaches: Mapping[TeamName, Sequence[Breach]]
    #: In cents.
    cost: int

    @classmethod
    def of(cls, screen: "ClubDay", findings: Sequence[Finding], lineups: Mapping[TeamName, Players]) -> "Offences":
        by_team = ([finding for finding in findings if finding.team == slot.team.name] for slot in screen.slots)
        cost = sum(due.amount for own in by_team for due in team_fines(own))
        return cls({finding.key: finding.fingerprint for finding in findings}, screen.breaches(lineups), cost)

    def __bool__(self) -> bool:
        return bool(self.findings or self.breaches)


@dataclass(frozen=True)
class ClubDay:
    row: SeasonRow
    season: Season
    club_id: int
    day: date
    now: datetime
    #: Highest team first.
    slots: Sequence[TeamSlot]

    @cached_property
    def states(self) -> dict[int, MatchState]:
        """By match."""
        return states_of((slot.row for slot in self.slots), self.now)

    @property
    def playing_days(self) -> list[date]:
        """`day` is the date in the calendar, which the rules go by. A reader is told these."""
        return sorted({state.day for state in self.states.values()}) or [self.day]

    def boards(self, slot: TeamSlot) -> int:
        return self.season.division_of(slot.team.name).boards

    def shown(self, slot: TeamSlot) -> Players:
        return slot.saved or starting_point(self.season, slot.match, slot.side)

    def merged(self, drafts: Mapping[TeamName, LineupDraft]) -> dict[TeamName, Players]:
        """A team that the captain left alone keeps what somebody else has saved meanwhile."""
        return {
            slot.team.name: slot.saved if slot.saved and draft.players == draft.shown else draft.players
            for slot in self.slots
            if slot.is_open and (draft := drafts.get(slot.team.name))
        }

    def findings(self, lineups: Mapping[TeamName, Players], given: Sequence[Finding] | None = None) -> list[Finding]:
        """Those that can still be avoided: an open team's own, and what it does to a team that played earlier.

        `given` are the season's `upheld_exclusions`, from a caller that checks many dates.
        """
        given = upheld_exclusions(self.row) if given is None else given
        found = lineup_findings(self.season, self.now, self.club_id, self.day, lineups, given)
        teams = {slot.team.name for slot in self.slots if slot.is_open}
        return [finding for finding in found if finding.team in teams or finding.evidence.get("team") in teams]

    def breaches(self, lineups: Mapping[TeamName, Players]) -> dict[TeamName, list[Breach]]:
        """A play-off has its own rule on who may play, and raises no findings."""
        found = {
            slot.team.name: play_off_breaches(self.season, slot.match, slot.side, lineups.get(slot.team.name, ()))
            for slot in self.slots
        }
        return {team: breaches for team, breaches in found.items() if breaches}

    def named_twice(self, slot: TeamSlot, lineups: Mapping[TeamName, Players]) -> list[int]:
        """The boards whose player has another seat in the same match."""
        seats = Counter(player for team in slot.match.teams for player in lineups.get(team, ()) if player)
        own = lineups.get(slot.team.name, ())
        return [board for board, player in enumerate(own, 1) if player and seats[player] > 1]


def club_day(
    actor: Actor, season: SeasonRow, club_id: int, day: date, now: datetime, *, to_check: bool = False
) -> ClubDay:
    """One that is only `to_check` drafts may lack the players' names, and the earlier lineups to start from."""
    actor.require_club(club_id)
    loaded = (load_for_checking if to_check else load_clubs)(season, [club_id], day)
    ids = [loaded.match_ids[match.key] for match in loaded.season.matches if match.first_date == day and match.is_dated]
    if not ids:
        raise NotFoundError(_("The club has no match on that date."))
    return day_in(season, loaded, matches_with_notices(ids), club_id, day, now)


def day_in(
    season: SeasonRow, loaded: Loaded, rows: Sequence[MatchRow], club_id: int, day: date, now: datetime
) -> ClubDay:
    """For a caller that has authorised the club, and loaded its part of the season and its matches."""
    matches = ((row, loaded.match(row)) for row in rows if row.first_date == day and row.is_dated and not row.bye)
    slots = [
        TeamSlot(row, match, side, now >= row.starts_at or match.card is not None)
        for row, match in matches
        for side in SIDES
        if row.teams[side].club_id == club_id
    ]
    slots.sort(key=lambda slot: loaded.season.teams[slot.team.name].seniority)
    return ClubDay(season, loaded.season, club_id, day, now, slots)
