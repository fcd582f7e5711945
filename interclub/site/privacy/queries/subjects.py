"""Whom a request is about: a person with their accounts, an account alone, an event's guest, or a parent."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import digits

from sqlalchemy import ColumnElement, or_, select

from interclub.cases.models import CaseRow
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow, Role, User
from interclub.errors import NotFoundError
from interclub.events.models import PlayerRow
from interclub.events.registration.models import RegisteredPlayer, RegistrationRow
from interclub.people.models.people import ERASED, InitialsRequest, Member, Person
from interclub.people.queries.search import fits, plain, query_words, searchable, spellings, stored_id
from interclub.people.queries.standing import clubs_of
from interclub.seasons.models import SeasonRow

MAX_FOUND = 50
_ACCOUNT = "account:"
_GUEST = "event-guest:"
_REGISTERED = "registered-guest:"
_SENDER = "registrant:"
_PARTY = "party:"


@dataclass(frozen=True)
class Subject:
    person: Person | None
    accounts: Sequence[User]
    #: Nothing ties a guest of one event to a guest of another, so each entry stands alone.
    guest: PlayerRow | None = None
    #: A guest who is registered, and not checked in.
    registered: RegisteredPlayer | None = None
    #: One registration of an address that has no account. It stands for all of that address.
    sent: RegistrationRow | None = None
    #: A case, which stands for its party.
    party: CaseRow | None = None

    @property
    def key(self) -> str:
        if self.guest:
            return f"{_GUEST}{self.guest.id}"
        if self.registered:
            return f"{_REGISTERED}{self.registered.id}"
        if self.party:
            return f"{_PARTY}{self.party.id}"
        if self.sent:
            return f"{_SENDER}{self.sent.id}"
        return self.person.id if self.person else f"{_ACCOUNT}{self.accounts[0].id}"

    @property
    def name(self) -> str:
        if guest := self.guest or self.registered:
            return f"{guest.first_name} {guest.last_name}".strip()
        if self.party:
            return self.party.sender or ERASED
        if self.sent:
            return self.sent.email or ERASED
        return self.person.name if self.person else self.accounts[0].label

    @property
    def is_erased(self) -> bool:
        return self.name == ERASED

    @property
    def person_ids(self) -> list[str]:
        return [self.person.id] if self.person else []

    @property
    def account_ids(self) -> list[int]:
        return [user.id for user in self.accounts]

    @property
    def audit_subject(self) -> str:
        return f"privacy:{self.key}"

    def event_players(self) -> Sequence[PlayerRow]:
        query = select(PlayerRow).where(PlayerRow.person_id.in_(self.person_ids)).order_by(PlayerRow.id)
        return [self.guest] if self.guest else db.session.scalars(query).all()

    def memberships(self) -> Sequence[Member]:
        """Oldest first."""
        query = select(Member).join(SeasonRow).where(Member.id.in_(self.person_ids))
        return db.session.scalars(query.order_by(SeasonRow.first_day)).all()


def subject_of(actor: Actor, key: str) -> Subject:
    """By member number, guest's id, mail address or `Subject.key`. An account stands for its person, if it has one."""
    actor.require(Role.ADMIN)
    person = db.session.get(Person, stored_id(key)) if key.isprintable() else None
    user = None if person or not key.isprintable() else _account(key)
    if user and user.person_id:
        person = db.session.get(Person, user.person_id)
    if person:
        return Subject(person, db.session.scalars(select(User).filter_by(person_id=person.id).order_by(User.id)).all())
    if user:
        return Subject(None, [user])
    if (number := _number(key, _GUEST)) and (guest := db.session.get(PlayerRow, number)) and not guest.person_id:
        return Subject(None, [], guest)
    if (
        (number := _number(key, _REGISTERED))
        and (typed := db.session.get(RegisteredPlayer, number))
        and not typed.person_id
    ):
        return registered_guest(typed)
    number = _number(key, _SENDER)
    sent = select(RegistrationRow).filter_by(**({"id": number} if number else {"email": key.lower()}))
    if key and key.isprintable() and (first := db.session.scalars(sent.order_by(RegistrationRow.id)).first()):
        return Subject(None, [], sent=first)
    number = _number(key, _PARTY)
    cases = select(CaseRow).filter_by(**({"id": number} if number else {"email": key.lower()}))
    if key and key.isprintable() and (party := db.session.scalars(cases.order_by(CaseRow.id)).first()):
        return Subject(None, [], party=party)
    raise NotFoundError(_("There is no person or account %(key)s.", key=ascii(key)))


def registered_guest(typed: RegisteredPlayer) -> Subject:
    """Once checked in, they are the event's guest."""
    entered = db.session.get(PlayerRow, typed.player_id) if typed.player_id else None
    return Subject(None, [], entered) if entered and not entered.person_id else Subject(None, [], registered=typed)


def _number(key: str, prefix: str) -> int | None:
    number = key.removeprefix(prefix)
    return int(number) if key.startswith(prefix) and number.isdecimal() and len(number) < len(str(2**31)) else None


def _account(key: str) -> User | None:
    if number := _number(key, _ACCOUNT):
        return db.session.get(User, number)
    return db.session.scalar(select(User).filter_by(email=key.lower()))


def find(actor: Actor, text: str) -> list[Subject]:
    """People first. Every word must be in a name or an address, or be the number."""
    actor.require(Role.ADMIN)
    words = query_words(text)
    if not words:
        return []

    def is_meant(number: str | None, *texts: str) -> bool:
        return fits(words, searchable(*texts), *([plain(number)] if number else []))

    names = db.session.execute(select(Person.id, Person.last_name, Person.first_name))
    users = db.session.scalars(select(User).order_by(User.email)).all()
    fitting = [user for user in users if is_meant(None, user.name, user.email)]
    ids = [row.id for row in names if is_meant(*row)][:MAX_FOUND] + [user.person_id for user in fitting[:MAX_FOUND]]
    people = db.session.scalars(select(Person).where(Person.id.in_(ids)).order_by(Person.last_name, Person.first_name))
    found = [Subject(person, [user for user in users if user.person_id == person.id]) for person in people]
    found += [Subject(None, [user]) for user in fitting if user.person_id is None]
    guests = db.session.scalars(select(PlayerRow).filter_by(person_id=None).order_by(PlayerRow.id))
    found += [Subject(None, [], one) for one in guests if is_meant(None, one.last_name, one.first_name)]
    typed = db.session.scalars(select(RegisteredPlayer).filter_by(person_id=None, player_id=None))
    found += [Subject(None, [], registered=one) for one in typed if is_meant(None, one.last_name, one.first_name)]
    sent = select(RegistrationRow).where(RegistrationRow.email.not_in(select(User.email)), RegistrationRow.email != "")
    senders = {one.email: one for one in db.session.scalars(sent.order_by(RegistrationRow.id.desc()))}
    found += [Subject(None, [], sent=one) for email, one in senders.items() if is_meant(None, email)]
    filed = select(CaseRow).filter_by(against_id=None).order_by(CaseRow.id.desc())
    parties = {(one.sender, one.email): one for one in db.session.scalars(filed) if one.sender != ERASED}
    found += [Subject(None, [], party=one) for texts, one in parties.items() if is_meant(None, *texts)]
    return found[:MAX_FOUND]


@dataclass(frozen=True)
class LikelyMatch:
    """An account and a member that are probably one person, though nobody has linked them."""

    account: User
    person: Person


def likely_matches(subject: Subject) -> list[LikelyMatch]:
    """For a member, the accounts without a member number; for such an account, the members."""
    if not (subject.person or subject.accounts) or subject.party or subject.is_erased:
        return []
    if subject.person:
        accounts = db.session.scalars(select(User).filter_by(person_id=None).order_by(User.email))
        pairs = [LikelyMatch(account, subject.person) for account in accounts]
    else:
        people = db.session.scalars(select(Person).order_by(Person.last_name, Person.first_name, Person.id))
        pairs = [LikelyMatch(subject.accounts[0], person) for person in people]
    return [pair for pair in pairs if _is_likely(pair.account, pair.person)]


def _is_likely(account: User, person: Person) -> bool:
    """The account's name or address is the last name, alone or with the first name or its initial."""
    if ERASED in (account.name, person.last_name):
        return False
    own = (*spellings(account.name), *spellings(account.email.partition("@")[0]))
    first_names = [name for name in spellings(person.first_name) if name]
    rests = (
        text.replace(last, "", 1).strip(digits + "_")
        for text in own
        for last in spellings(person.last_name)
        if last and last in text
    )
    return any(not rest or any(rest[0] == name[0] or name in rest for name in first_names) for rest in rests)


def last_club(subject: Subject) -> ClubRow | None:
    clubs = [club_id for person in subject.person_ids for club_id in clubs_of(person)]
    return db.session.get(ClubRow, clubs[-1]) if clubs else None


def has_asked(subject: Subject) -> bool:
    return db.session.scalar(select(InitialsRequest.id).where(made_by(subject)).limit(1)) is not None


def made_by(subject: Subject) -> ColumnElement[bool]:
    """A request that a guest made counts as the member's once the entry has been given their number."""
    entries = [player.id for player in subject.event_players()]
    return or_(InitialsRequest.person_id.in_(subject.person_ids), InitialsRequest.event_player_id.in_(entries))
