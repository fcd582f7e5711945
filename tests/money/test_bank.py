from datetime import date

import pytest
from sqlalchemy import select

from interclub.errors import ConflictError, UserError
from interclub.formats.bank_file import read_bank_file
from interclub.formats.banking import number_in, signed_cents
from interclub.services.money import bank, ledger
from interclub.store.database import db
from interclub.store.money import TO_ASSIGN, BankLineRow
from tests.league import ASTER, BIRCH, actor
from tests.money.books import FEES, balance, bank_file, entries_of, import_file, issue, pay

REFERENCE = "+++202/6000/00192+++"
PAID = f"24/09/2026;100,00;Aster;{REFERENCE}"
#: Each holds one payment of €1,200.50, and one line that is none.
EXPORTS = {
    "kbc": "Rekeningnummer;Rubrieknaam;Naam;Munt;Afschriftnummer;Datum;Omschrijving;Valuta;Bedrag;Saldo;credit;debet;"
    "rekeningnummer tegenpartij;BIC tegenpartij;Naam tegenpartij;Adres tegenpartij;gestructureerde mededeling;"
    "Vrije mededeling\r"
    "BE68539007547034;  ;BOND;EUR; 02026031;24/09/2026;OVERSCHRIJVING;25/09/2026;1200,50;9,00;1200,50; ;"
    "BE71 0961 2345 6769;GKCCBEBB;Échecs Aster;  ;***202/6000/00192***;  \r"
    "BE68539007547034;  ;BOND;EUR; 02026031;24/09/2026;KOSTEN;24/09/2026;-3,75;5,25; ;-3,75; ; ; ; ; ; \r",
    "belfius": "Date de comptabilisation à partir de;01/09/2026\nCompte contrepartie;\nDernier solde;9,00 EUR\n;\n"
    "Compte;Date de comptabilisation;Numéro d'extrait;Numéro de transaction;Compte contrepartie;"
    "Nom contrepartie contient;Rue et numéro;Code postal et localité;Transaction;Date valeur;Montant;Devise;BIC;"
    "Code pays;Communications\n"
    "BE68 5390 0754 7034;24/09/2026;;;BE71 0961 2345 6769;Échecs Aster;;;VERSEMENT;24/09/2026;1.200,50;EUR;;BE;"
    f"{REFERENCE}\n"
    "BE68 5390 0754 7034;23/09/2026;00031;88;;;;;FRAIS;23/09/2026;-3,75;EUR;;;\n",
    "bnp": "Nº de séquence;Date d'exécution;Date valeur;Montant;Devise du compte;Numéro de compte;Type de transaction;"
    "Contrepartie;Nom de la contrepartie;Communication;Détails;Statut;Motif du refus\n"
    "2026-;24/09/2026;24/09/2026;1200.50;EUR;BE68539007547034;Virement;BE71096123456769;Échecs Aster;202600000192;;"
    "Accepté;\n2026-;24/09/2026;;10.00;EUR;BE68539007547034;Virement;;;;;Refusé;Compte clôturé\n",
    "ing": "Rekeningnummer;Naam van de rekening;Rekening tegenpartij;Omzetnummer;Boekingsdatum;Valutadatum;Bedrag;"
    "Munteenheid;Omschrijving;Detail van de omzet;Bericht\n"
    f"BE68539007547034;BOND;BE71096123456769;7;24/09/2026;24/09/2026;1200,50;EUR;Van: Aster;Mededeling: {REFERENCE};\n"
    "BE68539007547034;BOND;;8;24/09/2026;24/09/2026;0,00;EUR;Bericht van de bank;;\n",
}


def waiting():
    return db.session.scalars(select(BankLineRow.id).where(TO_ASSIGN)).all()


@pytest.mark.parametrize("name", EXPORTS)
def test_each_banks_layout_gives_the_same_payment(name):
    file = read_bank_file(EXPORTS[name].encode("cp1252"), name)
    (line,) = file.incoming
    assert (line.day, line.amount, line.statement, file.others) == (date(2026, 9, 24), 120050, 2026000001, 1)
    assert (line.account, line.payer) == ("BE71096123456769", "" if name == "ing" else "Échecs Aster")
    assert line.origin == read_bank_file(EXPORTS["kbc"].encode(), "kbc").incoming[0].origin


def test_amounts_are_read_with_either_decimal_mark():
    texts = ("18", "18,5", "+1.200,00", "1,200.00", "1 200,00 €", "−7.50", "7,50-", "EUR 1.234.567,89")
    assert [signed_cents(text) for text in texts] == [1800, 1850, 120000, 120000, 120000, -750, -750, 123456789]


@pytest.mark.parametrize("text", ["1.200", "1,200", "1.200.00", "1e3", "-5-", "", "10.000.000,00", "12,3456"])
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(ValueError, match="amount in euros"):
        signed_cents(text)


def test_a_reference_must_check_out_and_a_marked_one_goes_first():
    assert number_in("+++202/6000/00193+++", "9202600000192") is None
    assert number_in(f"from 539007547034: {REFERENCE}") == number_in("202 6000 00192") == 2026000001


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bank_file(PAID, "31/09/2026;1,00;A;B"), "line 3, column date"),
        (bank_file(";1,00;A;B"), "must not be empty"),
        (b"Datum;Bedrag;Munt;Mededeling\n24/09/2026;1,00;USD;x", "must be EUR"),
        (b"Datum;Bedrag;Tekst\n24/09/2026;1,00;x", "no reference can be found"),
        (b"a,b\n1,2", "lacks date, amount"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_bank_file(data, "bank.csv")


def test_a_file_again_or_an_overlapping_one_adds_only_what_is_new_and_equal_payments_both_count(league):
    issue(ASTER)
    unknown = "23/09/2026;5,00;Somebody;thanks"
    files = ((unknown, PAID), (unknown, PAID), (PAID, PAID, PAID.replace("24/", "25/")), (PAID, unknown, PAID))
    assert [len(import_file(*lines)) for lines in files] == [2, 0, 2, 0]
    assert (balance(ASTER), len(waiting())) == (FEES - 30000, 1)


def test_a_payment_that_was_recorded_by_hand_is_held_back(league):
    issue(ASTER)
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
