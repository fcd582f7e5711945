"""The transactions that a Belgian bank exports as CSV or .xlsx, in Dutch, French, English or German."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import product, zip_longest

from interclub.core.files import cells
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError
from interclub.core.files.tables import SUMMARY, Column, Row, read_table
from interclub.core.language import _
from interclub.core.language.currencies import without_currency
from interclub.finance.formats import banking
from interclub.finance.formats.banking import Movement

_NOT_BOOKED = re.compile(
    r"geweigerd|refus|reject|declin|abgelehnt|verweigert|geannuleerd|annul|cancel|storniert|revert|fail|mislukt|"
    r"niet |non |not |nicht |in behandeling|in uitvoering|in afwachting|en cours|en attente|pending|in progress|"
    r"vorgemerkt|ausstehend|in bearbeitung",
    re.I,
)
#: Only at the start of the bank's words, since the payer's message may follow.
_REVERSAL = re.compile(
    r"terugboeking|tegenboeking|annul|storn|extourne|contre-?passation|revers|cancel|r(ü|ue?)ckbuchung|retour|return",
    re.I,
)
_PAYER = re.compile(
    r"\b(?:Van|De|From|Von) ?: ?(.+?)(?= - | ?[A-Z]{2}[0-9]{2} ?[0-9A-Z]{4}| \w+ ?:|$)",
)
_ACCOUNT = re.compile(r"[A-Z]{2}[0-9]{2}[0-9A-Z ]{10,40}|[0-9 -]{12,14}")
_OUT = {"d", "db", "dr", "dt", "dbit", "debet", "debit", "débit", "af", "uit", "out", "s", "soll", "-"}
_IN = {"c", "cr", "ct", "crdt", "credit", "crédit", "kredit", "bij", "in", "h", "haben", "+"}


def _text(name: str, aliases: str = "", more: Sequence[str] = ()) -> Column:
    return Column(
        name, lambda cell: " ".join(cell.split()), True, default="", aliases=(*filter(None, aliases.split(",")), *more)
    )


def _cents(cell: str) -> int | None:
    """In a spreadsheet's accounting style, a dash is no amount, and brackets are a minus."""
    return None if cell == "-" else banking.signed_cents(re.sub(r"^\((.*)\)$", r"-\1", cell))


def _money(name: str, aliases: str) -> Column:
    headers = map(" ".join, product((name, *aliases.split(",")), ("", "EUR", "in EUR", "en EUR")))
    return Column(name, _cents, True, aliases=tuple(headers))


def _of_counterparty(words: str) -> list[str]:
    """Such as "Nom de la contrepartie" and "Counterparty's name". Belfius adds "contains"."""
    parties = ("tegenpartij", "contrepartie", "partie adverse", "counterparty", "counterparty's", "Gegenpartei")
    links, ends = ("", "van de", "de la", "de", "of", "of the", "der"), ("", "bevat", "contient", "contains", "enthält")
    pairs = list(product(words.split(","), parties))
    orders = [f"{word} {link} {party}" for word, party in pairs for link in links] + [f"{p} {w}" for w, p in pairs]
    return [f"{header} {end}" for header in orders for end in ends]


#: Likeliest to be the day of booking first.
_DATES = (
    "Datum,Boekingsdatum,Boekdatum,Date de comptabilisation,Date comptable,Booking date,Accounting date,Posting date,"
    "Entry date,Buchungsdatum,Buchungstag,Uitvoeringsdatum,Date d'exécution,Execution date,Ausführungsdatum,"
    "Completed date,Verrichtingsdatum,Datum verrichting,Transactiedatum,Date de l'opération,Date d'opération,"
    "Date opération,Date de transaction,Date de la transaction,Transaction date,Transaktionsdatum,"
    "Valutadatum,Date valeur,Date de valeur,Value date,Wertstellung,Wertstellungsdatum"
)
_TEXTS = (
    _text(
        "structured reference",
        "Gestructureerde mededeling,Communication structurée,Standard-format reference,Structured communication,"
        "Structured message,Strukturierte Mitteilung,OGM",
    ),
    _text(
        "message",
        "Mededeling,Mededelingen,Vrije mededeling,Bericht,Communication,Communications,Communication libre,Messages,"
        "Free-format reference,Free communication,Mitteilung,Mitteilungen,Freie Mitteilung,Nachricht,Verwendungszweck",
    ),
    _text(
        "details",
        "Detail van de omzet,Details van de omzet,Détails du mouvement,Entry details,Transaction details,Einzelheiten,"
        "Umsatzdetails",
    ),
    _text(
        "description",
        "Omschrijving,Beschrijving,Transactie,Transaction,Libellé,Libellés,Beschreibung,Transaktion,Buchungstext",
    ),
)
COLUMNS = (
    # As text, since only a payment needs a date.
    Column("date", str, may_be_empty=True, default="", fallbacks=tuple(_DATES.split(","))),
    _money("amount", "Bedrag,Montant,Betrag,Transactiebedrag,Bedrag van de verrichting,Montant de l'opération"),
    _money(
        "credit", "Bij,Inkomsten,Ontvangsten,Recettes,Credit amount,Montant crédit,Money in,Haben,Gutschrift,Kredit"
    ),
    _money("debit", "Debet,Af,Uitgaven,Dépenses,Debit amount,Montant débit,Money out,Soll,Lastschrift,Belastung"),
    _text("debit/credit", "Debet/Credit,Credit/Debit,Credit/Debet,D/C,C/D,Af Bij,Teken,Sens,Signe,Sign,Soll/Haben,S/H"),
    _text(
        "currency",
        "Munt,Munteenheid,Devies,Valuta rekening,Devise,Devise du compte,Monnaie,Account currency,Währung,Waehrung,"
        "Kontowährung,Währung des Kontos",
    ),
    # The value date at one bank, the currency at another.
    _text("valuta"),
    _text(
        "counterparty account",
        "Tegenrekening,Gegenkonto",
        _of_counterparty(
            "rekening,rekeningnummer,compte,numéro de compte,account,account number,Konto,Kontonummer,IBAN"
        ),
    ),
    _text("counterparty name", more=_of_counterparty("naam,nom,name")),
    # An account at one bank, a name at another.
    _text(
        "counterparty",
        "Tegenpartij,Tegenpartij van de verrichting,Contrepartie,Contrepartie de la transaction,Gegenpartei,"
        "Counterparty of the transaction",
    ),
    _text("payer", "Opdrachtgever,Naam opdrachtgever,Donneur d'ordre,Auftraggeber"),
    *_TEXTS,
    _text("transaction type", "Type verrichting,Type de transaction,Type d'opération,Transaktionsart,Transaktionstyp"),
    _text("status", "Statut,State"),
)


def read(data: bytes, name: str, problems: ValidationProblems) -> list[Movement]:
    rows = [row for row in read_table(data, name, COLUMNS, problems, is_summary=_is_total) or () if row.sound]
    if rows:
        _check_columns(rows)
    return [movement for row in rows if (movement := _movement(row))]


def _is_total(row: Row) -> bool:
    return not _date_text(row)[:1].isdigit() and any(map(SUMMARY.match, row.cells))


def _check_columns(rows: Sequence[Row]) -> None:
    found = set(rows[0].texts)
    if found.isdisjoint(("amount", "credit")):
        raise UnreadableError(_("the header lacks %(missing)s", missing="amount"))
    if found.isdisjoint(column.name for column in _TEXTS):
        rows[0].refuse("message", _("is missing from the header, so no reference can be found"))
    if found.isdisjoint(("debit/credit", "debit")) and not any((row["amount"] or 0) < 0 for row in rows):
        for place, column in enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""), 1):
            words = {cell.strip().lower() for cell in column} - {"", "-"}
            if words & _OUT and words <= _OUT | _IN:
                raise UnreadableError(_("column %(number)s seems to hold the sign; name it Debit/Credit", number=place))


def _movement(row: Row) -> Movement | None:
    amount, currency = _amount(row), row["currency"] or (row["valuta"] if row["valuta"].isalpha() else "")
    if amount is None:
        row.problems.note(ValidationProblem(row.file, _("has no amount, and was passed over"), row.line))
        return None
    if _NOT_BOOKED.match(row["status"]):
        if amount > 0:
            row.problems.note(
                ValidationProblem(row.file, _("is not booked by the bank"), row.line, "status", row["status"])
            )
        return None
    if not re.fullmatch("[A-Z]{3}|[€£$]|", without_currency(currency).upper()):
        row.refuse("currency", _("must be {currency_code}"))
    reversal = any(_REVERSAL.match(row[column]) for column in ("transaction type", "description"))
    if amount <= 0 and not reversal:
        return Movement(date.min, amount, currency)
    day, other, details = _day(row), row["counterparty"], (row["details"], row["description"])
    is_account, named = _ACCOUNT.fullmatch(other), _PAYER.search(f"{row['description'][:300]} - {row['details'][:300]}")
    name = row["counterparty name"] or ("" if is_account else other) or row["payer"] or (named[1] if named else "")
    account = row["counterparty account"] or (other if is_account else "")
    texts = (row["structured reference"], row["message"], details)
    return Movement(day, amount, currency, name, account, *texts, reversal) if day else None


def _amount(row: Row) -> int | None:
    """Its sign may be its own, or in a column for it, or follow from which of two columns is filled."""
    amount: int | None = row["amount"]
    credit, debit, sign = row["credit"], row["debit"], row["debit/credit"].lower()
    if amount is None:
        return None if credit is None and debit is None else (credit or 0) - abs(debit or 0)
    if sign and sign not in _IN | _OUT:
        row.refuse("debit/credit", _("must be D or C"))
    return -abs(amount) if sign in _OUT or (debit and not credit) else amount


def _date_text(row: Row) -> str:
    """Without the time of day, and with a month's number for its name."""
    text = re.sub(r"[T ]+[0-9]{1,2}:[0-9]{2}.*", "", row["date"] or "")
    named = cells.with_month_name(text)
    return "{2}/{1}/{0:02}".format(*named) if named else text


def _day(row: Row) -> date | None:
    """A bank's dates are recent, so a year of two digits is in this century."""
    text = _date_text(row)
    if not text:
        row.refuse("date", _("must not be empty"))
        return None
    try:
        return cells.day(re.sub(r"^([0-9]{1,2}[/.-][0-9]{1,2}[/.-])([0-9]{2})$", r"\g<1>20\2", text))
    except ValueError as error:
        row.refuse("date", str(error))
        return None
