"""Applying without an account. An application counts once the link in its mail is used."""

from sqlalchemy import delete

from interclub.core import text
from interclub.core.actor import VISITOR
from interclub.core.database import db
from interclub.core.language import _, current_language
from interclub.core.write import writing
from interclub.errors import NotFoundError, UserError
from interclub.people.personal_links import new_token
from interclub.rules.selections.call import InvitationState
from interclub.seasons.zones import day_of
from interclub.selections.models import CallApplicationRow, member_key
from interclub.selections.operations.access import CallWrite
from interclub.selections.queries import calls


def apply(call_id: int, number: str, email: str, motivation: str = "") -> None:
    """It answers alike for every member, so that it tells nobody who meets the conditions or has applied."""
    email = text.address(email)
    with writing(VISITOR, changes_facts=False) as write:
        call, player = calls.call_by_id(call_id), calls.member(number)
        if not calls.takes_applications(call):
            raise UserError(_("This selection takes no applications now."))
        if player is None:
            raise UserError(_("No member has the number %(number)s.", number=number[:20]))
        is_asked = any(one.motivated for one in call.preset.criteria)
        motivation = text.prose(motivation, _("Say why this player should be selected.") if is_asked else None)
        row = CallApplicationRow(call_id=call_id, person_id=player.person_id, email=email, motivation=motivation)
        row.language, row.token, row.sent_at = current_language(), new_token(), write.now
        db.session.add(row)
        write.housekeeping()
        days = calls.APPLICATION_LIFETIME.days
        write.mail([row], "selection-confirm", call=call, name=calls.public_name(player), days=days)


def confirm_application(token: str) -> None:
    """It counts from the day on which it was sent. Its link becomes the candidate's own."""
    with writing(VISITOR) as write:
        sent = calls.application_by_token(token)
        if sent is None:
            # A second tap finds the candidate.
            calls.candidate_by_token(token)
            return
        change, key = CallWrite(write, calls.call_by_id(sent.call_id)), member_key(sent.person_id)
        if change.row.finished_at:
            raise NotFoundError(_("This link does not work, or not any more."))
        row = change.loaded.rows.get(key) or change.add_candidate(key, person_id=sent.person_id)
        # Anybody can apply in any member's name, and must not get hold of what somebody else has begun.
        if row.email != sent.email and (row.email or row.invitation or row.reply or row.applied_on):
            raise UserError(_("This player is in the selection already, under another address. Ask the officer."))
        row.email, row.language, row.token = sent.email, sent.language, sent.token
        row.applied_on = min(row.applied_on or change.today, day_of(sent.sent_at))
        row.motivation = sent.motivation or row.motivation
        change.audit("applied", after={"applied_on": row.applied_on, "email": row.email}, of=row)
        db.session.execute(
            delete(CallApplicationRow).filter_by(call_id=sent.call_id, person_id=sent.person_id, email=sent.email)
        )
        change.tell(row, "selection-applied")


def withdraw_application(token: str) -> None:
    with writing(VISITOR) as write:
        row = calls.candidate_by_token(token)
        change = CallWrite(write, calls.call_by_id(row.call_id))
        if change.row.finished_at or change.loaded.verdict(row.key).state is not InvitationState.NONE:
            raise UserError(_("The application can no longer be withdrawn."))
        if row.applied_on:
            change.audit("application-withdrawn", before={"applied_on": row.applied_on}, of=row)
            row.applied_on, row.motivation = None, ""
