"""The book of an event whose fees are paid to its organiser."""

import re

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.links import link
from interclub.errors import NotFoundError
from interclub.events.queries.access import own_event
from interclub.finance.queries.bills import Book


def book_key(event_id: int) -> str:
    return f"event-{event_id}"


def event_book(actor: Actor, key: str) -> Book:
    found = re.fullmatch(r"event-([1-9][0-9]{0,8})", key)
    if not found:
        raise NotFoundError(_("There is no such event."))
    row = own_event(actor, int(found[1]))
    return Book(key, row.name, link("organise.event", event_id=row.id))
