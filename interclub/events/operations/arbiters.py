"""Appointing an event's arbiters. That changes no result, so a finished event need not be reopened."""

from collections.abc import Iterator
from contextlib import contextmanager

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import line
from interclub.core.users import User
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import EventArbiterRow, EventRow
from interclub.events.queries.access import arbiter_accounts, own_event
from interclub.people.queries.clearance import obstacles
from interclub.rules.common.bars import IN_OFFICE
from interclub.rules.common.text import fold

MAX_ARBITERS = 30


def add_arbiter(actor: Actor, event_id: int, *, user_id: int | None = None, name: str = "", chief: bool) -> None:
    """An account takes the place of the same name as it was typed. A new chief makes the old one a deputy."""
    name = line(name)
    if (user_id is None) == (not name):
        raise UserError(_("Choose an account or type a name, but not both."))
    with _changing_arbiters(actor, event_id) as (write, row):
        user = None if user_id is None else _account(row, user_id)
        name = user.name if user else name
        same = (one for one in row.arbiters if not (user and one.user) and fold(one.name) == fold(name))
        arbiter = next((one for one in row.arbiters if user and one.user is user), None) or next(same, None)
        if arbiter is None:
            if len(row.arbiters) >= MAX_ARBITERS:
                raise UserError(_("An event has %(most)s arbiters at most.", most=MAX_ARBITERS))
            arbiter = EventArbiterRow(event_id=row.id, typed_name=name)
            db.session.add(arbiter)
        if user and arbiter.user is not user:
            arbiter.user, arbiter.typed_name = user, ""
            write.audit(row.subject, "event.arbiter-account", after={"name": name}, personal=True)
            write.mail([user], "event-arbiter", row=row, appointed=True)
        if chief:
            _make_chief(row, arbiter)


def make_chief(actor: Actor, event_id: int, arbiter_id: int) -> None:
    with _changing_arbiters(actor, event_id) as (_write, row):
        arbiter = next((one for one in row.arbiters if one.id == arbiter_id), None)
        if arbiter is None:
            raise UserError(_("That arbiter has been removed meanwhile."))
        _make_chief(row, arbiter)


def remove_arbiter(actor: Actor, event_id: int, arbiter_id: int) -> None:
    """Nobody becomes chief by it, since that counts towards a grade."""
    with _changing_arbiters(actor, event_id) as (write, row):
        if arbiter := next((one for one in row.arbiters if one.id == arbiter_id), None):
            if arbiter.user and arbiter.user.active:
                write.mail([arbiter.user], "event-arbiter", row=row, appointed=False)
            write.audit(row.subject, "event.arbiter-removed", before={"name": arbiter.name}, personal=True)
            db.session.delete(arbiter)


def _make_chief(row: EventRow, chief: EventArbiterRow) -> None:
    for one in (*row.arbiters, chief):
        one.is_chief = one is chief


def _account(row: EventRow, user_id: int) -> User:
    user = next((user for user in arbiter_accounts() if user.id == user_id), None)
    if user is None:
        raise UserError(_("That account does not have the role of arbiter."))
    if user.person_id and obstacles(IN_OFFICE, row.first_day, [user.person_id]):
        raise UserError(_("By the member list, %(name)s may not be an arbiter on that day.", name=user.name))
    return user


@contextmanager
def _changing_arbiters(actor: Actor, event_id: int) -> Iterator[tuple[Write, EventRow]]:
    with writing(actor) as write:
        row = own_event(actor, event_id)
        before = _names(row)
        yield write, row
        db.session.flush()
        db.session.expire(row, ["arbiters"])
        if (after := _names(row)) != before:
            write.audit(row.subject, "event.arbiters", before, after, personal=True)


def _names(row: EventRow) -> dict[str, str]:
    return {"arbiter": row.arbiter, "deputies": "; ".join(row.deputies)}
