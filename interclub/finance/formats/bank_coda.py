"""CODA 2, the statements in fixed columns that every Belgian bank offers."""

import re
from collections.abc import Iterator, Mapping, Sequence

import coda

from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError
from interclub.core.language import _
from interclub.finance.formats.banking import Movement, cents_of

WIDTH = 128
#: Types of movement: a total of payments, and one of those payments. Other details split one amount into its costs.
TOTALS, PARTS = "12", "567"
#: The transactions that cancel or correct an earlier one, in every family.
CORRECTIONS = ("49", "99")
STRUCTURED = ("101", "102", "103")


def is_coda(text: str) -> bool:
    """By the start of the header record: five zeros and a date."""
    return bool(re.match(r"0{5}[0-9]{6}[0-9 ]{5}", text))


def read(text: str, name: str, problems: ValidationProblems) -> list[Movement]:
    """A statement that the file holds twice counts once."""
    try:
        statements = coda.CODA(map(_for_the_library, re.findall(rf"[^\r\n]{{1,{WIDTH}}}", text))).statements
        if any(statement.number_records is None for statement in statements):
            raise ValueError("A statement has no last record.")
        unique = {
            (s.account, s.old_sequence, s.old_balance_date, s.old_balance, s.new_balance, _moves(s)): s
            for s in statements
        }
        return [movement for statement in unique.values() for movement in _movements(statement, name, problems)]
    # The library has no error of its own, and checks the totals by assertions.
    except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        cause = _("is no whole CODA 2 file: a record is damaged or missing, or the totals differ; download it again")
        raise UnreadableError(cause) from error


def _for_the_library(record: str) -> str:
    """It fails on a detail of a detail (type 9), and on a movement with only one of its two dates."""
    record = record.ljust(WIDTH)
    if not record.startswith("21"):
        return record
    value, booked = (day if day.strip("0 ") else "" for day in (record[47:53], record[115:121]))
    between = record[53].replace("9", "8") + record[54:115]
    return f"{record[:47]}{value or booked:6}{between}{booked or value:6}{record[121:]}"


def _moves(statement: coda.Statement) -> tuple[object, ...]:
    return tuple((move.bank_reference, move.amount) for move in statement.moves)


def _movements(statement: coda.Statement, name: str, problems: ValidationProblems) -> Iterator[Movement]:
    for move in statement.moves:
        parts = [part for part in move.moves if part.transaction_type in PARTS]
        if len(parts) > 1 and sum(part.amount for part in parts) == move.amount:
            yield from (_movement([part], statement) for part in parts)
        elif move.transaction_type in TOTALS and len(parts) != 1:
            total = _movement([move], statement)
            if total.amount > 0:
                problems.note(
                    ValidationProblem(
                        name, _("%(amount)s on %(day)s is a total whose parts are not given", **total.in_words)
                    )
                )
            yield total
        else:
            whole = len(parts) == 1 and parts[0].amount != move.amount
            yield _movement([move] if whole else [move, *move.moves], statement)


def _movement(records: Sequence[coda.Move], statement: coda.Statement) -> Movement:
    """The first record gives the amount. The others are its details, which may name the payer in its place."""
    move = records[0]
    texts = [(one.communication_type, one.communication or "") for one in records]
    names = (one.counterparty_name or _named(one, statement.informations) for one in records)
    return Movement(
        move.entry_date,
        cents_of(move.amount),
        statement.account_currency.strip(),
        name=next(filter(None, names), ""),
        # The account's currency follows its number.
        account=next(
            (
                one.counterparty_account[:34].partition("  ")[0].removesuffix(" EUR")
                for one in records
                if one.counterparty_account
            ),
            "",
        ),
        structured=next((text for kind, text in texts if kind in STRUCTURED), ""),
        message=" ".join(dict.fromkeys(text for kind, text in texts if kind not in STRUCTURED)),
        reversal=_is_returned(move) or move.transaction_transaction in CORRECTIONS,
    )


def _is_returned(move: coda.Move) -> bool:
    """A kind of return, with its ISO reason. Older files have a reference in these columns."""
    return bool(re.fullmatch(r"[1-5]([A-Z]{2}[0-9A-Z]{2})?", (move.r_transaction or "") + (move.r_reason or "")))


def _named(move: coda.Move, informations: Mapping[str, Sequence[coda.Information]]) -> str:
    """The payments of one total share the bank's reference, and each is followed by its own information."""
    following = (move.sequence, f"{int(move.detail_sequence) + 1:04}")
    own = (one for one in informations.get(move.bank_reference, ()) if (one.sequence, one.detail_sequence) == following)
    return next((one.name for one in own if one.communication_type == "001"), "")
