"""The sheets of a takeover: the clubs' opening balances, and their managers."""

import re
from collections.abc import Container
from dataclasses import dataclass

from interclub.core.files import cells, contacts
from interclub.core.files.headers import ALIASES, FALLBACKS
from interclub.core.files.ids import club_id
from interclub.core.files.problems import ValidationProblems
from interclub.core.files.tables import Column, Row, read_table
from interclub.core.language import _
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.language.currencies import without_currency

MAX_ROWS = 2000


@dataclass(frozen=True, slots=True)
class Manager:
    club_id: int
    email: str
    name: str
    language: str


def signed_cents(cell: str) -> int:
    """Euros with a sign as accountants write it, and perhaps with their thousands set apart."""
    plain = re.sub(r"\s", "", without_currency(cell).replace("−", "-"))
    if negative := re.fullmatch(r"\((.*)\)|(.*)-", plain):
        plain = f"-{negative[1] or negative[2]}"
    sign = -1 if plain.startswith("-") else 1
    plain = plain[1:] if plain.startswith(("-", "+")) else plain
    if grouped := re.fullmatch(r"([0-9]{1,3}(?:([.,])[0-9]{3})+)(?!\2)([.,][0-9]{1,2})", plain):
        plain = re.sub("[.,]", "", grouped[1]) + grouped[3]
    return sign * cells.cents(plain)


def _language(cell: str) -> str:
    if cell.lower() not in LANGUAGES:
        raise ValueError(_("must be one of %(choices)s", choices=", ".join(LANGUAGES)))
    return cell.lower()


_CLUB = Column("club_id", club_id, aliases=ALIASES["club_id"], fallbacks=FALLBACKS["club_id"])
BALANCES = (
    _CLUB,
    Column(
        "balance", signed_cents, may_be_empty=True, aliases=("solde", "saldo"), fallbacks=("amount", *ALIASES["amount"])
    ),
)
MANAGERS = (
    _CLUB,
    Column("email", contacts.email, aliases=contacts.EMAIL_HEADERS),
    Column("name", contacts.line(), optional=True, default="", aliases=ALIASES["name"]),
    Column("language", _language, optional=True, aliases=("langue", "taal", "Sprache")),
)


def _rows(
    data: bytes, file: str, columns: tuple[Column, ...], clubs: Container[int], problems: ValidationProblems
) -> list[Row]:
    rows = read_table(data, file, columns, problems, most=MAX_ROWS) or []
    for row in rows:
        if row["club_id"] is not None and row["club_id"] not in clubs:
            row.refuse("club_id", _("is no club of this season"))
    return [row for row in rows if row.sound]


def read_balances(data: bytes, file: str, clubs: Container[int], problems: ValidationProblems) -> dict[int, int]:
    """By club, in cents; positive for what the club owes."""
    lines: dict[int, Row] = {}
    for row in _rows(data, file, BALANCES, clubs, problems):
        if (first := lines.setdefault(row["club_id"], row)) is not row:
            row.refuse("club_id", _("is already on line %(number)s", number=first.line))
    return {club: row["balance"] for club, row in lines.items() if row["balance"] is not None}


def read_managers(
    data: bytes, file: str, clubs: Container[int], language: str, problems: ValidationProblems
) -> tuple[Manager, ...]:
    """`language` is for those whom the sheet gives none."""
    rows = _rows(data, file, MANAGERS, clubs, problems)
    found = (Manager(row["club_id"], row["email"], row["name"], row["language"] or language) for row in rows)
    return tuple({(one.club_id, one.email): one for one in found}.values())
