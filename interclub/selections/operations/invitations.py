"""Invitations: sending them, their answers, and putting either right."""

from base64 import b64encode
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from io import BytesIO

from sqlalchemy import select

from interclub.core import text
from interclub.core.actor import SYSTEM, VISITOR, Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.pictures import read_picture
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.finance.operations import bills
from interclub.rules.selections.call import CallInvitation, CallReply, CandidateKey, InvitationState, answer_by
from interclub.rules.selections.proposal import propose
from interclub.seasons.zones import local_today
from interclub.selections.models import CallRow, CandidateRow
from interclub.selections.operations.access import CallWrite, changing, checked_day
from interclub.selections.queries import calls
from interclub.selections.queries.loading import load_call
from interclub.selections.queries.overview import planned_invitations, why_no_invitations


def invite(actor: Actor, call_id: int, keys: Collection[CandidateKey] | None = None, seen: str | None = None) -> int:
    """Invites those who are due, or these of them. `seen` is of the `planned_invitations`. Returns how many."""
    with changing(actor, call_id) as change:
        if cause := why_no_invitations(change.loaded):
            raise UserError(cause)
        planned = planned_invitations(change.loaded)
        if planned:
            require_confirmed(seen, planned)
        chosen = [one for one in planned if keys is None or one.key in keys]
        for one in chosen:
            row = change.candidate(one.key)
            row.email, row.language = one.email, one.language or row.language
            row.invitation = CallInvitation(one.criterion, answer_by(change.loaded.call, change.today), one.owed)
            row.lapse_told = False
            values = {"until": row.invitation.until, "email": row.email} | ({"owed": one.owed} if one.owed else {})
            change.audit("invited", after=values, of=row)
            send_invitation(change, row)
        return len(chosen)


def send_invitation(change: CallWrite, row: CandidateRow) -> None:
    change.tell(row, "selection-invited", verdict=change.loaded.verdict(row.key))


def extend(actor: Actor, call_id: int, key: CandidateKey, until: date) -> None:
    """An invitation that has lapsed comes back only while its place is free."""
    with changing(actor, call_id) as change:
        verdict, row, call = change.loaded.verdict(key), change.candidate(key), change.loaded.call
        if row.invitation is None or not (verdict.state.holds_place or verdict.state is InvitationState.LAPSED):
            raise UserError(_("There is no invitation to answer."))
        if checked_day(until) < change.today:
            raise UserError(_("The last day to answer must be today or later."))
        afresh = (replace(one, invitation=None, reply=None) if one.key == key else one for one in call.candidates)
        again = propose(replace(call, candidates=tuple(afresh)), change.today).by_key.get(key)
        if not (verdict.has_place or (again and again.has_place)):
            raise UserError(_("The place has gone to somebody else."))
        if until != row.invitation.until:
            change.audit("extended", {"until": row.invitation.until}, {"until": until}, row)
            row.invitation, row.lapse_told = replace(row.invitation, until=until), False
            if row.bill and row.reply is CallReply.ACCEPTED:
                _ask_costs(change, row, verdict.candidate.name)
            change.tell(row, "selection-extended")


def take_back(actor: Actor, call_id: int, key: CandidateKey) -> None:
    """Clears the invitation and the answer, so that the rules judge them afresh. What was paid is to be refunded."""
    with changing(actor, call_id) as change:
        verdict, row = change.loaded.verdict(key), change.candidate(key)
        if row.invitation or row.reply:
            change.audit("taken-back", {"until": row.invitation and row.invitation.until, "reply": row.reply}, of=row)
            row.invitation, row.reply, row.reply_note = None, None, ""
            if row.bill:
                bills.set_amount(change.write, row.bill, 0)
            if verdict.state.holds_place:
                change.tell(row, "selection-taken-back")


def record_reply(actor: Actor, call_id: int, key: CandidateKey, *, accepts: bool, note: str = "") -> None:
    """An answer that reached the officer another way. Somebody can decline before they are invited."""
    with changing(actor, call_id, finished_too=not accepts) as change:
        _reply(change, change.candidate(key), accepts, note)


def offer_of(row: CandidateRow, call: CallRow, state: InvitationState) -> tuple[object, ...]:
    """What an answer by the personal link is an answer to."""
    return row.invitation, call.terms, call.starts_on, state


def reply(token: str, *, accepts: bool, note: str = "", agrees: bool = False, seen: str | None = None) -> None:
    """`agrees` accepts the terms. `seen` is of `offer_of`."""
    with writing(VISITOR) as write:
        row = calls.candidate_by_token(token)
        change = CallWrite(write, calls.call_by_id(row.call_id))
        verdict = change.loaded.verdict(row.key)
        if row.reply and (row.reply is CallReply.ACCEPTED) == accepts:
            return
        if not verdict.state.holds_place:
            raise UserError(_("There is no invitation to answer."))
        require_confirmed(seen, offer_of(row, change.row, verdict.state))
        if accepts and change.row.preset.confirming.terms and not agrees:
            raise UserError(_("To accept the place, accept its terms."))
        _reply(change, row, accepts, note)
        _tell_officer(change, row.key)


def _reply(change: CallWrite, row: CandidateRow, accepts: bool, note: str) -> None:
    verdict = change.loaded.verdict(row.key)
    if row.reply and (row.reply is CallReply.ACCEPTED) == accepts:
        return
    if accepts:
        if verdict.state is not InvitationState.OPEN:
            raise UserError(_("There is no invitation to answer."))
        row.reply = CallReply.ACCEPTED
        _ask_costs(change, row, verdict.candidate.name)
    elif verdict.state is InvitationState.CONFIRMED:
        row.reply = CallReply.WITHDRAWN
        if row.bill:
            bills.lapse(change.write, row.bill)
    else:
        row.reply = CallReply.DECLINED
        if row.bill:
            bills.set_amount(change.write, row.bill, 0)
    row.reply_note = text.prose(note)
    change.audit("replied", after={"reply": row.reply, "note": row.reply_note}, of=row)
    change.tell(row, "selection-replied", verdict=load_call(change.row).verdict(row.key))


def _ask_costs(change: CallWrite, row: CandidateRow, name: str) -> None:
    assert row.invitation
    owed, until = row.invitation.owed, row.invitation.until
    if row.bill:
        bills.set_amount(change.write, row.bill, owed)
        row.bill.due_on = until
    elif owed:
        row.bill = bills.open_bill(change.write, change.row.subject, change.row.name, name, owed, until)


def _tell_officer(change: CallWrite, key: CandidateKey) -> None:
    now = load_call(change.row)
    due = [one.candidate.name for one in now.proposal.to_invite]
    change.write.mail(
        calls.officers_of(change.row), "selection-news", call=change.row, verdict=now.verdict(key), due=due
    )


def send_photo(token: str, content: bytes) -> None:
    """Any picture is cut to the size that the preset asks (art. 1.d)."""
    from PIL import ImageOps

    size = calls.call_by_id(calls.candidate_by_token(token).call_id).preset.confirming.photo
    if size is None:
        raise UserError(_("This selection needs no photo."))
    refusal = _("The photo must be a PNG, JPEG, GIF or WebP picture of 5 MB and 25 megapixels at most.")
    stored = BytesIO()
    ImageOps.fit(read_picture(content, refusal).convert("RGB"), size).save(stored, "JPEG", quality=90)
    with writing(VISITOR) as write:
        row = calls.candidate_by_token(token)
        change = CallWrite(write, calls.call_by_id(row.call_id))
        # A photo after the last day would bring back an invitation whose place has moved on.
        if not change.loaded.verdict(row.key).state.holds_place:
            raise UserError(_("There is no invitation to answer."))
        row.photo = b64encode(stored.getvalue()).decode()
        change.audit("photo", of=row)


def report_lapses() -> int:
    """Tells the officer of invitations that have lapsed. Gives how many."""
    with writing(SYSTEM, changes_facts=False) as write:
        write.housekeeping()
        lapsed = 0
        changes: dict[int, CallWrite] = {}
        for row in overdue_invitations():
            row.lapse_told = True
            change = changes.setdefault(row.call_id, CallWrite(write, calls.call_by_id(row.call_id)))
            if change.loaded.verdict(row.key).state is InvitationState.LAPSED:
                _tell_officer(change, row.key)
                lapsed += 1
        return lapsed


def overdue_invitations() -> list[CandidateRow]:
    untold = select(CandidateRow).where(CandidateRow.invitation.is_not(None), ~CandidateRow.lapse_told)
    return [row for row in db.session.scalars(untold) if row.invitation and row.invitation.until < local_today()]
