"""The organiser's lists: the field for the youth director, and all registrations as a table."""

from collections.abc import Iterator
from decimal import Decimal

from interclub.core.language import _
from interclub.events.registration.labels import state_name
from interclub.events.registration.models import RegistrationState
from interclub.events.registration.queries.roll import Roll
from interclub.finance.queries.bills import reference_of
from interclub.people.queries.search import plain
from interclub.rules.events.categories import category_name
from interclub.rules.events.event import EventPlayer
from interclub.rules.events.honours import category_of


def field_of(roll: Roll) -> list[tuple[EventPlayer, str]]:
    """Everybody who is entered or has a place, by name, each with their team or category."""
    event = roll.event
    found = [(roll.player(one), row.team_name or roll.category(one)) for row in roll.expected for one in row.players]
    for entrant in (one for one in event.entrants if one.withdrawn_from is None and one.players):
        limit = category_of(event, entrant)
        found += [(one, entrant.team_name or (category_name(limit) if limit else "")) for one in entrant.players]
    return sorted(found, key=lambda one: (plain(one[0].last_name), plain(one[0].first_name)))


def table(roll: Roll) -> Iterator[list[object]]:
    """A header, and a line for each player. Birth, sex and nationality are as they were typed."""
    yield [
        *(_("Status"), _("Team"), _("Last name"), _("First name"), _("Member number"), _("Club or school")),
        *(_("Date of birth"), _("Sex"), _("Nationality"), _("Category")),
        *(_("Email"), _("Phone"), _("Address"), _("Email of the club's contact")),
        *(_("Fee"), _("Paid"), _("Reference")),
    ]
    for row in roll.registrations:
        if row.state is RegistrationState.UNCONFIRMED:
            continue
        bill = row.bill
        money: list[object] = (
            [Decimal(bill.amount).scaleb(-2), Decimal(bill.paid).scaleb(-2), reference_of(bill)] if bill else []
        )
        people: list[list[object]] = [
            [
                one.last_name,
                one.first_name,
                one.person_id,
                one.club,
                typed.birth_date,
                typed.sex,
                typed.nationality,
                roll.category(typed),
            ]
            for typed, one in zip(row.players, map(roll.player, row.players), strict=True)
        ]
        nobody: list[object] = [None] * 8
        for place, person in enumerate(people or [nobody]):
            paid: list[object] = money if money and not place else [None] * 3
            contact = [row.email, row.phone, row.address, row.club_email]
            yield [
                state_name(row.state),
                row.team_name,
                *person,
                *contact,
                *paid,
            ]
