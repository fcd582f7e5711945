"""Erasing a person: the number stays in every table, and nothing says any more who bore it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from flask import current_app
from sqlalchemy import delete, select, update

from interclub.accounts.operations import accounts, profiles
from interclub.accounts.operations.accounts import release_teams
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import AuditEntry, Mail, PendingUpload, PersonalChange, league
from interclub.core.users import Role, RoleOffer, User
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import EntrantRow
from interclub.grades.models import REGISTER_TABLES
from interclub.league.availability.models import Answer
from interclub.league.hall.queries.conditions import analogue_requests
from interclub.league.models.lists import ListState, StrengthList
from interclub.league.press.models import PressContact
from interclub.league.season_folder.queries import without_needs
from interclub.people.erasure import BLANK, BLANK_MEMBER, BLANK_UNLESS_ADDED, blank_in
from interclub.people.models.fide import FideEntryRow
from interclub.people.models.people import ERASED, Officer, Person
from interclub.people.models.standing import BarRow, Residence
from interclub.people.personal_links import PersonalLink
from interclub.rating.models import RatingBasis, RatingEntrant
from interclub.seasons.models import SeasonRow
from interclub.selections.operations.candidates import forget_candidates
from interclub.site.privacy.operations.cases import erase_cases
from interclub.site.privacy.operations.registrations import erase_registrations
from interclub.site.privacy.queries.erasure import seasons_added, whole_names
from interclub.site.privacy.queries.identity import PersonTraces, identity_of, own_changes
from interclub.site.privacy.queries.mentions import mentions_of
from interclub.site.privacy.queries.subjects import Subject, subject_of

#: A finished event has kept its rankings and titles, so they do not depend on these any more.
BLANK_IN_EVENTS = BLANK | {"nationality": ""}


def erase(actor: Actor, key: str, other_names: Iterable[str] = ()) -> None:
    """Erasing twice does no harm. `other_names` are masked in texts too: a misspelling, or a name erased before."""
    with writing(actor) as write:
        erase_subject(write, subject_of(actor, key), other_names)
    _discard_files()


def erase_subject(
    write: Write, subject: Subject, other_names: Iterable[str] = (), *, last_admin_too: bool = False
) -> None:
    identity = identity_of(subject, whole_names(other_names))
    for user in subject.accounts:
        if Actor.of(user).has(Role.ADMIN) and not last_admin_too:
            accounts.keep_an_admin(user)
        _erase_account(write, user)
    erase_registrations(write, subject, identity.addresses)
    erase_cases(subject, identity)
    _drop_own_rows(subject, identity)
    forget_candidates(write, subject.person_ids)
    for mention in mentions_of(identity):
        mention.redact()
    for player in subject.event_players():
        _set(player, BLANK_IN_EVENTS | ({} if player.person_id else {"club": ""}))
        db.session.execute(update(EntrantRow).where(EntrantRow.id == player.entrant_id).values(token=None))
    if subject.person:
        _erase_person(subject, subject.person)
    # There is no telling which waiting member list has the name.
    db.session.execute(delete(PendingUpload))
    league().erased_at = write.now
    write.audit(subject.audit_subject, "person-erased")


def _erase_account(write: Write, user: User) -> None:
    """The row stays, because cards and rulings name it as their author."""
    user.grants.clear()
    user.email, user.name, user.phone = f"erased-{user.id}@erased.invalid", ERASED, ""
    user.password, user.active, user.invited_at, user.person_id = None, False, None, None
    user.second_factor = None
    profiles.end_sessions(user)
    release_teams(write, user)


def _drop_own_rows(subject: Subject, identity: PersonTraces) -> None:
    for officer in identity.offices:
        db.session.delete(officer)
    for hall, board in analogue_requests(subject.person_ids):
        hall.analogue_boards = tuple(one for one in hall.analogue_boards if one != board)
    for site in identity.venues:
        site.contact, site.publish_contact = "", False
    for statement in (
        delete(Mail).where(Mail.recipient.in_(identity.addresses)),
        delete(PressContact).where(PressContact.email.in_(identity.addresses)),
        delete(PersonalChange).where(PersonalChange.id.in_(select(AuditEntry.id).where(own_changes(subject)))),
        delete(RoleOffer).where(RoleOffer.email.in_(identity.addresses) | RoleOffer.person_id.in_(subject.person_ids)),
        delete(Answer).where(Answer.person_id.in_(subject.person_ids)),
        delete(PersonalLink).where(PersonalLink.person_id.in_(subject.person_ids)),
        delete(FideEntryRow).where(FideEntryRow.person_id.in_(subject.person_ids)),
        delete(Residence).where(Residence.person_id.in_(subject.person_ids)),
        delete(Officer).where(Officer.person_id.in_(subject.person_ids)),
        update(BarRow).where(BarRow.person_id.in_(subject.person_ids)).values(reason=""),
        *(delete(table).where(table.user_id.in_(subject.account_ids)) for table in REGISTER_TABLES),
        delete(RatingBasis).where(RatingBasis.person_id.in_(subject.person_ids)),
        update(RatingEntrant).where(RatingEntrant.person_id.in_(subject.person_ids)).values(name=ERASED, written_id=""),
    ):
        db.session.execute(statement)


def _erase_person(subject: Subject, person: Person) -> None:
    added = seasons_added(subject)
    _set(person, BLANK_MEMBER | BLANK_UNLESS_ADDED)
    for member in subject.memberships():
        _set(
            member, blank_in(db.session.get_one(SeasonRow, member.season_id).rulebook, added=member.season_id in added)
        )
    for revision in db.session.scalars(select(StrengthList)):
        revision.entries = without_needs(revision.entries, {person.id})
    for state in db.session.scalars(select(ListState)):
        if state.draft and (draft := without_needs(state.draft, {person.id})) != state.draft:
            state.draft, state.version = draft, state.version + 1


def _set(row: object, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, value)


def _discard_files() -> None:
    """There is no telling which PDF has the name; each is made again on request. Other nodes follow in `tidy`."""
    folder: Path = current_app.extensions["render_queue"].folder
    try:
        for path in folder.glob("*.pdf"):
            path.unlink(missing_ok=True)
    except OSError as error:
        message = _(
            "The person is erased, but %(file)s could not be removed: %(cause)s.",
            file=error.filename,
            cause=error.strerror,
        )
        raise UserError(message) from error
