"""Carrying erasures and requests for initials over a restore, which would otherwise bring the names back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, func, select

from interclub.accounts import queries
from interclub.cases.models import CaseRow
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.core.users import User
from interclub.core.write import writing
from interclub.events.models import EventRow, PlayerRow
from interclub.events.registration.models import RegisteredPlayer, RegistrationRow
from interclub.people.erasure import BLANK, BLANK_UNLESS_ADDED
from interclub.people.models.people import ERASED, InitialsRequest, Person, erased_ids
from interclub.rules.common.ids import is_member
from interclub.site.privacy.operations.cases import forget_contact
from interclub.site.privacy.operations.erasing import erase_subject
from interclub.site.privacy.operations.registrations import erase_contacts
from interclub.site.privacy.queries.subjects import Subject, registered_guest

#: An id may be somebody else's in a backup, so an account goes with the start of its history,
Account = tuple[int, datetime | None]
#: and an event's player with the event's seed.
Entry = tuple[int, str]


@dataclass(frozen=True)
class Requests:
    """What a database has granted."""

    erased_people: set[str]
    erased_accounts: set[Account]
    erased_entries: set[Entry]
    initials_people: set[str]
    initials_entries: set[Entry]
    erased_registered: set[Entry]
    erased_senders: set[Entry]
    #: By a case's id and time, whether its party's name went too, or only the address.
    erased_parties: dict[tuple[int, datetime], bool]


def granted() -> Requests:
    return Requests(
        erased_ids(),
        {_account(user) for user in db.session.scalars(select(User).filter_by(name=ERASED))},
        _entries(PlayerRow.last_name == ERASED),
        set(filter(None, db.session.scalars(select(InitialsRequest.person_id)))),
        _entries(PlayerRow.id.in_(select(InitialsRequest.event_player_id))),
        _entries(RegisteredPlayer.last_name == ERASED, of=RegisteredPlayer),
        _entries(RegistrationRow.token.is_(None), of=RegistrationRow),
        {(row.id, row.at): ERASED in row.name for row in db.session.scalars(select(CaseRow).filter_by(token=None))},
    )


def grant_again(earlier: Requests) -> list[str]:
    """Grants those that the database lacks, and takes none back. Returns the keys of their subjects."""
    held = granted()
    erased, shortened = _to_erase(earlier, held), _to_shorten(earlier, held)
    senders = _rows(RegistrationRow, earlier.erased_senders - held.erased_senders)
    linked = db.session.scalars(select(CaseRow).where(CaseRow.token.is_not(None)))
    cases = [row for row in linked if (row.id, row.at) in earlier.erased_parties]
    erased += [Subject(None, [], party=row) for row in cases if earlier.erased_parties[row.id, row.at]]
    if not (erased or shortened or senders or cases):
        # A write that stores nothing rolls back, and would take the restore with it.
        return []
    with writing(SYSTEM) as write:
        for subject in erased:
            erase_subject(write, subject, last_admin_too=True)
        for registration in senders:
            erase_contacts(registration)
            write.housekeeping()
        for case in cases:
            forget_contact(case)
            write.housekeeping()
        for subject in shortened:
            person, guest = subject.person, subject.guest
            db.session.add(InitialsRequest(person_id=person and person.id, event_player_id=guest and guest.id))
            write.audit(subject.audit_subject, "initials-asked")
        return list(dict.fromkeys(subject.key for subject in (*erased, *shortened)))


def _to_erase(earlier: Requests, held: Requests) -> list[Subject]:
    """An account goes only if it was erased itself: the backup may link it to the wrong member."""
    accounts = earlier.erased_accounts - held.erased_accounts
    users = db.session.scalars(select(User).where(User.id.in_([number for number, _since in accounts]))).all()
    users = [user for user in users if _account(user) in accounts]
    numbers = earlier.erased_people - held.erased_people
    people = _people(numbers)
    # One who joined after the backup gets the mark too, or the next member list would name them again.
    unknown = sorted(filter(is_member, numbers - {person.id for person in people}))
    people += [Person(id=number, **BLANK, **BLANK_UNLESS_ADDED) for number in unknown]
    db.session.add_all(people)
    db.session.flush()
    return [
        *(Subject(person, [user for user in users if user.person_id == person.id]) for person in people),
        *(Subject(None, [user]) for user in users if user.person_id not in numbers),
        *_guests(earlier.erased_entries - held.erased_entries),
        *map(registered_guest, _rows(RegisteredPlayer, earlier.erased_registered - held.erased_registered)),
    ]


def _to_shorten(earlier: Requests, held: Requests) -> list[Subject]:
    people = _people(earlier.initials_people - held.initials_people)
    return [*(Subject(person, []) for person in people), *_guests(earlier.initials_entries - held.initials_entries)]


def _account(user: User) -> Account:
    return user.id, db.session.scalar(select(func.min(AuditEntry.at)).filter_by(subject=queries.account_subject(user)))


def _entries(*which: ColumnElement[bool], of: Any = PlayerRow) -> set[Entry]:
    query = select(of.id, EventRow.seed).join(EventRow, of.event_id == EventRow.id).where(*which)
    return {(number, seed) for number, seed in db.session.execute(query)}


def _rows(model: Any, entries: set[Entry]) -> list[Any]:
    return [db.session.get_one(model, number) for number, _seed in sorted(entries & _entries(of=model))]


def _people(numbers: set[str]) -> list[Person]:
    return list(db.session.scalars(select(Person).where(Person.id.in_(numbers)).order_by(Person.id)))


def _guests(entries: set[Entry]) -> list[Subject]:
    found = sorted(entries & _entries(PlayerRow.person_id.is_(None)))
    return [Subject(None, [], db.session.get_one(PlayerRow, number)) for number, _seed in found]
