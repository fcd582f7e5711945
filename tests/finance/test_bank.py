from contextlib import nullcontext
from datetime import date
from itertools import permutations

import pytest
from sqlalchemy import event, select

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.core.models import changes_to
from interclub.errors import ConflictError, UserError
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.models import TO_ASSIGN, BankLineRow, EntryRow
from interclub.finance.operations import bank, ledger
from interclub.finance.queries import bills, payments, previews
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations import seasons
from tests.finance.bank_files import ACCOUNT, camt, coda, entry, move, transfer
from tests.finance.books import COUNTED, FEES, balance, bank_file, entries_of, import_file, issue_counted, pay
from tests.support.apps import new_app
from tests.support.league import ASTER, BIRCH, actor

PAID = f"24/09/2026;100,00;Aster;{COUNTED}"


def waiting():
    return db.session.scalars(select(BankLineRow.id).where(TO_ASSIGN)).all()


def test_a_file_again_or_an_overlapping_one_adds_only_what_is_new_and_equal_payments_both_count(league):
    issue_counted(ASTER)
    unknown = "23/09/2026;5,00;Somebody;thanks"
    files = ((unknown, PAID), (unknown, PAID), (PAID, PAID, PAID.replace("24/", "25/")), (PAID, unknown, PAID))
    assert [len(import_file(*lines)) for lines in files] == [2, 0, 2, 0]
    assert (balance(ASTER), len(waiting())) == (FEES - 30000, 1)


def test_a_payment_that_was_recorded_by_hand_is_held_back(league):
    issue_counted(ASTER)
    pay(ASTER, 10000, paid_on=date(2026, 9, 22))
    import_file(PAID)
    bank.set_aside(actor("treasurer"), *waiting())
    assert (import_file(PAID), waiting(), balance(ASTER)) == ([], [], FEES - 10000)


def test_an_unmatched_line_is_assigned_once_and_comes_back_when_its_payment_is_cancelled(league):
    treasurer = actor("treasurer")
    import_file(PAID)
    (line,) = waiting()
    for _ in range(2):
        bank.assign(treasurer, line, BIRCH)
    with pytest.raises(ConflictError):
        bank.assign(treasurer, line, ASTER)
    (payment,) = entries_of(BIRCH)
    ledger.cancel(treasurer, payment.number, "It was Aster's.")
    bank.assign(treasurer, *waiting(), ASTER)
    assert (balance(ASTER), balance(BIRCH), import_file(PAID)) == (FEES - 10000, FEES, [])


def test_a_long_file_takes_no_more_statements_than_a_short_one_and_each_payment_is_audited(league):
    issue_counted(ASTER)
    counts = []

    def note(*_):
        counts[-1] += 1

    event.listen(db.session.connection().engine, "before_cursor_execute", note)
    try:
        for day, count in ((20, 1), (21, 2), (22, 300)):
            counts.append(0)
            import_file(*[f"{day}/09/2026;1,00;Aster;{COUNTED}", f"{day}/09/2026;2,00;Somebody;thanks"] * count)
    finally:
        event.remove(db.engine, "before_cursor_execute", note)
    assert (counts[2] <= counts[1], balance(ASTER), len(waiting())) == (True, FEES - 30300, 303)
    audited = [one.after for one in changes_to(f"ledger:{ASTER}") if one.after.get("kind") == "payment"]
    assert audited == [{"kind": "payment", "amount": -100}] * 303
    tied = select(BankLineRow.origin, EntryRow.origin).join(EntryRow, BankLineRow.entry_id == EntryRow.id)
    assert [line == entry for line, entry in db.session.execute(tied)] == [True] * 303


@pytest.mark.parametrize("meanwhile", ["the same file", "the payment by hand"])
def test_what_is_booked_between_the_matching_and_the_lock_is_not_booked_twice(league, monkeypatch, meanwhile):
    issue_counted(ASTER)
    lines = read_bank_file(bank_file(PAID), "bank").lines
    seen = fingerprint(previews.preview(lines))

    def overtaken(who):
        monkeypatch.undo()
        import_file(PAID) if meanwhile == "the same file" else pay(ASTER, 10000, paid_on=date(2026, 9, 24))
        return bank.writing(who)

    monkeypatch.setattr(bank, "writing", overtaken)
    with nullcontext() if meanwhile == "the same file" else pytest.raises(UnconfirmedError):
        assert bank.import_lines(SYSTEM, lines, seen) == []
    assert (balance(ASTER), waiting()) == (FEES - 10000, [])


@pytest.mark.slow
def test_a_file_may_have_more_amounts_and_references_than_a_statement_takes_parameters(league):
    pay(ASTER, 130_000)
    assert [one.amount for one in payments.payments_of(range(1, 130_001))] == [130_000]
    assert bills.quoted("league", range(260_000)) == {}


def load(data):
    return bank.import_lines(SYSTEM, read_bank_file(data, "bank").lines)


def shown():
    return previews.waiting(db.session.scalars(select(BankLineRow).where(TO_ASSIGN)).all())


#: Each has a payment with a reference, and one with a message.
FORMATS = {
    "names": bank_file(PAID.replace("Aster", "SK Aster"), "24/09/2026;25,00;SK Aster;fine round 2"),
    "ing": (
        "Rekening tegenpartij;Boekingsdatum;Bedrag;Omschrijving;Detail van de omzet;Bericht\n"
        f"{ACCOUNT};24/09/2026;100,00;Van: SK ASTER;Mededeling: {COUNTED};\n"
        f"{ACCOUNT};24/09/2026;25,00;Van: SK ASTER;Mededeling: Fine round 2;"
    ).encode(),
    "coda": coda([move(10000, "1101202600000192"), move(2500, "0FINE ROUND 2")]),
    "camt": camt(entry("100.00", transfer(reference="202600000192")) + entry("25", transfer("fine round 2"))),
}


@pytest.mark.parametrize(("first", "second"), [pair for pair in permutations(FORMATS, 2) if {"coda", "camt"} & {*pair}])
def test_the_same_payments_in_another_format_are_passed_over(league, first, second):
    issue_counted(ASTER)
    assert [len(load(FORMATS[name])) for name in (first, second, second)] == [2, 0, 0]
    assert (balance(ASTER), len(waiting())) == (FEES - 10000, 1)


def test_a_second_equal_payment_counts_in_another_format_too(league):
    issue_counted(ASTER)
    load(FORMATS["names"])
    twice = coda([move(10000, "1101202600000192")] * 2)
    assert ([len(load(twice)) for _ in range(2)], balance(ASTER)) == ([1, 0], FEES - 20000)


def test_a_payment_that_another_format_dates_a_little_later_is_held_back(league):
    issue_counted(ASTER)
    import_file(PAID.replace("24/", "22/"))
    load(coda([move(10000, "1101202600000192")]))
    (held,) = shown()
    assert (held.similar.day, balance(ASTER)) == (date(2026, 9, 22), FEES - 10000)


def test_both_of_two_similar_lines_name_the_other_until_the_later_is_set_aside(league):
    import_file("22/09/2026;25,00;SK Aster;fine")
    load(coda([move(2500, "0fine")]))
    assert [(one.line.day.day, one.similar.day.day) for one in shown()] == [(22, 24), (24, 22)]
    bank.set_aside(actor("treasurer"), shown()[-1].id)
    assert [one.similar for one in shown()] == [None]


def test_a_line_without_a_reference_is_checked_against_payments_by_hand(league):
    pay(ASTER, 6500, paid_on=date(2026, 9, 22))
    (proposal,) = import_file("24/09/2026;65,00;Aster;rest")
    (held,) = shown()
    assert (proposal.maybe_recorded, [payment.club for payment in held.payments]) == (True, ["Aster"])
    for _ in range(2):
        bank.match(actor("treasurer"), held.id, held.payments[0].number, fingerprint(held))
    assert (waiting(), balance(ASTER)) == ([], FEES - 6500)
    assert not import_file("25/09/2026;65,00;Birch;rest")[0].maybe_recorded


def test_a_payment_that_was_typed_late_without_its_day_holds_back_its_line(league):
    issue_counted(ASTER)
    pay(ASTER, 10000, paid_on=date(2026, 9, 25))
    assert not import_file(PAID.replace("24/", "02/"))[0].matched


def test_one_payment_by_hand_holds_back_one_of_two_equal_lines(league):
    issue_counted(ASTER)
    pay(ASTER, 10000)
    assert [proposal.matched for proposal in import_file(PAID, PAID)] == [False, True]


def test_a_line_is_not_assigned_over_a_payment_that_was_typed_after_the_page_was_opened(league):
    import_file("24/09/2026;65,00;Aster;rest")
    (opened,) = shown()
    pay(ASTER, 6500)
    with pytest.raises(UnconfirmedError):
        bank.assign(actor("treasurer"), opened.id, ASTER, fingerprint(opened))
    assert balance(ASTER) == FEES - 6500


@pytest.mark.parametrize("line", [PAID, "24/09/2026;100,00;Aster;no reference"])
def test_a_payment_that_is_typed_after_its_line_must_be_confirmed_as_another(league, line):
    issue_counted(ASTER)
    import_file(line)
    before = balance(ASTER)
    with pytest.raises(UnconfirmedError, match="have a payment of this amount") as refused:
        pay(ASTER, 10000, seen="")
    pay(ASTER, 10000, seen=fingerprint(refused.value.facts))
    assert balance(ASTER) == before - 10000


PAYMENT = entry("100.00", transfer(reference="202600000192"))
REVERSAL = entry("100.00", transfer(reference="202600000192"), "DBIT", day="2026-09-25", more="<RvslInd>true</RvslInd>")


def test_a_payment_that_its_own_file_takes_back_is_not_booked(league):
    issue_counted(ASTER)
    load(camt(PAYMENT + REVERSAL))
    assert (balance(ASTER), waiting(), load(camt(PAYMENT))) == (FEES, [], [])


def test_a_file_with_a_payment_and_its_reversal_offers_to_cancel_the_one_that_was_typed(league):
    pay(ASTER, 10000)
    load(camt(PAYMENT + REVERSAL))
    (reversal,) = (one for one in shown() if one.line.reversal)
    bank.match(actor("treasurer"), reversal.id, reversal.payments[0].number)
    assert balance(ASTER) == FEES


def test_a_later_reversal_waits_for_the_treasurer_to_cancel_its_payment(league):
    issue_counted(ASTER)
    load(camt(PAYMENT))
    load(camt(PAYMENT + REVERSAL))
    (held,) = shown()
    with pytest.raises(UserError, match="no payment"):
        bank.assign(actor("treasurer"), held.id, ASTER)
    for _ in range(2):
        bank.match(actor("treasurer"), held.id, held.payments[0].number)
    assert (balance(ASTER), waiting(), load(camt(PAYMENT + REVERSAL))) == (FEES, [], [])


def test_an_imported_season_knows_its_payments_in_either_format_and_gives_back_a_cancelled_one(league, tmp_path):
    issue_counted(ASTER)
    other = PAID.replace("100,00", "7,00")
    import_file(PAID, other)
    ledger.cancel(SYSTEM, entries_of(ASTER)[-1].number, "Not theirs.")
    write_season(seasons.stored_season(), tmp_path / "export")
    with new_app(tmp_path / "other") as app, app.app_context():
        seasons.import_season(SYSTEM, read_season(tmp_path / "export"))
        assert [(one.line.amount, one.matched) for one in load(bank_file(PAID, other))] == [(700, False)]
        assert [one.maybe_recorded for one in load(camt(PAYMENT))] == [True]
        assert balance(ASTER) == FEES - 10000


def test_an_equal_payment_in_another_file_is_asked_about_and_counts_once_if_it_is_another(league):
    issue_counted(ASTER)
    import_file(PAID)
    lines = read_bank_file(bank_file(PAID, PAID.replace("24/", "25/")), "bank.csv").lines
    asked = previews.preview(lines)
    (repeat,) = asked.repeats
    for _ in range(2):
        bank.import_lines(actor("treasurer"), lines, fingerprint(asked), [repeat.origin])
    assert (previews.preview(lines).repeats, import_file(PAID, PAID), balance(ASTER)) == ([], [], FEES - 30000)
