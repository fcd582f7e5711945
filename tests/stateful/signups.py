"""The writes of an event's registration, and what must hold after each."""

from contextlib import suppress
from datetime import timedelta

from interclub.core import clock
from interclub.core.actor import VISITOR
from interclub.errors import UserError
from interclub.events.models import event_by_id
from interclub.events.queries.books import book_key
from interclub.events.registration.operations import organising, registering
from interclub.events.registration.operations.terms import set_terms
from interclub.events.registration.queries.terms import terms_of
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.operations import bank, bills
from interclub.finance.queries.bills import reference_of
from interclub.site.other_tasks import upkeep_tasks
from tests.stateful.world import today
from tests.support.league import BIRCH, actor, player
from tests.support.registrations import ACCOUNT, FEES, entry_of, roll


def sign_up(world):
    rng = world.rng
    if not terms_of(world.event_id):
        closes_on = event_by_id(world.event_id).dates[-1]
        set_terms(actor("aster-club"), world.event_id, {"fees": FEES, "places": 7, "closes_on": closes_on, **ACCOUNT})
    who = rng.choice([player(BIRCH, rng.randint(1, 6)), f"Visitor{len(world.log)}"])
    entry = entry_of(who, birth_date=rng.choice([None, today() - timedelta(4000)]))
    row = registering.register(VISITOR, world.event_id, entry, f"parent{rng.randint(1, 2)}@example.org", "en")
    if rng.random() < 0.9:
        registering.confirm(VISITOR, row.token, row.id)
    _check(world)


def handle_sign_up(world):
    """By its holder, the organiser or the bank, in any order."""
    rng, event_id, who = world.rng, world.event_id, actor("aster-club")
    rows = [one for one in roll(event_id).registrations if one.bill and one.token] if terms_of(event_id) else []
    if not rows:
        raise UserError("Nobody has registered.")
    row, book = rng.choice(rows), book_key(event_id)
    own, given = (VISITOR, row.token, row.id), (who, event_id, row.id)
    line = BankLine(
        f"line-{len(world.log)}", today(), 1000, world.secret(), "", reference_of(row.bill), row.bill.number
    )
    writes = [
        lambda: registering.withdraw(*own),
        lambda: registering.confirm(*own),
        lambda: registering.correct(*own, entry_of(f"Renamed{row.id}", birth_date=today() - timedelta(5000))),
        lambda: organising.approve(*given),
        lambda: organising.refuse(*given, "No room"),
        lambda: organising.set_fee(*given, rng.choice([None, 0, 300])),
        lambda: organising.check_in(*given),
        lambda: organising.undo_check_in(*given),
        lambda: organising.take_payment(*given),
        lambda: organising.undo_payment(*given),
        lambda: bank.import_lines(who, [line], book=book),
        lambda: bills.record_refund(who, book, row.bill_id, row.bill.refundable, today()),
    ]
    for write in rng.sample(writes, 4):
        with suppress(UserError):
            write()
        _check(world)


def _check(world):
    for task in upkeep_tasks(clock.now()):
        task.run()
    now = roll(world.event_id)
    assert not (now.among("waiting") and now.free and not now.why_over()), "A place is free while somebody waits"
    for one in now.registrations:
        assert one.state == "placed" or not now.entry(one), "Entered without a place"
        assert not one.bill or one.bill.paid >= 0, "More is refunded than was paid"
        assert not one.bill or one.is_live or not one.bill.left, "Billed without taking part"


WEIGHTS = {sign_up: 3, handle_sign_up: 2}
