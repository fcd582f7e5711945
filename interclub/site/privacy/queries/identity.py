"""Every name and address by which a person has been known here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, or_, select

from interclub.accounts.queries import account_subject
from interclub.core.database import db
from interclub.core.models import AuditEntry, PersonalChange
from interclub.core.users import RoleOffer, User
from interclub.grades.models import register_subject
from interclub.league.availability import queries
from interclub.league.members.queries import register
from interclub.league.members.queries.register import PERSONAL
from interclub.people.erasure import Name, fide_numbers, forms, unshared
from interclub.people.models.people import ERASED, Officer
from interclub.people.queries.redaction import Redactor
from interclub.people.queries.standing import clubs_of
from interclub.seasons.sites import SiteRow
from interclub.selections.queries.calls import addresses_of_others, candidate_subjects
from interclub.site.privacy.queries.events import edits
from interclub.site.privacy.queries.registrations import typed_details
from interclub.site.privacy.queries.subjects import Subject


@dataclass(frozen=True)
class PersonTraces:
    #: Finds the whole name, and contact details.
    strict: Redactor
    #: Also finds the last name alone, if nobody else has it.
    prose: Redactor
    #: Of the accounts, now and in the past, unless another account has it now.
    addresses: set[str]
    offices: Sequence[Officer]
    venues: Sequence[SiteRow]


def own_changes(subject: Subject) -> ColumnElement[bool]:
    """A condition on the audit log: the entry is about the subject."""
    subjects = [*map(account_subject, subject.accounts), *map(queries.availability_subject, subject.person_ids)]
    subjects += candidate_subjects(subject.person_ids)
    subjects += map(register_subject, subject.account_ids)
    subjects += (f"member:{member.season_id}:{member.id}" for member in subject.memberships())
    return or_(AuditEntry.subject.in_([*subjects, subject.audit_subject]), AuditEntry.id.in_(list(edits(subject))))


def identity_of(subject: Subject, other_names: Iterable[str] = ()) -> PersonTraces:
    """`other_names` are whole names that no record has."""
    past = _personal_values(own_changes(subject)) + [{"name": name} for name in other_names]
    people = [
        {name: getattr(row, name) for name in PERSONAL} for row in (*subject.memberships(), subject.person) if row
    ]
    people += [
        {name: getattr(row, name) for name in ("last_name", "first_name", "fide_id")} for row in subject.event_players()
    ]
    people += typed_details(subject)
    spelled = (one["fide_name"].partition(",") for one in (*past, *people) if one.get("fide_name"))
    people += [{"last_name": last.strip(), "first_name": first.strip()} for last, _comma, first in spelled]
    known = past + people + [{"name": user.name, "email": user.email, "phone": user.phone} for user in subject.accounts]
    if party := subject.party:
        known.append({"email": party.email} | ({"name": party.name} if party.sender == party.name else {}))
    offered = db.session.scalars(select(RoleOffer.email).where(RoleOffer.person_id.in_(subject.person_ids)))
    known += [{"email": email} for email in offered]
    accounts = set(db.session.scalars(select(User.email).where(User.id.not_in(subject.account_ids))))
    accounts |= addresses_of_others(subject.person_ids) - {user.email for user in subject.accounts}
    addresses = _all(known, "email") - accounts
    offices, terms = _offices(subject, Redactor(_names(known)), addresses)
    known += terms
    # A club's mailbox or telephone passes from one officer to the next.
    others = [one for one in db.session.scalars(select(Officer)) if one not in offices]
    phones = _all(known, "phone") - ({one.phone for one in others} - {user.phone for user in subject.accounts})
    details = _all(known, "email") - accounts - {one.email for one in others}
    details |= fide_numbers(one.get("fide_id") for one in known)
    names, alone = _names(known), unshared(_all(known, "last_name"), subject.person_ids)
    venues = _venues(Redactor(names, alone, details, phones))
    details |= {site.contact for site in venues}
    strict, prose = (Redactor(names, surnames, details, phones) for surnames in ((), alone))
    return PersonTraces(strict, prose, addresses, offices, venues)


def _names(known: Sequence[dict[str, Any]]) -> set[Name]:
    """The history has only the half of a name that changed, so each first name goes with each last name."""
    pairs = [(first, last) for first in {"", *_all(known, "first_name")} for last in _all(known, "last_name")]
    pairs = [pair for pair in pairs if pair[0]] or pairs
    return {name for pair in (*pairs, *(("", whole) for whole in _all(known, "name"))) for name in forms(*pair)}


def _offices(subject: Subject, name: Redactor, addresses: set[str]) -> tuple[list[Officer], list[dict[str, Any]]]:
    """Those held now, and the contact details given for any, now or earlier. A name counts only in their own clubs."""
    clubs: set[int | None] = {club_id for person in subject.person_ids for club_id in clubs_of(person)}
    clubs |= {grant.club_id for user in subject.accounts for grant in user.grants}
    current = {user.email for user in subject.accounts}
    held = [
        one
        for one in db.session.scalars(select(Officer))
        if one.email in current or ((one.club_id in clubs or one.email in addresses) and name.finds(one.name))
    ]
    terms = _personal_values(AuditEntry.subject.in_([register.club_subject(club) for club in clubs if club]))
    terms = [term for term in terms if "email" in term and name.finds(term["name"])]
    return held, terms + [{"email": one.email, "phone": one.phone} for one in held]


def _venues(redactor: Redactor) -> list[SiteRow]:
    sites = db.session.scalars(select(SiteRow).where(SiteRow.contact != ""))
    return [site for site in sites if redactor.finds(site.contact)]


def _personal_values(which: ColumnElement[bool]) -> list[dict[str, Any]]:
    query = select(PersonalChange.before, PersonalChange.after).join(AuditEntry).where(which)
    return [values for row in db.session.execute(query) for values in row]


def _all(values: Iterable[dict[str, Any]], key: str) -> set[str]:
    return {str(one[key]) for one in values if one.get(key)} - {ERASED}
