from datetime import date

import pytest

from interclub.errors import UserError
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.formats.banking import number_in, signed_cents
from tests.finance.bank_files import ACCOUNT, camt, coda, entry, move, transfer
from tests.finance.books import COUNTED, bank_file

PAID = f"24/09/2026;100,00;Aster;{COUNTED}"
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
    f"{COUNTED}\n"
    "BE68 5390 0754 7034;23/09/2026;00031;88;;;;;FRAIS;23/09/2026;-3,75;EUR;;;\n",
    "bnp": "Nº de séquence;Date d'exécution;Date valeur;Montant;Devise du compte;Numéro de compte;Type de transaction;"
    "Contrepartie;Nom de la contrepartie;Communication;Détails;Statut;Motif du refus\n"
    "2026-;24/09/2026;24/09/2026;1200.50;EUR;BE68539007547034;Virement;BE71096123456769;Échecs Aster;202600000192;;"
    "Accepté;\n2026-;24/09/2026;;10.00;EUR;BE68539007547034;Virement;;;;;Refusé;Compte clôturé\n",
    "argenta": "Rekening;Boekdatum;Valutadatum;Referentie;Beschrijving;Bedrag;Munt;Verrichtingsdatum;"
    "Rekening tegenpartij;Naam tegenpartij;Mededeling\n"
    f"BE68;24-09-2026;23-09-2026;C6;Inkomende overschrijving;1200,5;EUR;23-09-2026;{ACCOUNT};Échecs Aster;{COUNTED}",
    "crelan": "Date;Montant;Solde après opération;Devise;Contrepartie;Compte contrepartie;Type d'opération;"
    "Communication\n"
    f"24/09/26;1,200.50;9.00;EUR;Échecs Aster;{ACCOUNT};Virement;{COUNTED}\n24/09/26;-.40;8.60;EUR;;;Frais;",
    "english": "Date;Credit;Debit;Counterparty's account number;Counterparty's name;Structured reference;\n"
    f"24/09/2026 14:05;1200,50;;{ACCOUNT};Échecs Aster;{COUNTED}\n24/09/2026;-;(3,75);;;\nTotal;1200,50;3,75;;;",
    "german": "Buchungsdatum;Ausführungsdatum;Betrag (EUR);Soll/Haben;Konto der Gegenpartei;"
    "Name der Gegenpartei enthält;Mitteilungen\n"
    f"24.09.2026;23.09.2026;1.200,50;H;{ACCOUNT};Échecs Aster;{COUNTED}\n24.09.2026;;3,75;S;;;",
    "ing": "Rekeningnummer;Naam van de rekening;Rekening tegenpartij;Omzetnummer;Boekingsdatum;Valutadatum;Bedrag;"
    "Munteenheid;Omschrijving;Detail van de omzet;Bericht\n"
    f"BE68539007547034;BOND;BE71096123456769;7;24/09/2026;24/09/2026;1200,50;EUR;Van: Aster;Mededeling: {COUNTED};\n"
    "BE68539007547034;BOND;;8;24/09/2026;24/09/2026;0,00;EUR;Bericht van de bank;;\n",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_each_banks_layout_gives_the_same_payment(name):
    file = read_bank_file(EXPORTS[name].encode("cp1252"), name)
    (line,) = file.incoming
    assert (line.day, line.amount, line.statement) == (date(2026, 9, 24), 120050, 2026000001)
    assert (line.account, line.payer) == ("BE71096123456769", "Aster" if name == "ing" else "Échecs Aster")
    assert line.origin == read_bank_file(EXPORTS["kbc"].encode(), "kbc").incoming[0].origin


def test_amounts_are_read_with_either_decimal_mark():
    texts = ("18", "18,5", "+1.200,00", "1,200.00", "1 200,00 €", "−7.50", "7,50-", "EUR 1.234.567,89", ",50", "-.40")
    assert [signed_cents(text) for text in texts] == [
        1800,
        1850,
        120000,
        120000,
        120000,
        -750,
        -750,
        123456789,
        50,
        -40,
    ]


@pytest.mark.parametrize("text", ["1.200", "1,200", "1.200.00", "1e3", "-5-", "", "10.000.000,00", "12,3456"])
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(ValueError, match="must be an amount"):
        signed_cents(text)


def test_a_reference_must_check_out_and_a_marked_one_goes_first():
    assert number_in("+++202/6000/00193+++", "9202600000192") is None
    assert number_in(f"from 539007547034: {COUNTED}") == number_in("202 6000 00192") == 2026000001


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bank_file(PAID, "31/09/2026;1,00;A;B"), "line 3, column date"),
        (bank_file(";1,00;A;B"), "must not be empty"),
        (b"Datum;Bedrag;Munt;Mededeling\n24/09/2026;1,00;USD;x", "must be EUR"),
        (b"Datum;Bedrag;Tekst\n24/09/2026;1,00;x", "no reference can be found"),
        (b"Datum;Tekst;Mededeling\n24/09/2026;1,00;x", "lacks amount"),
        (b"Datum;Bedrag;Code;Mededeling\n24/09/2026;1,00;C;x\n24/09/2026;1,00;D;x", "column 3 seems to hold the sign"),
        (b"Datum;Bedrag;Munt;Mededeling\n24/09/2026;1,00;EUR;x\n24/09/2026;1,00;EUR.;x", "line 3, column currency"),
        (b"Datum;Bedrag;Valuta;Mededeling\n24/09/2026;1,00;USD;x", "must be EUR"),
        (coda([move(100)])[:-130], "no whole CODA 2 file"),
        (coda([move(100)]).replace(b"0000000000001000", b"0000000000002000", 1), "no whole CODA 2 file"),
        (camt(entry("1"))[:-5], "XML is damaged"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "XML is damaged"),
        (b"<html></html>", "no camt.053 statement"),
        *((camt(entry(amount)), "valid amount") for amount in ("", "NaN", "1.005", "Infinity")),
        (b"a,b\n1,2", "lacks date"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_bank_file(data, "bank.csv")


def read(data):
    return [(line.amount, line.payer, line.statement or line.message) for line in read_bank_file(data, "bank").incoming]


def test_what_a_table_has_besides_payments_is_named_in_the_notes():
    lines = (
        "Datum;Bedrag;Munt;Saldo;Omschrijving;Status",
        "24/09/2026;1,00;EUR;1,00;Storting;",
        "25/09/2026;;;;Ons kantoor verhuist.;",
        "25/09/2026;2,00;USD;;Storting;",
        "25/09/2026;3,00;EUR;;Storting;In behandeling",
        "25/09/2026;4,00;EUR;;Terugboeking overschrijving;",
    )
    file = read_bank_file("\n".join(lines).encode(), "bank")
    assert [line.amount for line in file.incoming] == [100]
    causes = ("not read: Saldo", "line 3: has no amount", "is not booked", "amounts in USD", "€4.00 on")
    assert [cause in note for cause, note in zip(causes, file.notes, strict=True)] == [True] * 5


def test_coda_gives_each_payment_of_a_total_and_not_the_costs_of_one():
    total = move(
        3000,
        name="",
        code="20150000",
        parts=[move(1000, "0one", code="60150000"), move(2000, "0two", "BIRCH", "70150000")],
    )
    costs = move(
        950, "0abroad", code="34150000", parts=[move(1000, "0", "", "84150100"), move(-50, "0", "", "84137013")]
    )
    assert read(coda([total, costs, move(-375)])) == [
        (1000, "SK ASTER", "one"),
        (2000, "BIRCH", "two"),
        (950, "SK ASTER", "abroad"),
    ]


def test_coda_may_have_what_its_library_does_not_read():
    part = move(1000, "0one", code="70150000", parts=[move(1000, code="90150100")])
    assert read(coda([move(1000, "0", "", "20150000", [part], value_date="000000")])) == [(1000, "SK ASTER", "one")]


def test_a_coda_movement_without_a_booking_date_has_its_value_date():
    (line,) = read_bank_file(coda([move(1000, value_date="230926")]).replace(b"240926001", b" " * 9), "bank").lines
    assert (line.day.isoformat(), line.amount) == ("2026-09-23", 1000)


def test_coda_reads_every_statement_in_euros_once_however_its_lines_end():
    first, second = coda([move(100, "1101202600000192", "ÉCHECS")]), coda([move(100, "0x")], number=2)
    data = first + second + first + coda([move(300)], number=3, currency="USD")
    for saved in (data, data.replace(b"\r\n", b""), data.decode("cp1252").replace("\r\n", "\n\n").encode("utf-8-sig")):
        assert read(saved) == [(100, "ÉCHECS", 2026000001), (100, "SK ASTER", "x")]


@pytest.mark.parametrize(("columns", "payments"), [("   2AC04", 0), ("008432463", 1)])
def test_coda_tells_a_returned_transfer_from_an_older_files_reference(columns, payments):
    cents, [[first, party]] = move(100)
    assert len(read(coda([(cents, [[first, "22{}" + " " * 99 + columns, party]])]))) == payments


def test_a_cancellation_in_coda_is_no_payment_and_takes_back_its_own():
    moves = [move(100), move(200), move(-100, code="00149000"), move(300, code="00199000")]
    assert read(coda(moves)) == [(200, "SK ASTER", "")]


@pytest.mark.parametrize("version", ["02", "08", "13"])
def test_camt_of_any_version_gives_the_booked_credits_in_euros(version):
    wrap = "{}" if version == "02" else "<Cd>{}</Cd>"
    abroad = '<AmtDtls><InstdAmt><Amt Ccy="USD">11</Amt></InstdAmt></AmtDtls>'
    entries = (
        entry("10.000", transfer("abroad", amount=abroad, party=version != "02"), status=wrap.format("BOOK")),
        entry("2", transfer(), status=wrap.format("PDNG")),
        entry("3", transfer(), "DBIT"),
        entry("25000000", transfer()),
        entry("4", transfer(), more="<RvslInd>true</RvslInd>"),
        entry("5", transfer()).replace("EUR", "USD"),
    )
    assert read(camt("".join(entries), version=version)) == [(1000, "SK ASTER", "abroad")]


def test_a_batch_in_camt_is_split_if_its_parts_add_up_and_else_names_no_statement():
    amounts = ('<Amt Ccy="EUR">10</Amt>', '<AmtDtls><TxAmt><Amt Ccy="EUR">20</Amt></TxAmt></AmtDtls>')
    parts = transfer(reference="202600000192", amount=amounts[0]) + transfer("two", amount=amounts[1])
    text = f"<AddtlNtryInf>{COUNTED}</AddtlNtryInf>"
    assert read(camt(entry("30", parts, more=text))) == [(1000, "SK ASTER", 2026000001), (2000, "SK ASTER", "two")]
    assert read(camt(entry("35", parts, more=text))) == [(3500, "", "")]


def test_camt_reads_every_statement():
    assert [line[0] for line in read(camt(entry("1"), entry("1"), entry("2")))] == [100, 100, 200]


@pytest.mark.parametrize("day", ["3 nov. 2026", "03-Nov-26", "Nov 3, 2026 10:15", "mardi 3 novembre 2026"])
def test_a_date_may_name_its_month(day):
    (line,) = read_bank_file(f"Date;Amount;Message\n{day};120,00;Total of our fines".encode(), "bank.csv").lines
    assert line.day.isoformat() == "2026-11-03"
