"""A club's answer to a finding (art. 14 and 35.c)."""

from datetime import datetime

from interclub.errors import ConflictError, UserError
from interclub.language import _, figures
from interclub.rules.league.codes import ROUTINE, Code
from interclub.rules.league.finding import Status
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.review import plea_deadline
from interclub.services.actor import Actor
from interclub.services.matchday import require_open
from interclub.services.texts import prose
from interclub.services.write import writing
from interclub.store.accounts import Role, users_with
from interclub.store.database import db
from interclub.store.review import FindingRow, PleaRow, findings_where, pleas_on
from interclub.store.seasons import TeamRow

#: What force majeure can excuse.
EXCUSABLE = ROUTINE | {Code.TEAM_FORFEIT}


def kinds_open(finding: FindingRow, now: datetime) -> list[PleaKind]:
    """An open finding can be answered until it is ruled on; force majeure has its own deadline."""
    if finding.status is not Status.OPEN or finding.match.season.archived or finding.match.season.closed_at:
        return []
    in_time = plea_deadline(finding.match.season.rulebook, finding.match.starts_at).met_by(now)
    return [kind for kind in PleaKind if kind is not PleaKind.FORCE_MAJEURE or (in_time and finding.code in EXCUSABLE)]


def plead(actor: Actor, team: TeamRow, code: Code, number: int, board: int | None, kind: PleaKind, text: str) -> None:
    """On the team's finding with that code, in round `number`."""
    with writing(actor) as write:
        actor.require_club(team.club_id)
        season = team.series.season
        require_open(actor, season)
        write.reassess(season, ())
        place = {"team_id": team.id, "code": code, "round": number, "board": board}
        found = findings_where(*(getattr(FindingRow, name) == value for name, value in place.items()))
        if not found:
            raise ConflictError(_("That finding no longer exists: the card has changed."))
        (finding,) = found
        text = prose(text, None if kind is PleaKind.ACCEPT else _("Say what happened."))
        if [(last.kind, last.text) for last in pleas_on(found)[finding.id][-1:]] == [(kind, text)]:
            return
        _require_open_to(finding, kind, write.now)
        plea = PleaRow(kind=kind, text=text, at=write.now, author_id=actor.user_id, **place)
        db.session.add(plea)
        write.audit(f"team:{team.id}", "plea-made", after={"round": number, "board": board, "code": code, "kind": kind})
        write.reassess(season, finding.match.clubs)
        if kind is not PleaKind.ACCEPT:
            write.mail(users_with([Role.RTN]), "plea", plea=plea, team=team, match=finding.match)


def _require_open_to(finding: FindingRow, kind: PleaKind, now: datetime) -> None:
    kinds = kinds_open(finding, now)
    if not kinds:
        raise UserError(_("This finding is no longer open. Write to the RTN, or appeal against the ruling."))
    if kind not in kinds:
        rulebook = finding.match.season.rulebook
        deadline = figures.deadline(plea_deadline(rulebook, finding.match.starts_at), rulebook.timezone)
        raise UserError(_("Force majeure can only excuse a forfeit or a delay, pleaded %(when)s.", when=deadline))
