from interclub.demo.league import invent_season
from interclub.demo.money import DEBTORS, with_fees_paid
from interclub.rules.league.charges import entry_fees, to_post
from interclub.rules.league.ledger import EntryKind
from tests.support.league import brussels


def test_the_demo_starts_with_every_fee_on_a_statement_and_a_few_unpaid():
    now = brussels("2026-12-06T19:00")
    season = with_fees_paid(invent_season(now))
    fees = [entry for entry in season.ledger if entry.kind is EntryKind.ENTRY_FEE]
    stated = [statement.amount for entry in fees for statement in entry.statements]
    assert to_post(entry_fees(season, now), fees, now) == []
    assert sum(stated) == sum(fee.amount for fee in fees)
    assert 0 < len(stated) - (len(season.ledger) - len(fees)) <= len(stated) // DEBTORS
