"""An event's registrations, with their players, places and fees.

Anybody can register any member. So nothing that a registrant or the public is told rests on what the member list
keeps private: the fee and the age limit go by what was typed, and only the organiser hears of a doubt.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cached_property

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.errors import NotFoundError
from interclub.events.models import EventRow, event_by_id, load_event
from interclub.events.queries import applicants, roster
from interclub.events.queries.applicants import AdmissionCheck, Applicant
from interclub.events.registration.models import RegisteredPlayer, RegistrationRow, RegistrationState
from interclub.events.registration.queries.terms import required_terms, terms_of
from interclub.people.models.people import ERASED
from interclub.people.queries.initials import Initials, initial
from interclub.people.queries.search import plain, stored_id
from interclub.rules.events.event import Entrant, EventPlayer
from interclub.rules.events.honours import age_of, categories_for
from interclub.rules.events.registration import Reduction
from interclub.seasons.zones import local_today

#: How long a registration waits to be confirmed.
UNCONFIRMED_LIFE = timedelta(hours=48)
MOST_FOUND = 20
MAX_QUERY_LENGTH = 100


class Roll:
    """It reads the registrations once, and follows later changes to their rows."""

    def __init__(self, row: EventRow) -> None:
        self.row, self.terms = row, required_terms(row.id)
        self.reload()
        self.has_teams = applicants.has_named_teams(self.event)
        query = select(RegistrationRow).filter_by(event_id=row.id).order_by(RegistrationRow.id)
        self.registrations = list(db.session.scalars(query))
        self._members: dict[str, EventPlayer] = {}

    def reload(self) -> None:
        """Reads the entrants again."""
        self.event = load_event(self.row)
        self._entered_members = {one.person_id: one for one in self.event.players.values() if one.person_id}
        self._entrants = {player.id: one for one in self.event.entrants for player in one.players}

    def among(self, *states: RegistrationState) -> list[RegistrationRow]:
        """First come, first."""
        return sorted((one for one in self.registrations if one.state in states), key=lambda one: one.queued_at)

    def get(self, registration_id: int) -> RegistrationRow:
        """The organiser sees none that is unconfirmed."""
        for one in self.registrations:
            if one.id == registration_id and one.state is not RegistrationState.UNCONFIRMED:
                return one
        raise NotFoundError(_("This event has no such registration."))

    def player(self, typed: RegisteredPlayer) -> EventPlayer:
        """As they would be entered. A member's details are the member list's, and what it lacks is as typed."""
        if not typed.person_id:
            names = ("last_name", "first_name", "club", "sex", "nationality", "birth_date", "fide_id", "fide_rating")
            year = typed.birth_date.year if typed.birth_date else None
            return EventPlayer(0, birth_year=year, **{name: getattr(typed, name) for name in names})
        if typed.person_id not in self._members:
            numbers = {str(one.person_id) for row in self.registrations for one in row.players if one.person_id}
            numbers.add(typed.person_id)
            self._members = {number: EventPlayer(0, ERASED, person_id=number) for number in numbers}
            self._members |= roster.by_number(numbers, self.event.day(1))
        member = self._members[typed.person_id]
        if typed.birth_date and not (member.birth_year or member.birth_date):
            member = replace(member, birth_date=typed.birth_date, birth_year=typed.birth_date.year)
        return replace(member, sex=member.sex or typed.sex)

    def shown(self, typed: RegisteredPlayer) -> EventPlayer:
        """For a registrant and the public: what anybody may know, and what was typed."""
        known = self.player(typed)
        short = typed.initials or (typed.person_id or "") in self._initials
        born = typed.birth_date
        public = _public(known, short=short)
        return replace(public, sex=typed.sex, birth_date=born, birth_year=born.year if born else None)

    def name(self, registration: RegistrationRow) -> str:
        return registration.team_name or self.player(registration.players[0]).name

    def public_name(self, registration: RegistrationRow) -> str:
        return self._initials.text(registration.team_name) or self.shown(registration.players[0]).name

    @cached_property
    def _initials(self) -> Initials:
        return Initials()

    def find(self, text: str) -> list[EventPlayer]:
        """Members, as the public may see them. One who is shown by initials is found by number only."""
        text = text[:MAX_QUERY_LENGTH].strip()
        named = roster.search(text, self.event.day(1))[0] if len(plain(text)) > 1 else []
        numbered = self.member(text)
        others = [one for one in named if str(one.person_id) not in self._initials]
        found = [*filter(None, [numbered]), *(_public(one, short=False) for one in others)]
        return list(dict.fromkeys(found))[:MOST_FOUND]

    def member(self, number: str) -> EventPlayer | None:
        number = stored_id(number)
        found = roster.by_number([number], self.event.day(1)).get(number)
        return found and _public(found, short=number in self._initials)

    def entry(self, registration: RegistrationRow) -> EventPlayer | None:
        """Its player among the entrants, or one of a team's: checked in, or entered by the organiser."""
        for typed in registration.players:
            if found := self.event.players.get(typed.player_id or 0):
                return found
            if (
                not self.has_teams
                and registration.is_live
                and typed.person_id
                and typed.person_id in self._entered_members
            ):
                return self._entered_members[typed.person_id]
        return None

    def entrant(self, registration: RegistrationRow) -> Entrant | None:
        player = self.entry(registration)
        return self._entrants.get(player.id) if player else None

    @property
    def expected(self) -> list[RegistrationRow]:
        """Those that have a place, and are not checked in."""
        return [one for one in self.among(RegistrationState.PLACED) if not self.entry(one)]

    @property
    def places(self) -> int:
        most = applicants.places(self.event)[1]
        return min(self.terms.places or most, most)

    @property
    def taken(self) -> int:
        gone = sum(one.withdrawn_from is not None for one in self.event.entrants)
        return applicants.places(self.event)[0] - gone + len(self.expected)

    @property
    def free(self) -> int:
        return max(self.places - self.taken, 0)

    def age(self, registration: RegistrationRow) -> int | None:
        """As it was typed. A team has none."""
        return None if self.has_teams else age_of(self.event, self.shown(registration.players[0]))

    def reduction(self, registration: RegistrationRow) -> Reduction | None:
        return registration.fees.reduction(self.age(registration), registration.claims)

    def fee(self, registration: RegistrationRow, *, on_site: bool = False) -> int:
        if registration.set_fee is not None:
            return registration.set_fee
        on_site = on_site or bool(registration.bill and any(one.on_site for one in registration.bill.standing[:1]))
        return registration.fees.fee(
            self.age(registration), registration.claims, late=registration.late, on_site=on_site
        )

    def due_on_site(self, registration: RegistrationRow) -> int:
        """Who has paid a part by transfer owes no surcharge on the rest."""
        bill = registration.bill
        if bill is None or not registration.is_live or bill.paid >= bill.amount:
            return 0
        return bill.amount - bill.paid if bill.paid else self.fee(registration, on_site=True)

    def category(self, typed: RegisteredPlayer) -> str:
        player = self.player(typed)
        allowed = categories_for(self.event, player)
        own = "" if age_of(self.event, player) is None else next(iter(allowed), "")
        return typed.category if typed.category in allowed else own

    def may_correct(self, registration: RegistrationRow) -> bool:
        pending = registration.is_live or registration.state is RegistrationState.UNCONFIRMED
        return pending and not (self.entry(registration) or self.row.finished_at)

    @property
    def today(self) -> date:
        return local_today(self.event)

    def why_over(self) -> str:
        """Why not even the organiser can add anybody; empty if they can."""
        return _("This event is finished.") if self.row.finished_at else applicants.why_closed(self.event)

    def why_shut(self, today: date) -> str:
        """Why the public cannot register; empty if it can."""
        if today > self.terms.closes_on:
            return _("Registration closed on %(day)s.", day=figures.day(self.terms.closes_on))
        return self.why_over() or ("" if self.terms.is_open else _("Registration is not open."))

    @property
    def check_in_by(self) -> datetime | None:
        start, minutes = self.event.starts_at(1), self.event.preset.registration.check_in_minutes
        return start - timedelta(minutes=minutes) if start and minutes else None

    def applicants_of(self, registration: RegistrationRow) -> list[Applicant]:
        return [Applicant(self.player(one), registration.team_name) for one in registration.players]

    def doubts(self) -> dict[int, list[str]]:
        """For the organiser alone: by id, what keeps a registration from checking in, or speaks against its fee."""
        check, found = AdmissionCheck(self.event), {}
        waiting = self.among(RegistrationState.TO_APPROVE, RegistrationState.WAITING)
        for registration in (*self.expected, *waiting):
            if causes := list(dict.fromkeys(filter(None, self._doubts(registration, check)))):
                found[registration.id] = causes
        return found

    def _doubts(self, registration: RegistrationRow, check: AdmissionCheck) -> Iterator[str]:
        for applicant in self.applicants_of(registration):
            if applicant.player.last_name == ERASED:
                yield _("One of its players is no longer known. Take them off the list.")
            placed = registration.state is RegistrationState.PLACED
            yield check.refusal(applicant) if placed else check.why_barred(applicant.player)
        reduction = self.reduction(registration)
        if reduction and reduction.by_age and registration.set_fee is None:
            age = age_of(self.event, self.player(registration.players[0]))
            if age is not None and not reduction.applies(age, ()):
                yield _("By the member list, the reduction “%(name)s” does not apply.", name=reduction.name)


def _public(player: EventPlayer, *, short: bool) -> EventPlayer:
    last, first = (initial(name) if short else name for name in (player.last_name, player.first_name))
    return EventPlayer(0, last, first, player.person_id, player.club, player.national_rating, player.fide_rating)


def roll_of(row: EventRow) -> Roll | None:
    """None for an event that has no form."""
    return Roll(row) if terms_of(row.id) else None


def held_by(token: str, now: datetime) -> tuple[Roll, list[RegistrationRow]]:
    """A personal link opens all that were sent for its event with the same address. Its own comes first."""
    own = db.session.scalar(select(RegistrationRow).filter_by(token=token)) if token.isascii() else None

    def stands(one: RegistrationRow) -> bool:
        return one.state is not RegistrationState.UNCONFIRMED or now - one.sent_at <= UNCONFIRMED_LIFE

    if own is None or not stands(own):
        raise NotFoundError(_("This link does not work, or not any more. Register again, or ask for a new link."))
    roll = Roll(event_by_id(own.event_id))
    others = (one for one in roll.registrations if own.email and one.email == own.email and one is not own)
    return roll, [own, *filter(stands, others)]


def own_among(held: list[RegistrationRow], registration_id: int) -> RegistrationRow:
    for one in held:
        if one.id == registration_id:
            return one
    raise NotFoundError(_("This event has no such registration."))
