"""Erasing a person from the registrations for events. The fees stay, without a name."""

from collections.abc import Collection

from sqlalchemy import update

from interclub.core.database import db
from interclub.core.write import Write
from interclub.events.models import event_by_id
from interclub.events.registration.models import RegistrationRow, RegistrationState, RegistrationTerms
from interclub.events.registration.operations import places
from interclub.events.registration.queries.roll import Roll
from interclub.people.models.people import ERASED
from interclub.people.personal_links import forget_mail
from interclub.site.privacy.queries.registrations import paid_by, registered_as, registrations_of
from interclub.site.privacy.queries.subjects import Subject


def erase_registrations(write: Write, subject: Subject, addresses: Collection[str]) -> None:
    """A single player who is not checked in is withdrawn. A child keeps its place if the parent is erased."""
    players, registrations = registered_as(subject), registrations_of(subject, addresses)
    for registration in registrations:
        erase_contacts(registration)
    for typed in players:
        registration = db.session.get_one(RegistrationRow, typed.registration_id)
        roll = Roll(event_by_id(typed.event_id))
        if registration.is_live and not (registration.team_name or roll.entry(registration)):
            places.leave(write, roll, registration, RegistrationState.WITHDRAWN)
        if registration.bill and not registration.team_name:
            registration.bill.debtor = ERASED
        typed.last_name = "" if typed.person_id else ERASED
        typed.first_name = typed.club = typed.sex = typed.nationality = ""
        typed.birth_date = typed.fide_id = None
    for column in (RegistrationRow.club_email, RegistrationTerms.director_email):
        db.session.execute(update(column.class_).where(column.in_(addresses)).values({column.key: ""}))


def erase_contacts(registration: RegistrationRow) -> None:
    """With its link, its mail, and who paid for it."""
    for line in paid_by([registration]):
        line.payer = line.account = ""
    forget_mail(registration)
    registration.token = None
    registration.email = registration.phone = registration.address = registration.club_email = ""
