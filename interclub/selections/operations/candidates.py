"""What the officer records of a candidate: an application, a nomination, details, and the board's exceptions."""

import re
from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from sqlalchemy import select

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import Write
from interclub.errors import UserError
from interclub.events.queries.applicants import checked_name
from interclub.finance.operations import bills
from interclub.people.models.people import ERASED, Person
from interclub.people.personal_links import forget, new_token
from interclub.people.queries.clearance import residences
from interclub.people.residence import note_residence
from interclub.rules.selections.call import BoardDecision, CandidateKey, Particulars
from interclub.rules.selections.settings import CriterionKind
from interclub.selections.models import CallApplicationRow, CandidateRow, member_key, team_key
from interclub.selections.operations.access import CallWrite, Values, changing, checked_day
from interclub.selections.operations.invitations import send_invitation
from interclub.selections.queries.calls import member

MAX_RATING, MAX_GAMES = 3000, 2000


def add_candidate(
    actor: Actor,
    call_id: int,
    who: str,
    criterion_key: str = "",
    *,
    region: str = "",
    applied_on: date | None = None,
    motivation: str = "",
    email: str = "",
) -> CandidateKey:
    """`who` is a member's number or a team's name. With no criterion they are only listed, to ask for an exception."""
    with changing(actor, call_id) as change:
        row, criterion = _row_of(change, who), change.row.preset.criterion(criterion_key)
        if criterion_key and criterion is None:
            raise UserError(_("Choose one of the criteria."))
        if email.strip():
            _set_details(change, row, {"email": email})
        if criterion is None:
            change.audit("details", of=row)
        elif criterion.kind is CriterionKind.APPLICATION:
            if (applied_on := checked_day(applied_on or change.today)) > change.today:
                raise UserError(_("An application cannot be received later than today."))
            row.applied_on, row.motivation = applied_on, text.prose(motivation) or row.motivation
            change.audit("applied", after={"applied_on": applied_on}, of=row)
        else:
            region = region if criterion.largest_region is not None else ""
            if criterion.largest_region is not None and region not in change.loaded.call.regions:
                raise UserError(_("Choose the regional federation that nominates."))
            if (row.nominated_for, row.region) != (criterion.key, region):
                row.nomination = 1 + max((one.nomination for one in change.loaded.rows.values()), default=0)
                row.nominated_for, row.region = criterion.key, region
                change.audit("nominated", after={"criterion": criterion.title, "region": region}, of=row)
        return row.key


def _row_of(change: CallWrite, who: str) -> CandidateRow:
    if change.row.preset.teams:
        name = checked_name(who)
        return change.loaded.rows.get(team_key(name)) or change.add_candidate(team_key(name), team_name=name)
    found = member(who)
    if found is None or found.person_id is None:
        raise UserError(_("No member has the number %(number)s.", number=who[:20]))
    key = member_key(found.person_id)
    return change.loaded.rows.get(key) or change.add_candidate(key, person_id=found.person_id)


def withdraw_claim(actor: Actor, call_id: int, key: CandidateKey, *, nomination: bool) -> None:
    """Takes away the nomination, or else the application."""
    with changing(actor, call_id) as change:
        row = change.candidate(key)
        if nomination and row.nominated_for:
            row.nominated_for, row.region, row.nomination = "", "", 0
            change.audit("nomination-withdrawn", of=row)
        elif not nomination and row.applied_on:
            change.audit("application-withdrawn", before={"applied_on": row.applied_on}, of=row)
            row.applied_on, row.motivation = None, ""


def details_of(row: CandidateRow | None, person: Person | None) -> dict[str, Any]:
    """What `set_details` can set. `resident_since` is the member's own record, which events read too."""
    entered = asdict(row.entered if row else Particulars())
    since = residences([person.id]).get(person.id) if person else None
    return {
        "email": row.email if row else "",
        "language": row.language if row else None,
        "photo_elsewhere": bool(row and row.photo_elsewhere),
        "resident_since": since,
        "lives_abroad": entered.pop("resident") is False and since is None,
    } | entered


def set_details(actor: Actor, call_id: int, key: CandidateKey, values: Values, seen: str | None = None) -> None:
    """`values` are some of `details_of`. A new address gets a new link, and the invitation if that stands."""
    with changing(actor, call_id) as change:
        message = _("Somebody else has changed these details meanwhile. Save again to replace theirs.")
        require_confirmed(seen, details_of(change.loaded.rows.get(key), change.loaded.people.get(key)), message)
        _set_details(change, change.candidate(key), values)


def _set_details(change: CallWrite, row: CandidateRow, values: Values) -> None:
    person = db.session.get(Person, row.person_id) if row.person_id else None
    before, entered = details_of(row, person), dict(values)
    typed = entered.pop("email", row.email).strip()
    row.email = typed and text.address(typed)
    row.language = text.language(entered.pop("language", row.language))
    row.photo_elsewhere = entered.pop("photo_elsewhere", row.photo_elsewhere)
    since, is_abroad = (entered.pop(name, before[name]) for name in ("resident_since", "lives_abroad"))
    if since and is_abroad:
        raise UserError(_("Give the day since which they live in the country, or tick that they live abroad."))
    if since and since > change.today:
        raise UserError(_("The residence cannot begin later than today."))
    if person and since != before["resident_since"]:
        note_residence(person.id, since)
    row.entered = _checked(replace(row.entered, **entered, resident=False if is_abroad else None))
    change.audit_changes("details", before, details_of(row, person), row)
    if row.email != before["email"]:
        if before["email"]:
            row.token = new_token()
        verdict = change.loaded.proposal.by_key.get(row.key)
        if verdict and verdict.state.holds_place:
            send_invitation(change, row)


def _checked(entered: Particulars) -> Particulars:
    nationality, federation = ((one or "").strip().upper() or None for one in (entered.nationality, entered.federation))
    if not all(re.fullmatch("[A-Z]{3}", one) for one in (nationality, federation) if one):
        raise UserError(_("Give a country as FIDE writes it, such as {country}."))
    if not (0 <= (entered.fide_rating or 0) <= MAX_RATING and 0 <= (entered.games or 0) <= MAX_GAMES):
        raise UserError(
            _("A rating is 0 to %(rating)s, and games are 0 to %(games)s.", rating=MAX_RATING, games=MAX_GAMES)
        )
    return replace(entered, nationality=nationality, federation=federation)


def exception_of(row: CandidateRow | None) -> dict[str, Any]:
    return {name: getattr(row, name, None) or None for name in ("request", "decision", "reason")}


def set_exception(
    actor: Actor,
    call_id: int,
    key: CandidateKey,
    request: str,
    decision: BoardDecision | None = None,
    reason: str = "",
    seen: str | None = None,
) -> None:
    """Art. 1.c. A request with no decision is acknowledged and waits. With neither, the exception is taken away."""
    is_answer = decision not in (None, BoardDecision.EXCLUDE)
    request = text.prose(request, _("Record what was asked, and why.") if is_answer else None)
    reason = text.prose(reason, _("Give the board's reasons.") if decision else None)
    if reason and decision is None:
        raise UserError(_("Choose the board's decision, or leave its reasons empty."))
    with changing(actor, call_id) as change:
        before = exception_of(change.loaded.rows.get(key))
        require_confirmed(
            seen, before, _("Somebody else has changed these details meanwhile. Save again to replace theirs.")
        )
        if decision is BoardDecision.EXCLUDE and change.loaded.verdict(key).state.holds_place:
            raise UserError(_("An invitation stands. Clear it first, so that they are told."))
        row = change.candidate(key)
        row.request, row.decision, row.reason = request, decision, reason
        change.audit_changes("exception", before, exception_of(row), row)
        if before != exception_of(row):
            change.tell(row, "selection-exception")


def forget_candidates(write: Write, person_ids: Collection[str]) -> None:
    """For an erasure. A bill stays in the books, without the name, and nothing more is asked."""
    candidates = db.session.scalars(select(CandidateRow).where(CandidateRow.person_id.in_(person_ids))).all()
    waiting = db.session.scalars(select(CallApplicationRow).where(CallApplicationRow.person_id.in_(person_ids))).all()
    for bill in (row.bill for row in candidates if row.bill):
        bill.debtor = ERASED
        bills.lapse(write, bill)
    rows: list[CandidateRow | CallApplicationRow] = [*candidates, *waiting]
    for row in rows:
        forget(row)
