"""Naming a panel, deciding a case, carrying that out, and reopening a case that ended by mistake."""

from collections.abc import Mapping

from sqlalchemy import delete

from interclub.cases.models import CaseRow, CaseStatement, CaseVote, PanelMember
from interclub.cases.operations import filing, steps
from interclub.cases.operations.sanctions import follow_sanction
from interclub.cases.queries import case_to_decide, own_case, own_forum, panel_of
from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.people.models.people import ERASED
from interclub.rules.common.cases import CaseKind, DisputeOutcome, PanelVote, panel_outcome
from interclub.rules.common.text import fold


def name_panel(actor: Actor, about: str, names: Mapping[int, str]) -> None:
    """By seat. Votes that were cast keep the names of that time."""
    with writing(actor) as write:
        seats = range(len(own_forum(actor, about).seats))
        new = {seat: name for seat in seats if (name := text.line(names.get(seat, "")))}
        people = [fold(name) for name in new.values() if name != ERASED]
        if len(set(people)) < len(people):
            raise UserError(_("Nobody can hold two seats."))
        if new != (old := panel_of(about)):
            db.session.execute(delete(PanelMember).filter_by(about=about))
            db.session.add_all(PanelMember(about=about, seat=seat, name=name) for seat, name in new.items())
            before, after = ({"members": ", ".join(one.values())} for one in (old, new))
            write.audit(about, "case.panel-named", before, after, personal=True)


def decide(
    actor: Actor,
    case_id: int,
    reason: str,
    outcome: DisputeOutcome | None = None,
    votes: Mapping[int, PanelVote] | None = None,
) -> None:
    """A panel's outcome follows from its `votes`, which go by seat."""
    with writing(actor) as write:
        row, forum = case_to_decide(actor, case_id)
        filing.require_confirmed_case(row)
        cast = _votes(row, votes or {})
        decision = steps.new_decision(row, panel_outcome(one.vote for one in cast) if cast else outcome, reason)
        if decision is None:
            return
        allowed = decision[0] is DisputeOutcome.ALLOWED
        if allowed and row.kind is CaseKind.SANCTION:
            filing.require_time_to_sanction(write, forum)
            if row.answer_deadline and row.awaits_view(write.now):
                shown = figures.deadline(row.answer_deadline, forum.zone)
                message = _("The party is heard first: it may give its view %(deadline)s.", deadline=shown)
                raise UserError(message)
        steps.end(write, row, *decision)
        row.votes = cast
        row.to_carry_out = allowed and not follow_sanction(write, row.against or row, forum)
        if allowed and row.against:
            row.against.to_carry_out = False
        filing.tell(write, row, forum, "case.decided", after={"outcome": row.outcome, "kind": row.kind})


def _votes(row: CaseRow, votes: Mapping[int, PanelVote]) -> list[CaseVote]:
    """Empty if no panel decides."""
    if not (seats := range(len(row.procedure.seats))):
        return []
    panel = panel_of(row.about)
    if any(seat not in panel for seat in seats):
        raise UserError(_("Name every member of the panel first."))
    if any(seat not in votes for seat in seats):
        raise UserError(_("Give each member's vote, or mark them as absent."))
    if all(votes[seat] is PanelVote.NONE for seat in seats):
        raise UserError(_("Nobody has voted."))
    return [CaseVote(seat=seat, name=panel[seat], vote=votes[seat]) for seat in seats]


def mark_carried_out(actor: Actor, case_id: int, *, done: bool = True) -> None:
    with writing(actor) as write:
        row, _forum = own_case(actor, case_id)
        if row.outcome is not DisputeOutcome.ALLOWED:
            raise UserError(_("This case has no decision to carry out."))
        if row.to_carry_out == done:
            row.to_carry_out = not done
            write.audit(row.subject, "case.carried-out" if done else "case.not-carried-out")


def reopen(actor: Actor, case_id: int, reason: str) -> None:
    """The history keeps the decision that is taken back. What was done by hand because of it stays as it is."""
    with writing(actor) as write:
        row, forum = case_to_decide(actor, case_id)
        reason, before = text.prose(reason, _("Give a reason.")), {"outcome": row.outcome, "kind": row.kind}
        former = {"reason": row.reason}
        rival = (row.against or row).standing_appeal
        steps.reopen(row, rival.id if rival and rival is not row else None)
        if row.against and not row.against.is_decided:
            raise UserError(_("There is no decision here to appeal against."))
        if before["outcome"] is DisputeOutcome.ALLOWED:
            is_done = follow_sanction(write, row.against or row, forum)
            if row.against and row.against.sanction:
                row.against.to_carry_out = not is_done
        row.votes, row.to_carry_out, row.remind_at = [], False, filing.next_reminder(row, write.now)
        row.statements.append(CaseStatement(at=write.now, name=filing.author_name(write), text=reason, reopens=True))
        if former["reason"]:
            write.audit(row.subject, "case.decision-taken-back", before=former, personal=True)
        filing.tell(write, row, forum, "case.reopened", before=before)
