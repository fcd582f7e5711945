"""A club's answer to a finding (art. 14 and 35.c)."""

from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import require_open
from interclub.league.assessment import reassess
from interclub.league.models.review import FindingRow, PleaRow, findings_where, pleas_on
from interclub.league.rulings.queries.rulings import charge, deadline_of, kinds_open
from interclub.rules.league.finding import Status
from interclub.rules.league.plea import PleaKind
from interclub.seasons.mail import season_mail
from interclub.seasons.models import TeamRow


def plead(
    actor: Actor,
    team: TeamRow,
    code: str,
    number: int,
    board: int | None,
    kind: PleaKind,
    text: str,
    seen: str | None = None,
) -> None:
    """On the team's finding with that code, in round `number`."""
    with writing(actor) as write:
        actor.require_club(team.club_id)
        season = team.series.season
        if kind is not PleaKind.FORCE_MAJEURE or season.archived:
            require_open(actor, season)
        reassess(write, season, ())
        place = {"team_id": team.id, "code": code, "round": number, "board": board}
        found = findings_where(*(getattr(FindingRow, name) == value for name, value in place.items()))
        if not found:
            raise ConflictError(_("That finding no longer exists: the card has changed."))
        (finding,) = found
        text = prose(text, None if kind is PleaKind.ACCEPT else _("Say what happened."))
        ruling = finding.ruling if finding.record.is_ruled else None
        if [(last.kind, last.text, last.ruling) for last in pleas_on(found)[finding.id][-1:]] == [(kind, text, ruling)]:
            return
        _require_open_to(finding, kind, write.now)
        if kind is PleaKind.ACCEPT:
            require_confirmed(seen, charge(finding.record))
        plea = PleaRow(kind=kind, text=text, ruling=ruling, at=write.now, author_id=actor.user_id, **place)
        db.session.add(plea)
        write.audit(f"team:{team.id}", "plea-made", after={"round": number, "board": board, "code": code, "kind": kind})
        reassess(write, season, finding.match.clubs)
        if kind is not PleaKind.ACCEPT:
            season_mail(write, season, users_with([Role.RTN]), "plea", plea=plea, team=team, match=finding.match)


def _require_open_to(finding: FindingRow, kind: PleaKind, now: datetime) -> None:
    kinds = kinds_open(finding, now)
    if kind not in kinds and finding.status is not Status.OPEN:
        raise UserError(_("This finding is no longer open. Write to the {director}, or appeal against the ruling."))
    if kind not in kinds:
        deadline = figures.deadline(deadline_of(finding), finding.match.season.rulebook.timezone)
        raise UserError(_("Force majeure can only excuse a forfeit or a delay, pleaded %(when)s.", when=deadline))
