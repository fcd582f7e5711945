"""Filing, countersigning and withdrawing a dispute. Each step is audited and mailed.

A closed season takes these too, as no deadline waits for it.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import func, select

from interclub.cases.operations import steps
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role, User
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import recipients
from interclub.league.disputes.queries import DisputeGround, teams_of
from interclub.league.disputes.queries.cases import require_party, to_countersign
from interclub.league.models.disputes import DisputeRow, dispute_by_id
from interclub.rules.league.dispute import Deposit, DisputeKind
from interclub.seasons.mail import season_mail


def tell(
    write: Write,
    row: DisputeRow,
    action: str,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
) -> None:
    write.audit(row.subject, action, before, after)
    season_mail(write, row.season, _concerned(row), "dispute", dispute=row, action=action, at=write.now)


def _concerned(row: DisputeRow) -> list[User]:
    """Whoever filed it need not be a team's contact."""
    teams = row.match.teams if row.match else [row.team] if row.team else teams_of(row.season, row.club_id)
    author = [row.author] if row.author and Actor.of(row.author).acts_for(row.club_id) else []
    return [*recipients(*teams, rtn=True), *author]


def file(actor: Actor, ground: DisputeGround, text: str, posted_at: datetime | None = None) -> DisputeRow:
    """With `posted_at`, the RTN records one that came by post."""
    with writing(actor) as write:
        require_party(actor, ground.season, ground.club_id)
        at, text = _true_time(write, posted_at), prose(text, _("Say what happened, and what you ask for."))
        if earlier := _filed_before(ground, text):
            return earlier
        facts = _facts(ground, at)
        if obstacle := ground.obstacle(at):
            raise UserError(obstacle)
        last = db.session.scalar(select(func.max(DisputeRow.number)).where(DisputeRow.season_id == ground.season.id))
        row = DisputeRow(number=(last or 0) + 1, author_id=actor.user_id, at=at, text=text, **ground.columns)
        row.deposit = Deposit.DUE if ground.kind is DisputeKind.COMMISSION else None
        db.session.add(row)
        db.session.flush()
        tell(write, row, "dispute-filed", after=_by_post(posted_at) | facts)
        return row


def countersign(actor: Actor, dispute_id: int, version: str = "", posted_at: datetime | None = None) -> None:
    """Art. 38.j: it says that the reserve was seen, and admits nothing. A version may follow in the same time."""
    with writing(actor) as write:
        row = to_countersign(actor, dispute_id)
        at, version = _true_time(write, posted_at), prose(version)
        if row.countersigned_at and version in ("", row.version):
            return
        steps.require_pending(row)
        if row.version:
            raise ConflictError(_("The reserve is countersigned already, with another version."))
        if at < row.at:
            raise UserError(_("A countersignature cannot date from before the reserve."))
        steps.require_in_time(row.signature_deadline, at, row.season.rulebook.timezone)
        row.countersigned_at, row.version = row.countersigned_at or at, version
        tell(write, row, "dispute-countersigned", after=_by_post(posted_at))


def withdraw(actor: Actor, dispute_id: int) -> None:
    with writing(actor) as write:
        row = dispute_by_id(dispute_id)
        require_party(actor, row.season, row.club_id)
        if steps.withdraw(write, row):
            tell(write, row, "dispute-withdrawn")


def _true_time(write: Write, posted_at: datetime | None) -> datetime:
    if posted_at:
        write.actor.require(Role.RTN)
    return steps.sent_at(write, posted_at)


def _facts(ground: DisputeGround, at: datetime) -> dict[str, str]:
    if not ground.counts_from_facts:
        return {}
    if ground.facts_on is None or ground.facts_on > ground.season.rulebook.day_of(at):
        raise UserError(_("Give the day of the facts. It cannot lie after the complaint."))
    return {"facts_on": ground.facts_on.isoformat()}


def _by_post(posted_at: datetime | None) -> dict[str, str]:
    return {"posted_at": posted_at.isoformat()} if posted_at else {}


def _filed_before(ground: DisputeGround, text: str) -> DisputeRow | None:
    """The same text sent twice is filed once. A match may give rise to several reserves; a decision, to one appeal."""
    for row in ground.standing():
        if row.text == text:
            return row
        if ground.kind is DisputeKind.COMMISSION:
            raise ConflictError(_("The club has appealed against this already, in case %(number)s.", number=row.number))
    return None
