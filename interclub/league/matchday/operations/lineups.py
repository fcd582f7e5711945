"""Saving all of a club's lineups for one date together."""

from collections.abc import Mapping, Sequence
from datetime import date

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import require_open
from interclub.league.matchday.queries.lineups import ClubDay, LineupDraft, Offences, TeamSlot, club_day
from interclub.league.matchday.queries.problems import declined_in, keys_of, problems_of
from interclub.league.models.matches import LineupRow
from interclub.rules.league.finding import Finding
from interclub.rules.league.lineup_problems import LineupProblem, ProblemKind
from interclub.rules.league.match import TeamName
from interclub.rules.league.preview import Players
from interclub.seasons.models import SeasonRow


class LineupConflictError(ConflictError):
    def __init__(self, teams: Sequence[TeamName]) -> None:
        names = ", ".join(teams)
        super().__init__(_("Somebody else has saved %(teams)s meanwhile. Yours is not saved yet.", teams=names))
        self.teams = teams


def save_lineups(
    actor: Actor, season: SeasonRow, club_id: int, day: date, drafts: Mapping[TeamName, LineupDraft], seen: str = ""
) -> None:
    """All of them or none. `seen` is the fingerprint of the `Offences` that the captain accepts."""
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
        if changed and (offences := Offences.of(screen, findings, lineups)):
            require_confirmed(
                seen, offences, _("These lineups break a rule. Fix them, or confirm that you accept the cost.")
            )
        declined = declined_in(season, [club_id], write.now)
        for slot in changed:
            _append(write, slot, lineups[slot.team.name], problems_of(screen, slot, lineups, findings, declined))


def _is_new(slot: TeamSlot, players: Players | None) -> bool:
    return players is not None and players != (slot.saved or (None,) * len(players))


def _refuse_overtaken(screen: ClubDay, drafts: Mapping[TeamName, LineupDraft]) -> None:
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


def _refuse_impossible(screen: ClubDay, slot: TeamSlot, lineups: Mapping[TeamName, Players]) -> None:
    team, boards = slot.team.name, screen.boards(slot)
    listed = {None, *(entry.player_id for entry in screen.season.list_of(screen.club_id))}
    if len(lineups[team]) != boards:
        raise UserError(_("%(team)s plays on %(boards)s boards.", team=team, boards=boards))
    if not listed.issuperset(lineups[team]):
        raise UserError(_("%(team)s: pick the players from the strength list.", team=team))
    if screen.named_twice(slot, lineups):
        raise UserError(_("%(team)s: a player cannot sit on two boards of one match.", team=team))


def _append(write: Write, slot: TeamSlot, players: Players, problems: Sequence[LineupProblem]) -> None:
    """The page that follows shows the `problems`, so no mail need tell of them."""
    accepted = [one.cause for one in problems if one.kind is ProblemKind.OFFENCE and isinstance(one.cause, Finding)]
    last = slot.row.lineup(slot.side)
    revision = last.revision + 1 if last else 1
    place = {"match_id": slot.row.id, "side": slot.side, "revision": revision}
    values = {"players": players, "known_problems": keys_of(problems)}
    db.session.add(LineupRow(at=write.now, author_id=write.actor.user_id, **place, **values))
    about = {"season": slot.row.season_id, "team": slot.team.name}
    after = about | {"players": players, "accepted": [[finding.code, finding.board] for finding in accepted]}
    write.audit(slot.subject, "lineup-saved", about | {"players": last.players} if last else None, after)
