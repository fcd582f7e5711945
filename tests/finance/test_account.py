"""What is owed and overdue, in the cases that went wrong, and in random histories against a plain model."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from random import Random

import pytest

from interclub.core.write import writing
from interclub.finance.operations import ledger, statements
from interclub.finance.queries.ledgers import account, debts
from interclub.league.assessment import reassess
from interclub.league.disputes.operations import outcomes
from interclub.league.entries.queries.club import debt_of
from interclub.league.rulings.operations import rulings
from interclub.rules.league.account import Debt, account_of
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import DisputeOutcome
from interclub.rules.league.ledger import EntryKind, LedgerEntry, Payee, Statement
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import latest_season
from tests.finance.books import FEES, IBAN, balance, entries_of, issue, pay, reverse, rule
from tests.support import disputes
from tests.support.league import ASTER, BIRCH, actor, brussels, enter

TODAY, DUE, LATER = date(2026, 9, 25), date(2026, 10, 25), date(2027, 1, 1)


def left(club=ASTER):
    own = account(club)
    return [own.left(statement) for statement in own.statements]


def cancel_payment(place):
    payments = [entry for entry in entries_of(ASTER) if entry.kind is EntryKind.PAYMENT]
    ledger.cancel(actor("treasurer"), payments[place].number, "A mistake.")


def test_a_fine_that_is_lowered_on_appeal_stays_due(league):
    pay(ASTER, FEES)
    appeal = disputes.file(disputes.on_ruling(disputes.fine(20000)))
    issue(ASTER)
    outcomes.decide(actor("rtn"), appeal.id, DisputeOutcome.ALLOWED, "Too harsh.", outcomes.Remedy(fine=15000))
    assert (left(), debts(LATER)[ASTER].amount) == ([15000], 15000)


def test_a_new_fine_is_not_due_in_the_place_of_one_that_was_lifted(league, at):
    fine = rule(RulingKind.FINE, "Aster 1", amount=2000)
    issue(ASTER)
    reverse(fine)
    at("2026-09-26T12:00")
    rule(RulingKind.FINE, "Aster 1", amount=3000)
    assert debts(LATER) == {ASTER: Debt(FEES, DUE)}


def test_a_cancelled_payment_leaves_both_statements_overdue(league):
    issue(ASTER)
    pay(ASTER, FEES)
    rule(RulingKind.FINE, "Aster 1", amount=10000)
    issue(ASTER)
    cancel_payment(0)
    assert (left(), debts(LATER)) == ([FEES, 10000], {ASTER: Debt(FEES + 10000, DUE)})


def test_what_no_statement_asked_for_is_not_overdue_when_an_advance_is_cancelled(league):
    pay(ASTER, FEES)
    rule(RulingKind.FINE, "Aster 1", amount=10000)
    issue(ASTER)
    pay(ASTER, 10000)
    cancel_payment(0)
    assert (balance(ASTER), debts(LATER)) == (FEES, {})
    issue(ASTER)
    assert debts(LATER) == {ASTER: Debt(FEES, DUE)}


@pytest.mark.parametrize("cancelled", [0, 1])
def test_cancelling_either_of_a_double_payment_leaves_the_statement_paid(league, cancelled):
    issue(ASTER)
    pay(ASTER, FEES)
    pay(ASTER, FEES)
    rule(RulingKind.FINE, "Aster 1", amount=10000)
    issue(ASTER)
    cancel_payment(cancelled)
    assert (balance(ASTER), left(), debts(LATER)) == (10000, [0, 0], {})


def test_compensation_that_a_statement_showed_is_a_new_charge_once_it_is_taken_back(league, at):
    issue(BIRCH)
    at("2026-09-27T19:00")
    enter("Aster 1", "-1111111")
    upheld = rule(RulingKind.UPHOLD, "Aster 1", board=1, code=Code.BOARD_FORFEIT)
    pay(BIRCH, FEES - 7500)
    issue(BIRCH)
    reverse(upheld)
    assert (balance(BIRCH), left(BIRCH), debts(LATER)) == (7500, [0, 0], {})


def test_seasons_that_were_imported_one_by_one_keep_their_statements_lines():
    days = [brussels(f"2026-09-0{day}T12:00") for day in (1, 2, 3, 4)]
    statement = Statement(1, days[2], DUE, 300, Payee("Federation", IBAN, 30))
    first, last, middle = (
        LedgerEntry(ASTER, EntryKind.CHARGE, cents, days[day], number=number)
        for number, (day, cents) in enumerate([(0, 100), (3, 400), (1, 200)], 1)
    )
    own = account_of({"old": [first, last], "new": [replace(middle, statements=(statement,))]})
    assert ([line.amount for line in own.lines(statement)], own.debt(LATER)) == ([100, 200], Debt(300, DUE))


@dataclass
class Item:
    cents: int
    #: For a charge, when the first statement that listed it is due.
    due_on: date | None = None
    #: For a payment, whether a statement counted on it for a charge that the club was never asked to pay.
    in_advance: bool = False


@dataclass
class Model:
    """Overdue is what was charged on overdue statements and still stands, less the payments that stand."""

    charges: dict = field(default_factory=lambda: {"fees": Item(FEES)})
    payments: dict = field(default_factory=dict)
    #: False once an advance was cancelled: the model then knows only the most that can be overdue.
    exact: bool = True

    def owed(self, due_before=None):
        due = [one for one in self.charges.values() if not due_before or (one.due_on or date.max) < due_before]
        return sum(one.cents for one in due) - sum(one.cents for one in self.payments.values())

    def state(self, due_on):
        for payment in self.payments.values():
            payment.in_advance |= self.owed(date.max) < 0
        for charge in self.charges.values():
            charge.due_on = charge.due_on or due_on


class History:
    """Takes each step both in the league and in the model."""

    def __init__(self, seed):
        self.random, self.model, self.fines, self.term = Random(seed), Model(), [], 0

    def cents(self):
        return self.random.choice([500, 2500, 10000, 20000])

    def charge(self):
        ledger.enter(actor("treasurer"), ASTER, EntryKind.DUES, cents := self.cents(), "Dues")
        self.model.charges[entries_of(ASTER)[-1].number] = Item(cents)

    def fine(self):
        self.fines.append(rule(RulingKind.FINE, "Aster 1", amount=(cents := self.cents())))
        self.model.charges["fine", self.fines[-1]] = Item(cents)

    def lower(self):
        if not self.fines:
            return
        number = self.fines.pop(self.random.randrange(len(self.fines)))
        charge = self.model.charges.pop(("fine", number))
        with writing(actor("rtn")) as write:
            rulings.reverse_within(write, latest_season(), number, "On appeal.")
            if lower := charge.cents * self.random.randrange(4) // 4:
                draft = Ruling(0, RulingKind.FINE, write.now, 1, "Aster 1", "On appeal.", amount=lower)
                self.fines.append(rulings.append(write, latest_season(), draft).number)
                self.model.charges["fine", self.fines[-1]] = replace(charge, cents=lower)
            reassess(write, latest_season())

    def pay(self):
        pay(ASTER, cents := self.random.choice([self.cents(), max(100, self.model.owed(date.max))]))
        self.model.payments[entries_of(ASTER)[-1].number] = Item(cents)

    def cancel(self):
        if numbers := [key for key in (*self.model.charges, *self.model.payments) if isinstance(key, int)]:
            number = self.random.choice(numbers)
            ledger.cancel(actor("treasurer"), number, "A mistake.")
            item = self.model.charges.pop(number, None) or self.model.payments.pop(number)
            self.model.exact &= not item.in_advance

    def state(self):
        """Each is due a day later than the one before."""
        self.term += 1
        statements.set_payee(actor("treasurer"), "Federation", IBAN, self.term)
        statements.issue(actor("treasurer"), ASTER)
        self.model.state(TODAY + timedelta(days=self.term))


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30))])
def test_the_balance_the_statements_the_debtors_and_the_entry_check_agree_with_a_plain_model(league, at, seed):
    history = History(seed)
    model, steps = history.model, ["charge", "fine", "lower", "pay", "pay", "cancel", "state", "state"]
    for minute, step in enumerate(history.random.choices(steps, k=30)):
        at(f"{TODAY}T22:{minute:02}")
        getattr(history, step)()
        own = account(ASTER)
        assert own.balance == balance(ASTER) == model.owed()
        days = [TODAY + timedelta(days=days) for days in range(history.term + 2)]
        for day in days:
            overdue, expected = (own.debt(day) or Debt(0, day)).amount, max(0, model.owed(day))
            assert overdue == expected if model.exact else overdue <= expected
            assert overdue >= max((own.left(one) for one in own.statements if one.due_on < day), default=0)
        day = history.random.choice(days)
        assert debts(day).get(ASTER) == own.debt(day)
        assert bool(debt_of(latest_season(), ASTER, brussels(f"{day}T12:00"))) == bool(own.debt(day))
    history.state()
    assert (debts(LATER).get(ASTER) or Debt(0, LATER)).amount == left()[-1] == max(0, model.owed())
