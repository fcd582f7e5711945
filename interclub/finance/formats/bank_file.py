"""The payments in a bank's file: a table, CODA or camt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from hashlib import sha256

from interclub.core.files import workbooks
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError, check_size, decode
from interclub.core.language import _
from interclub.core.language.currencies import without_currency
from interclub.finance.formats import bank_camt, bank_coda, bank_table, banking
from interclub.finance.formats.banking import Movement

MAX_TEXT_LENGTH = 300


class BankFormat(StrEnum):
    TABLE = "table"
    CODA = "coda"
    CAMT = "camt"


@dataclass(frozen=True, slots=True)
class BankLine:
    #: The same in every export that words this payment alike, and for no other payment.
    origin: str
    day: date
    #: Negative for a payment that the bank took back.
    amount: int
    payer: str
    account: str
    message: str
    #: The ten digits of its structured reference.
    statement: int | None
    format: BankFormat = BankFormat.TABLE
    #: Whether it undoes an earlier movement: a payment that came in, or a transfer that went out.
    reversal: bool = False


@dataclass(frozen=True, slots=True)
class BankFile:
    #: The payments and the reversals.
    lines: list[BankLine]
    #: How many other movements there are: money that went out, or that is not in euros.
    others: int
    #: What was not read.
    notes: tuple[str, ...]

    @property
    def incoming(self) -> list[BankLine]:
        """The payments that stand."""
        undone = taken_back(self.lines)
        return [line for line in self.lines if not line.reversal and line.origin not in undone]


def read_bank_file(
    data: bytes, name: str, problems: ValidationProblems | None = None, today: date = date.max
) -> BankFile:
    """The content tells the format. Raises one UserError that lists every problem.

    A movement after `today` is left out: it is only planned, and a later file has it if it takes place.
    """
    problems = ValidationProblems() if problems is None else problems
    kind, movements = BankFormat.TABLE, list[Movement]()
    try:
        kind, movements = _read(check_size(data), name, problems)
    except UnreadableError as error:
        problems.add(ValidationProblem(name, str(error), error.line))
    in_euros = [one for one in movements if not without_currency(one.currency)]
    if foreign := sorted({one.currency for one in movements} - {one.currency for one in in_euros}):
        cause = _(
            "the currency must be {currency_code}, so amounts in %(others)s were not read",
            others=", ".join(foreign)[:50],
        )
        (problems.note if in_euros else problems.add)(ValidationProblem(name, cause))
    problems.raise_if_any()
    seen: Counter[str] = Counter()
    lines = []
    for one in (one for one in in_euros if one.amount > 0 or (one.amount and one.reversal)):
        if abs(one.amount) >= 100 * banking.MAX_EUROS:
            problems.note(
                ValidationProblem(name, _("%(amount)s on %(day)s is more than a ledger takes", **one.in_words))
            )
            continue
        if one.day > today:
            problems.note(
                ValidationProblem(name, _("%(amount)s on %(day)s lies in the future, and is left out", **one.in_words))
            )
            continue
        if one.reversal:
            problems.note(
                ValidationProblem(
                    name, _("%(amount)s on %(day)s undoes an earlier transfer, and is no payment", **one.in_words)
                )
            )
        lines.append(_line(one, kind, seen))
    return BankFile(lines, len(movements) - len(lines), problems.notes)


def _read(data: bytes, name: str, problems: ValidationProblems) -> tuple[BankFormat, list[Movement]]:
    text = "" if workbooks.is_workbook(data) else decode(data).lstrip()
    if text.startswith("<"):
        return BankFormat.CAMT, bank_camt.read(text, name, problems)
    if bank_coda.is_coda(text):
        return BankFormat.CODA, bank_coda.read(text, name, problems)
    return BankFormat.TABLE, bank_table.read(data, name, problems)


def _line(one: Movement, kind: BankFormat, seen: Counter[str]) -> BankLine:
    """Banks number a line only days later, so it is known by its content, and by its place among equal lines."""
    account = re.sub(r"\W", "", one.account).upper()
    statement = banking.number_in(one.structured, one.message, *one.details)
    content = f"{one.day} {one.amount} {account or bare(one.name)} {statement or bare(one.message)}"
    seen[content] += 1
    origin = "bank-" + sha256(f"{content} {seen[content]}".encode()).hexdigest()[:32]
    message = _shortened(f"{one.structured} {one.message}") or _shortened(" ".join(one.details))
    if statement and banking.number_in(message) != statement:
        written = (
            banking.plain if banking.plain_number_in(one.structured, one.message, *one.details) else banking.structured
        )
        message = _shortened(f"{written(statement)} {message}")
    payer, account = _shortened(one.name), _shortened(account)
    return BankLine(origin, one.day, one.amount, payer, account, message, statement, kind, one.reversal)


def bare(text: str) -> str:
    """Only the letters and digits, in lower case."""
    return re.sub(r"\W", "", text.casefold())


def _shortened(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())[:MAX_TEXT_LENGTH]))


def taken_back(lines: Sequence[BankLine]) -> set[str]:
    """The origins of the payments that another of these lines takes back, and of those lines."""
    paired: set[str] = set()
    by_amount = defaultdict(list)
    for line in lines:
        by_amount[line.amount].append(line)
    for reversal in (line for line in lines if line.amount < 0):
        undone = _undone_by(reversal, by_amount[-reversal.amount])
        if payment := next((line for line in undone if line.origin not in paired), None):
            paired |= {payment.origin, reversal.origin}
    return paired


def _undone_by(reversal: BankLine, lines: Sequence[BankLine]) -> Iterator[BankLine]:
    def agreement(line: BankLine) -> list[bool]:
        pairs = ((line.account or line.payer, reversal.account or reversal.payer), (line.statement, reversal.statement))
        return [own == other for own, other in pairs if own and other]

    earlier = (one for one in lines if one.day <= reversal.day and not one.reversal)
    return (line for line in earlier if (known := agreement(line)) and all(known))
