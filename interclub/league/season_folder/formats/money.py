"""The season's share of the clubs' ledgers with the statements that end in it, and the same for the other seasons."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.finance.formats import banking
from interclub.finance.labels import statement_name
from interclub.league.season_folder.formats.layout import CLUB, FolderTable, name_text, needed, optional, prose, small
from interclub.league.season_folder.formats.rows import Rows, Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.league.codes import read_code
from interclub.rules.league.ledger import BY_HAND, PER_YEAR, EntryKind, LedgerEntry, Payee, Statement, payment_reference
from interclub.rules.league.season import Season


def _statement_number(cell: str) -> int:
    if re.fullmatch(r"[1-9][0-9]{3}-[0-9]{3}-[0-9]{7}", cell):
        return int(cell.replace("-", ""))
    found = re.fullmatch(r"([1-9][0-9]{3})-([0-9]{1,6})", cell)
    if not found:
        raise ValueError("must be a statement's number, such as 2026-101-4829135 or 2026-0001")
    return int(found[1]) * PER_YEAR + int(found[2])


_number = cells.whole(1)
_AMOUNT = needed("amount", banking.signed_cents)

LEDGER = FolderTable(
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
        optional("code", read_code),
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
STATEMENTS = FolderTable(
    "statements",
    (
        needed("statement", _statement_number),
        needed("entry", _number),
        needed("issued_at", cells.moment),
        needed("due_on", cells.day),
        _AMOUNT,
        needed("payee", cells.text(banking.MAX_PAYEE_LENGTH)),
        needed("iban", banking.any_account),
        needed("term", cells.whole(1, banking.MAX_TERM_DAYS)),
    ),
)
CARRIED_LEDGER = replace(
    LEDGER,
    name="carried_ledger",
    columns=(needed("season", name_text), *LEDGER.columns),
    renamed={**LEDGER.renamed, "season": "carried_from"},
)
CARRIED_STATEMENTS = replace(STATEMENTS, name="carried_statements")


def _share(table: FolderTable, season: Season) -> list[LedgerEntry]:
    return [entry for entry in season.ledger if bool(entry.carried_from) == (table is CARRIED_LEDGER)]


def _entries(table: FolderTable, season: Season) -> Rows:
    return (table.cells_of(entry) | {"amount": Decimal(entry.amount).scaleb(-2)} for entry in _share(table, season))


def _statements(table: FolderTable, season: Season) -> Rows:
    for entry in _share(table, season):
        for one in entry.statements:
            amount, payee = Decimal(one.amount).scaleb(-2), one.payee
            values = (statement_name(one.number), entry.number, one.issued_at, one.due_on, amount)
            names = (column.name for column in STATEMENTS.columns)
            yield dict(zip(names, (*values, payee.name, payee.iban, payee.term), strict=True))


TABLES: Writers = (
    (LEDGER, partial(_entries, LEDGER)),
    (STATEMENTS, partial(_statements, LEDGER)),
    (CARRIED_LEDGER, partial(_entries, CARRIED_LEDGER)),
    (CARRIED_STATEMENTS, partial(_statements, CARRIED_LEDGER)),
)


def read(source: FolderSource, season: Season) -> Season:
    """The entries of both ledgers share one numbering."""
    numbers, cancelled = Unique("this entry"), Unique("a cancellation of this entry")
    stated, entries = Unique("this statement"), list[LedgerEntry]()
    for table, statements in ((LEDGER, STATEMENTS), (CARRIED_LEDGER, CARRIED_STATEMENTS)):
        rows = [row for row in source.rows(table) if row["entry"] and numbers.claim(row, "entry", row["entry"])]
        by_number = {row["entry"]: row for row in rows}
        sums = Counter[tuple[int, str]]()
        for row in rows:
            sums[row["club_id"], row["team"]] += row["amount"] or 0
        for row in rows:
            if row.sound:
                taken_back = bool(row["team"]) and not sums[row["club_id"], row["team"]]
                _check_place(row, season, carried=table is CARRIED_LEDGER, taken_back=taken_back)
            if row.sound and row["offsets"] and cancelled.claim(row, "offsets", row["offsets"]):
                _check_offset(row, by_number.get(row["offsets"]))
        ending = _read_statements(source.rows(statements), by_number if source.was_read(table) else None, stated)
        entries += (LedgerEntry(**table.fields_of(row), statements=ending[row["entry"]]) for row in rows if row.sound)
    return replace(season, ledger=tuple(sorted(entries, key=lambda entry: entry.number)))


def _check_place(row: Row, season: Season, *, carried: bool, taken_back: bool) -> None:
    """What is all `taken_back` may name a team that has since been withdrawn or renamed."""
    team, kind = season.teams.get(row["team"]), row["kind"]
    needs_team = (row["team"] or row["round"] or kind is EntryKind.PRIZE) and not taken_back
    if row["club_id"] not in season.clubs:
        row.refuse("club_id", "is no club of this season")
    elif carried:
        if row["season"] == season.name:
            row.refuse("season", "must be another season than this one")
        return
    elif needs_team and not (team and team.club_id == row["club_id"]):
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


def _read_statements(
    rows: Iterable[Row], entries: Container[int] | None, numbers: Unique
) -> dict[int, tuple[Statement, ...]]:
    """`entries` is None if the ledger could not be read."""
    ending: dict[int, tuple[Statement, ...]] = defaultdict(tuple)
    for row in rows:
        if row.sound and entries is not None and row["entry"] not in entries:
            row.refuse("entry", "is no entry of the ledger")
        if row.sound and numbers.claim(row, "statement", payment_reference(row["statement"])):
            payee = Payee(row["payee"], row["iban"], row["term"])
            ending[row["entry"]] += (
                Statement(row["statement"], row["issued_at"], row["due_on"], row["amount"], payee),
            )
    return ending
