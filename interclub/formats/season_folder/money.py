"""The season's share of the clubs' ledgers, and the statements that end in it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from interclub.formats import banking, cells
from interclub.formats.season_folder.layout import CLUB, Table, name_text, needed, optional, prose, small
from interclub.formats.season_folder.rows import Rows, Writers
from interclub.formats.season_folder.source import Source, Unique
from interclub.formats.tables import Row
from interclub.language.ledger import statement_name
from interclub.rules.league.codes import Code
from interclub.rules.league.ledger import BY_HAND, PER_YEAR, EntryKind, LedgerEntry, Payee, Statement
from interclub.rules.league.season import Season


def _statement_number(cell: str) -> int:
    found = re.fullmatch(r"([1-9][0-9]{3})-([0-9]{1,6})", cell)
    if not found:
        raise ValueError("must be a year and a number, such as 2026-0001")
    return int(found[1]) * PER_YEAR + int(found[2])


_number = cells.whole(1)
_AMOUNT = needed("amount", banking.signed_cents)

LEDGER = Table(
    "ledger",
    (
        needed("entry", _number),
        needed("posted_at", cells.moment),
        CLUB,
        needed("kind", cells.choice(EntryKind)),
        _AMOUNT,
    ),
    (
        optional("round", small),
        optional("team", name_text),
        optional("board", small),
        optional("code", cells.choice(Code)),
        optional("article", name_text, ""),
        optional("ruling", _number),
        optional("undone_by", _number),
        optional("reason", prose, ""),
        optional("paid_on", cells.day),
        optional("offsets", _number),
        optional("origin", name_text, ""),
    ),
    renamed={"entry": "number", "posted_at": "at"},
)
STATEMENTS = Table(
    "statements",
    (
        needed("statement", _statement_number),
        needed("entry", _number),
        needed("issued_at", cells.moment),
        needed("due_on", cells.day),
        _AMOUNT,
        needed("payee", cells.text(banking.LONGEST_PAYEE)),
        needed("iban", banking.iban),
        needed("term", cells.whole(1, banking.LONGEST_TERM)),
    ),
)


def _entries(season: Season) -> Rows:
    return (LEDGER.cells_of(entry) | {"amount": Decimal(entry.amount).scaleb(-2)} for entry in season.ledger)


def _statements(season: Season) -> Rows:
    for entry in season.ledger:
        for one in entry.statements:
            amount, payee = Decimal(one.amount).scaleb(-2), one.payee
            values = (statement_name(one.number), entry.number, one.issued_at, one.due_on, amount)
            names = (column.name for column in STATEMENTS.columns)
            yield dict(zip(names, (*values, payee.name, payee.iban, payee.term), strict=True))


TABLES: Writers = ((LEDGER, _entries), (STATEMENTS, _statements))


def read(source: Source, season: Season) -> Season:
    rows, numbers, cancelled = source.rows(LEDGER), Unique("this entry"), Unique("a cancellation of this entry")
    rows = [row for row in rows if row["entry"] and numbers.claim(row, "entry", row["entry"])]
    by_number = {row["entry"]: row for row in rows}
    for row in rows:
        if row.sound:
            _check_place(row, season)
        if row.sound and row["offsets"] and cancelled.claim(row, "offsets", row["offsets"]):
            _check_offset(row, by_number.get(row["offsets"]))
    ending = _read_statements(source, by_number)
    entries = (LedgerEntry(**LEDGER.fields_of(row), statements=ending[row["entry"]]) for row in rows if row.sound)
    return replace(season, ledger=tuple(sorted(entries, key=lambda entry: entry.number)))


def _check_place(row: Row, season: Season) -> None:
    team, kind = season.teams.get(row["team"]), row["kind"]
    if row["club_id"] not in season.clubs:
        row.refuse("club_id", "is no club of this season")
    elif (row["team"] or row["round"] or kind is EntryKind.PRIZE) and not (team and team.club_id == row["club_id"]):
        row.refuse("team", "must be a team of this club")
    if kind in BY_HAND and row["round"]:
        row.refuse("round", "must be empty for an entry of the treasurer")
    for column in ("ruling", "undone_by"):
        if row[column] and not any(ruling.number == row[column] for ruling in season.rulings):
            row.refuse(column, "is no ruling of this season")


def _check_offset(row: Row, other: Row | None) -> None:
    opposite = (row["club_id"], row["kind"], -row["amount"])
    if not other or other["entry"] >= row["entry"] or (other["club_id"], other["kind"], other["amount"]) != opposite:
        row.refuse("offsets", "must be an earlier entry of this club and kind, with the opposite amount")


def _read_statements(source: Source, entries: Mapping[int, Row]) -> dict[int, tuple[Statement, ...]]:
    ending: dict[int, tuple[Statement, ...]] = defaultdict(tuple)
    numbers = Unique("this statement")
    for row in source.rows(STATEMENTS):
        if row.sound and row["entry"] not in entries and source.was_read(LEDGER):
            row.refuse("entry", "is no entry of the ledger")
        if row.sound and numbers.claim(row, "statement", row["statement"]):
            payee = Payee(row["payee"], row["iban"], row["term"])
            ending[row["entry"]] += (
                Statement(row["statement"], row["issued_at"], row["due_on"], row["amount"], payee),
            )
    return ending
