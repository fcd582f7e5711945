"""The end of a season: the overview, the clubs' accounts and the transfer file."""

from datetime import date

import pytest
from defusedxml import ElementTree

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.operations import bank, ledger, payouts, statements
from interclub.finance.queries import payouts as queries
from interclub.finance.queries.payments import unbooked_lines
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.finance.books import FEES, IBAN, balance, rule
from tests.support.league import ASTER, BIRCH, CEDAR, actor, mail_to
from tests.support.pages import soup, text_of

OWN, OTHER, TODAY = "BE71 0961 2345 6769", "BE62 5100 0754 7061", date(2026, 9, 25)


@pytest.fixture(autouse=True)
def _credits(app):
    """Aster has paid its fees and has €1,075 coming; Cedar's prize is €95 more than its unpaid fee."""
    with app.app_context():
        statements.set_payee(SYSTEM, "Fédération des Échecs", IBAN, 30)
        ledger.enter(SYSTEM, ASTER, EntryKind.PAYMENT, FEES, "")
        rule(RulingKind.FINE, "Aster 1", amount=2500)
        with writing(SYSTEM) as write:
            ledger.settle_prizes(write, latest_season(), {"Aster 1": 110000, "Cedar 1": 40000})
        payouts.set_account(actor("aster-club"), ASTER, "Échiquier <Aster> & Fils", OWN.lower())


def pay(*clubs, seen=None):
    return payouts.pay(actor("treasurer"), clubs, TODAY, "GEBABEBB", "Interclubs 2026-27", seen)


def test_the_overview_nets_the_season_and_sets_off_what_is_unpaid(league):
    totals = {one.club.id: (one.prizes, one.fines, one.net, one.rest) for one in queries.totals(latest_season())}
    assert (totals[ASTER], totals[CEDAR]) == ((-110000, 2500, -107500, 0), (-40000, 0, -40000, 30500))
    assert [(one.club_id, one.cents) for one in queries.payable().credits] == [(ASTER, 107500), (CEDAR, 9500)]


def test_the_treasurer_pays_by_one_file_which_is_gone_once_the_bank_has_it(app, browser):
    treasurer = browser("treasurer")
    assert "-€1,075.00" in text_of(treasurer.page("/money/season")).replace("\N{MINUS SIGN}", "-")
    assert treasurer.get("/money/season.xlsx").status_code == 200
    page = treasurer.page("/money/payouts")
    assert [box.has_attr("checked") for box in page.select("[name=club]")] == [False]
    made = treasurer.submit("/money/payouts", {"club": ASTER, "bic": "geba be bb"}, form="#pay", page=page)
    link = soup(made).select_one("#send a")["href"]
    file = ElementTree.fromstring(treasurer.get(link).data)
    said = [[one.text for one in file.findall(f".//{{*}}{tag}")] for tag in ("InstdAmt", "IBAN", "Ustrd")]
    assert said == [["1075.00"], [IBAN.replace(" ", ""), OWN.replace(" ", "")], ["Interclubs 2026-27 - 101"]]
    assert file.find(".//{*}Cdtr/{*}Nm").text == "Echiquier Aster + Fils"
    again = treasurer.submit("/money/payouts", {"club": ASTER, "bic": "GEBABEBB"}, form="#pay", page=page)
    assert "nothing is saved" in text_of(again)
    treasurer.submit(made.request.path, form="#send form")
    assert treasurer.get(link).status_code == 404
    with app.app_context():
        assert (balance(ASTER), len(queries.all_payouts()), verify()) == (0, 1, [])
        assert "BE71 … 6769" in mail_to("aster-club")[-1].body


def test_only_a_whole_file_is_taken_back_until_it_is_sent_and_no_credit_comes_back_twice(league):
    payouts.set_account(SYSTEM, CEDAR, "Cedar", OTHER)
    number = pay(ASTER, CEDAR)
    first = queries.payout_numbered(number).transfers[0].entry_id
    with pytest.raises(UserError, match="Withdraw the file"):
        ledger.cancel(SYSTEM, first, "Refused")
    payouts.mark_sent(SYSTEM, number)
    ledger.cancel(SYSTEM, first, "Refused")
    for _tap in range(2):
        payouts.withdraw(SYSTEM, number, "The bank refused it all")
    assert (balance(ASTER), balance(CEDAR)) == (-107500, -9500)
    with pytest.raises(ConflictError):
        payouts.mark_sent(SYSTEM, number)


@pytest.mark.parametrize("cancelled_first", [True, False])
def test_a_transfer_that_comes_back_is_credited_once(league, cancelled_first):
    payouts.mark_sent(SYSTEM, number := pay(ASTER))
    transfer = queries.payout_numbered(number).transfers[0].entry_id
    if cancelled_first:
        ledger.cancel(SYSTEM, transfer, "Refused")
    lines = [BankLine(f"bank-{n}", TODAY, 107500, "Aster", "", f"Transfer {n}", None) for n in (1, 2)]
    bank.import_lines(SYSTEM, lines)
    first, second = db.session.scalars(unbooked_lines(set_aside=False)).all()
    bank.assign(SYSTEM, first.id, ASTER)
    ledger.cancel(SYSTEM, transfer, "Refused")
    payouts.withdraw(SYSTEM, number, "Refused")
    assert (balance(ASTER), bank.import_lines(SYSTEM, lines)) == (-107500, [])
    bank.assign(SYSTEM, second.id, ASTER)
    assert balance(ASTER) == -215000


def test_a_changed_account_is_mailed_stops_a_payout_and_has_to_be_ticked_again(league):
    payouts.mark_sent(SYSTEM, pay(ASTER))
    ledger.enter(SYSTEM, ASTER, EntryKind.CREDIT, 1000, "Correction")
    shown = queries.payable()
    payouts.set_account(actor("aster-club"), ASTER, "Aster", OTHER)
    assert (shown.credits[0].is_new, queries.payable().credits[0].is_new) == (False, True)
    with pytest.raises(UnconfirmedError):
        pay(ASTER, seen=fingerprint(shown))
    assert all("BE62 … 7061" in mail_to(name)[-1].body for name in ("treasurer", "aster-club"))


def test_what_cannot_be_paid_or_is_no_account_is_refused(league):
    for clubs in ((), (BIRCH,), (ASTER, CEDAR)):
        with pytest.raises(UserError, match="needs a credit and a bank account"):
            pay(*clubs)
    with pytest.raises(UserError, match="not an IBAN"):
        payouts.set_account(SYSTEM, ASTER, "Aster", OWN.replace("6769", "6796"))
    for name in ("rtn", "aster-captain", "birch-club"):
        with pytest.raises(ForbiddenError):
            payouts.set_account(actor(name), ASTER, "Aster", OTHER)
    assert (balance(ASTER), queries.all_payouts()) == (-107500, [])
