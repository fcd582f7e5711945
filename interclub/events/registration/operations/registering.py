"""What a player, a parent or a team's leader does: registering, confirming, correcting and withdrawing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import date

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.cells import YEARS
from interclub.core.language import _, current_language
from interclub.core.write import Write, writing
from interclub.errors import NotFoundError, UserError
from interclub.events.models import event_by_id
from interclub.events.queries.access import organises_for
from interclub.events.queries.applicants import MAX_IN_TEAM, checked_name, why_barred, why_foreign
from interclub.events.registration.models import RegisteredPlayer, RegistrationRow, RegistrationState
from interclub.events.registration.operations import places
from interclub.events.registration.queries.roll import UNCONFIRMED_LIFE, Roll, held_by, own_among
from interclub.people.personal_links import forget, new_token
from interclub.rules.events.honours import categories_for
from interclub.seasons.zones import day_of

#: In one event. A trainer may bring a whole class.
MOST_PER_ADDRESS = 40
MAX_ADDRESS_LENGTH = 200


@dataclass(frozen=True)
class TypedPlayer:
    """A member's number, or else a guest's name."""

    person_id: str | None = None
    last_name: str = ""
    first_name: str = ""
    club: str = ""
    sex: str = ""
    nationality: str = ""
    birth_date: date | None = None
    fide_id: int | None = None
    fide_rating: int | None = None
    category: str = ""
    initials: bool = False


@dataclass(frozen=True)
class TypedEntry:
    """A player or, where teams enter, the name of one."""

    player: TypedPlayer | None = None
    team_name: str = ""
    claims: tuple[str, ...] = ()
    phone: str = ""
    address: str = ""
    club_email: str = ""


def register(actor: Actor, event_id: int, entry: TypedEntry, email: str, language: str) -> RegistrationRow:
    """It counts once the mailed link is used. One that the organiser types counts at once, and needs no address."""
    with writing(actor, changes_facts=False) as write:
        roll = Roll(event_by_id(event_id))
        if organises_for(actor, roll.row.club_id):
            registration = _add(write, roll, entry, email.strip() and text.address(email), language, late_too=True)
            places.enlist(write, roll, registration, approved=True)
            return registration
        registration = _add(write, roll, entry, text.address(email), language)
        write.housekeeping()
        _send_link(write, roll, registration)
        return registration


def try_out(actor: Actor, event_id: int, entry: TypedEntry, email: str) -> None:
    """Refuses what `register` would, and stores nothing. So a mistyped form uses up none of an address's mails."""
    with writing(actor, changes_facts=False) as write:
        _add(write, Roll(event_by_id(event_id)), entry, text.address(email), current_language())


def register_another(actor: Actor, token: str, entry: TypedEntry) -> None:
    """The link proves the address, so it counts at once."""
    with writing(actor) as write:
        roll, (own, *others) = held_by(token, write.now)
        if len(others) + 1 >= MOST_PER_ADDRESS:
            raise UserError(_("One address can register %(most)d times for an event.", most=MOST_PER_ADDRESS))
        places.enlist(write, roll, _add(write, roll, entry, own.email, own.language))


def send_link_again(actor: Actor, event_id: int, email: str) -> None:
    """It tells the caller nothing of whether the address is known."""
    with writing(actor, changes_facts=False) as write:
        roll, email = Roll(event_by_id(event_id)), text.address(email)
        own = [one for one in roll.registrations if one.email == email and one.token]
        if own:
            write.housekeeping()
            _send_link(write, roll, max(own, key=lambda one: (one.state is not RegistrationState.UNCONFIRMED, one.id)))


def _send_link(write: Write, roll: Roll, registration: RegistrationRow) -> None:
    """It quotes nothing that was typed: the address may be a stranger's."""
    places.mail(write, roll, registration, "registration-link", hours=int(UNCONFIRMED_LIFE.total_seconds()) // 3600)


def _add(
    write: Write, roll: Roll, entry: TypedEntry, email: str, language: str, *, late_too: bool = False
) -> RegistrationRow:
    today = day_of(write.now, roll.event)
    if cause := roll.why_over() if late_too else roll.why_shut(today):
        raise UserError(cause)
    registration = RegistrationRow(event_id=roll.row.id, state=RegistrationState.UNCONFIRMED, token=new_token())
    registration.email, registration.language, registration.reason = email, text.language(language), ""
    registration.sent_at = registration.queued_at = write.now
    registration.fees = roll.terms.fees
    registration.late = today >= roll.event.preset.registration.late_from(roll.row.first_day)
    _fill(write, roll, registration, entry)
    # A guest is compared with the others of this address only once the address is proved.
    if not entry.player or entry.player.person_id:
        places.require_new(roll, registration)
    db.session.add(registration)
    db.session.flush()
    roll.registrations.append(registration)
    return registration


def _fill(write: Write, roll: Roll, registration: RegistrationRow, entry: TypedEntry) -> None:
    offered = [one.name for one in registration.fees.reductions if not one.by_age]
    registration.claims = tuple(name for name in offered if name in entry.claims)
    registration.phone, registration.address = text.phone(entry.phone), text.line(entry.address, MAX_ADDRESS_LENGTH)
    registration.club_email = entry.club_email.strip() and text.address(entry.club_email)
    if roll.terms.youth_form and not (registration.phone and registration.address and registration.club_email):
        raise UserError(_("Give an address, a phone number and the email of the club's contact."))
    registration.team_name = checked_name(entry.team_name) if roll.has_teams else ""
    if roll.has_teams:
        return
    if entry.player is None:
        raise UserError(_("Players enter this event one by one."))
    if not registration.players:
        registration.players.append(RegisteredPlayer(event_id=roll.row.id, position=0))
    _fill_player(write, roll, registration.players[0], entry.player)


def _fill_player(write: Write, roll: Roll, row: RegisteredPlayer, typed: TypedPlayer) -> None:
    if typed.person_id:
        member = roll.member(typed.person_id)
        if member is None:
            raise UserError(_("No member has the number %(number)s.", number=typed.person_id[:20]))
        kept = {name: getattr(typed, name) for name in ("sex", "nationality", "birth_date", "category")}
        typed = TypedPlayer(member.person_id, **kept)
    else:
        first, club = (checked_name(one, needed=False) for one in (typed.first_name, typed.club))
        typed = replace(typed, last_name=checked_name(typed.last_name), first_name=first, club=club)
    if typed.birth_date and not date(YEARS[0], 1, 1) <= typed.birth_date <= day_of(write.now, roll.event):
        raise UserError(_("Check the date of birth."))
    if roll.terms.youth_form and not (typed.birth_date and typed.sex and typed.nationality):
        raise UserError(_("Give the player's date of birth, sex and nationality."))
    for name, value in asdict(typed).items():
        setattr(row, name, value)
    shown = roll.shown(row)
    if cause := why_barred(roll.event, shown):
        raise UserError(cause)
    if typed.category and typed.category not in categories_for(roll.event, shown):
        raise UserError(_("A player may choose their own category or a higher one, not a lower one."))


@contextmanager
def _holding(actor: Actor, token: str, registration_id: int) -> Iterator[tuple[Write, Roll, RegistrationRow]]:
    with writing(actor) as write:
        roll, held = held_by(token, write.now)
        if roll.row.finished_at:
            raise UserError(_("This event is finished."))
        yield write, roll, own_among(held, registration_id)


def confirm(actor: Actor, token: str, registration_id: int) -> None:
    """One that was sent in time may be confirmed after the closing date. One that was withdrawn queues again."""
    with _holding(actor, token, registration_id) as (write, roll, registration):
        if registration.state is RegistrationState.UNCONFIRMED:
            cause = roll.why_over()
        elif registration.state is RegistrationState.WITHDRAWN:
            cause = roll.why_shut(day_of(write.now, roll.event))
        else:
            return
        if cause:
            raise UserError(cause)
        places.enlist(write, roll, registration)


def withdraw(actor: Actor, token: str, registration_id: int) -> None:
    """One that was never confirmed is forgotten."""
    with _holding(actor, token, registration_id) as (write, roll, registration):
        if registration.state is RegistrationState.UNCONFIRMED:
            write.housekeeping()
            forget(registration)
        elif registration.is_live:
            if roll.entry(registration) and roll.event.rounds:
                raise UserError(_("Round 1 is paired. Tell the organiser that you withdraw."))
            places.leave(write, roll, registration, RegistrationState.WITHDRAWN)
            places.move_up(write, roll)


@contextmanager
def _correcting(actor: Actor, token: str, registration_id: int) -> Iterator[tuple[Write, Roll, RegistrationRow]]:
    with _holding(actor, token, registration_id) as (write, roll, registration):
        if not roll.may_correct(registration):
            raise UserError(_("This registration can no longer be changed here. Ask the organiser."))
        yield write, roll, registration
        places.require_new(roll, registration)
        write.audit(registration.subject, "registration.corrected")


def correct(actor: Actor, token: str, registration_id: int, entry: TypedEntry) -> None:
    """It stays the same member, or a guest: a place is not passed on past the waiting list."""
    with _correcting(actor, token, registration_id) as (write, roll, registration):
        if entry.player and not roll.has_teams:
            entry = replace(entry, player=replace(entry.player, person_id=registration.players[0].person_id))
        _fill(write, roll, registration, entry)
        if registration.is_live:
            places.charge(write, roll, registration)


def add_to_team(actor: Actor, token: str, registration_id: int, typed: TypedPlayer) -> None:
    with _correcting(actor, token, registration_id) as (write, roll, registration):
        _require_team(roll)
        if len(registration.players) >= MAX_IN_TEAM:
            raise UserError(_("A team lists at most %(most)d players.", most=MAX_IN_TEAM))
        last = max((one.position for one in registration.players), default=0)
        row = RegisteredPlayer(event_id=roll.row.id, position=last + 1)
        _fill_player(write, roll, row, typed)
        if cause := why_foreign(roll.event, roll.shown(row), [roll.shown(one) for one in registration.players], None):
            raise UserError(cause)
        registration.players.append(row)


def rearrange_team(actor: Actor, token: str, registration_id: int, player_id: int, place: int | None) -> None:
    """Puts a player on that place of the list, from 1, or takes them off it."""
    with _correcting(actor, token, registration_id) as (_write, roll, registration):
        _require_team(roll)
        moved = [one for one in registration.players if one.id == player_id]
        order = [one for one in registration.players if one.id != player_id]
        if place is not None:
            order[max(place, 1) - 1 : max(place, 1) - 1] = moved
        registration.players = order
        for position, one in enumerate(order):
            one.position = position


def _require_team(roll: Roll) -> None:
    if not roll.has_teams:
        raise NotFoundError(_("Players enter this event one by one."))
