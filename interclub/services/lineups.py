"""A club's lineups for one date: checked together, and saved together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from interclub.errors import ConflictError, NotFoundError, UserError
from interclub.language import _
from interclub.rules.common.digest import digest as digest_of
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.finding import Finding
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.play_offs import Breach, play_off_breaches
from interclub.rules.league.preview import Players, fielded, is_called_off, lineup_findings, starting_point
from interclub.rules.league.season import Season
from interclub.services.actor import Actor
from interclub.services.assessment import upheld_exclusions
from interclub.services.matchday import require_open
from interclub.services.write import Write, writing
from interclub.store.database import db
from interclub.store.loading import Loaded, load_clubs
from interclub.store.matches import LineupRow, MatchRow, matches_with_notices
from interclub.store.seasons import SeasonRow, TeamRow


@dataclass(frozen=True)
class Slot:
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
class Draft:
    players: Players
    #: What the form held when it was opened, which tells an edit from a team that was left alone.
    shown: Players


class LineupConflictError(ConflictError):
    def __init__(self, teams: Sequence[TeamName]) -> None:
        names = ", ".join(teams)
        super().__init__(_("Somebody else has saved %(teams)s meanwhile. Yours is not saved yet.", teams=names))
        self.teams = teams


class UnacknowledgedError(UserError):
    """The lineups break a rule, and the captain has not said that this is meant."""


@dataclass(frozen=True)
class ClubDay:
    row: SeasonRow
    season: Season
    club_id: int
    day: date
    now: datetime
    #: Highest team first.
    slots: Sequence[Slot]

    def boards(self, slot: Slot) -> int:
        return self.season.division_of(slot.team.name).boards

    def shown(self, slot: Slot) -> Players:
        return slot.saved or starting_point(self.season, slot.match, slot.side)

    def merged(self, drafts: Mapping[TeamName, Draft]) -> dict[TeamName, Players]:
        """A team that the captain left alone keeps what somebody else has saved meanwhile."""
        return {
            slot.team.name: slot.saved if slot.saved and draft.players == draft.shown else draft.players
            for slot in self.slots
            if slot.is_open and (draft := drafts.get(slot.team.name))
        }

    def findings(self, lineups: Mapping[TeamName, Players]) -> list[Finding]:
        """Those that can still be avoided: an open team's own, and what it does to a team that played earlier."""
        found = lineup_findings(self.season, self.now, self.club_id, self.day, lineups, upheld_exclusions(self.row))
        teams = {slot.team.name for slot in self.slots if slot.is_open}
        return [finding for finding in found if finding.team in teams or finding.evidence.get("team") in teams]

    def breaches(self, lineups: Mapping[TeamName, Players]) -> dict[TeamName, list[Breach]]:
        """A play-off has its own rule on who may play, and raises no findings."""
        found = {
            slot.team.name: play_off_breaches(self.season, slot.match, slot.side, lineups.get(slot.team.name, ()))
            for slot in self.slots
        }
        return {team: breaches for team, breaches in found.items() if breaches}

    def named_twice(self, slot: Slot, lineups: Mapping[TeamName, Players]) -> list[int]:
        """The boards whose player has another seat in the same match."""
        seats = Counter(player for team in slot.match.teams for player in lineups.get(team, ()) if player)
        own = lineups.get(slot.team.name, ())
        return [board for board, player in enumerate(own, 1) if player and seats[player] > 1]


def club_day(actor: Actor, season: SeasonRow, club_id: int, day: date, now: datetime) -> ClubDay:
    actor.require_club(club_id)
    loaded = load_clubs(season, [club_id], day)
    ids = [loaded.match_ids[match.key] for match in loaded.season.matches if match.first_date == day]
    if not ids:
        raise NotFoundError(_("The club has no match on that date."))
    return day_in(season, loaded, matches_with_notices(ids), club_id, day, now)


def day_in(
    season: SeasonRow, loaded: Loaded, rows: Sequence[MatchRow], club_id: int, day: date, now: datetime
) -> ClubDay:
    """For a caller that has authorised the club, and loaded its part of the season and its matches."""
    matches = ((row, loaded.match(row)) for row in rows if row.first_date == day and not row.bye)
    slots = [
        Slot(row, match, side, now >= row.starts_at or match.card is not None)
        for row, match in matches
        for side in SIDES
        if row.teams[side].club_id == club_id
    ]
    slots.sort(key=lambda slot: loaded.season.teams[slot.team.name].seniority)
    return ClubDay(season, loaded.season, club_id, day, now, slots)


def digest(findings: Sequence[Finding], breaches: Mapping[TeamName, Sequence[Breach]] | None = None) -> str:
    """An acknowledgement names the offences that were shown, so that it never covers others. Empty for none."""
    if not findings and not breaches:
        return ""
    seen = sorted(f"{finding.key} {finding.fingerprint}" for finding in findings)
    return digest_of([seen, breaches or {}])


def save_lineups(
    actor: Actor, season: SeasonRow, club_id: int, day: date, drafts: Mapping[TeamName, Draft], acknowledged: str = ""
) -> None:
    """All of them or none. `acknowledged` is the `digest` of the offences that the captain accepts."""
    with writing(actor) as write:
        screen = club_day(actor, season, club_id, day, write.now)
        require_open(actor, season)
        _refuse_overtaken(screen, drafts)
        lineups = screen.merged(drafts)
        changed = [slot for slot in screen.slots if _is_new(slot, lineups.get(slot.team.name))]
        saved = {slot.team.name: slot.saved for slot in screen.slots if slot.saved}
        for slot in changed:
            _refuse_impossible(screen, slot, saved | lineups)
        findings = screen.findings(lineups)
        if changed and digest(findings, screen.breaches(lineups)) not in ("", acknowledged):
            raise UnacknowledgedError(_("These lineups break a rule. Mend them, or confirm that you accept the cost."))
        for slot in changed:
            _append(write, slot, lineups[slot.team.name], [f for f in findings if f.team == slot.team.name])


def _is_new(slot: Slot, players: Players | None) -> bool:
    return players is not None and players != (slot.saved or (None,) * len(players))


def _refuse_overtaken(screen: ClubDay, drafts: Mapping[TeamName, Draft]) -> None:
    """By the start of the match, or by another captain's save."""
    conflicts = []
    for slot in screen.slots:
        draft = drafts.get(slot.team.name)
        if draft is None or draft.players == slot.saved or (slot.saved and draft.players == draft.shown):
            continue
        if slot.started:
            raise UserError(_("%(team)s has started: changes now go on the match card.", team=slot.team.name))
        if slot.saved not in (None, draft.shown):
            conflicts.append(slot.team.name)
    if conflicts:
        raise LineupConflictError(conflicts)


def _refuse_impossible(screen: ClubDay, slot: Slot, lineups: Mapping[TeamName, Players]) -> None:
    team, boards = slot.team.name, screen.boards(slot)
    listed = {None, *(entry.player_id for entry in screen.season.lists.get(screen.club_id, ()))}
    if len(lineups[team]) != boards:
        raise UserError(_("%(team)s plays on %(boards)s boards.", team=team, boards=boards))
    if not listed.issuperset(lineups[team]):
        raise UserError(_("%(team)s: pick the players from the strength list.", team=team))
    if screen.named_twice(slot, lineups):
        raise UserError(_("%(team)s: a player cannot sit on two boards of one match.", team=team))


def _append(write: Write, slot: Slot, players: Players, accepted: Sequence[Finding]) -> None:
    last = slot.row.lineup(slot.side)
    revision = last.revision + 1 if last else 1
    place = {"match_id": slot.row.id, "side": slot.side, "revision": revision}
    db.session.add(LineupRow(players=players, at=write.now, author_id=write.actor.user_id, **place))
    about = {"season": slot.row.season_id, "team": slot.team.name}
    after = about | {"players": players, "accepted": [[finding.code, finding.board] for finding in accepted]}
    write.audit(slot.subject, "lineup-saved", about | {"players": last.players} if last else None, after)
