"""An event with a registration form, and people who fill it in."""

from datetime import date

from interclub.core.actor import SYSTEM, VISITOR
from interclub.events.models import event_by_id
from interclub.events.operations.creating import create_event
from interclub.events.registration.operations import organising, registering
from interclub.events.registration.operations.registering import TypedEntry, TypedPlayer
from interclub.events.registration.operations.terms import set_terms
from interclub.events.registration.queries.roll import Roll
from interclub.rules.events.registration import EventFees, OnSite, Reduction
from tests.support.league import ASTER, player

DAY = date(2026, 11, 14)
FEES = EventFees(1000, (Reduction("Youth", 500, under=18), Reduction("Titled", 200)), 200, True, OnSite.SURCHARGE)
ACCOUNT = {"holder": "Aster", "iban": "BE71 0961 2345 6769"}


def open_event(preset="rapid", club_id=ASTER, day=DAY, **terms):
    event_id = create_event(SYSTEM, preset, "Autumn Open", [day], club_id).id
    set_terms(SYSTEM, event_id, {"fees": FEES, **ACCOUNT, **terms})
    return event_id


def entry_of(who, **details):
    """A member's number, or a guest's last name."""
    player = TypedPlayer(who, **details) if who.isdigit() else TypedPlayer(None, who, "Guest", **details)
    return TypedEntry(player)


def registered(event_id, entry, email="parent@example.org"):
    """Sent, and confirmed."""
    entry = entry_of(entry) if isinstance(entry, str) else entry
    row = registering.register(VISITOR, event_id, entry, email, "en")
    registering.confirm(VISITOR, row.token, row.id)
    return row


def roll(event_id):
    return Roll(event_by_id(event_id))


def filled(size):
    """The arguments of an event with so many members and as many guests, of whom some wait and some have checked in."""
    event_id = open_event(places=size)
    rows = [registered(event_id, who) for one in range(1, size + 1) for who in (player(ASTER, one), f"Guest{one}")]
    for row in rows[: size // 2]:
        organising.check_in(SYSTEM, event_id, row.id)
        organising.take_payment(SYSTEM, event_id, row.id)
    return {"event_id": event_id, "registration_id": rows[-1].id, "registration_token": rows[-1].token}
