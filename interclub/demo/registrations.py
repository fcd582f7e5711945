"""A rapid tournament that is open for registration, with its fees, its payments and a waiting list."""

from datetime import date, datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.demo.logins import featured_club
from interclub.demo.money import CLUB_IBAN
from interclub.events.operations.creating import create_event
from interclub.events.queries import roster
from interclub.events.queries.books import book_key
from interclub.events.registration.operations import registering
from interclub.events.registration.operations.registering import TypedEntry, TypedPlayer
from interclub.events.registration.operations.terms import set_terms
from interclub.finance.operations.bills import record_payment
from interclub.rules.events.registration import EventFees, OnSite, Reduction
from interclub.seasons.models import SeasonRow, club_names

PLACES = 6
FEES = EventFees(1000, (Reduction("Youth", 500, under=20),), 200, when_late=True, on_site=OnSite.SURCHARGE)


def add_to(row: SeasonRow, now: datetime) -> None:
    today, club_id = row.rulebook.day_of(now), featured_club()
    day = today + timedelta(weeks=3)
    event_id = create_event(SYSTEM, "rapid", "Club rapid", [day], club_id).id
    terms = {"places": PLACES, "fees": FEES, "holder": club_names(row)[club_id], "iban": CLUB_IBAN}
    set_terms(SYSTEM, event_id, terms)
    players = [TypedPlayer(one.person_id) for one in roster.of_club(club_id)[:PLACES]]
    players.insert(2, TypedPlayer(None, "Verlinden", "Lotte", birth_date=date(today.year - 11, 4, 9)))
    for number, player in enumerate(players):
        bill = registering.register(SYSTEM, event_id, TypedEntry(player), "", "en").bill
        if bill and number % 2 == 0:
            record_payment(SYSTEM, book_key(event_id), bill.id, bill.amount, today)
