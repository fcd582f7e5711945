"""Entries as a page lists them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from interclub.rules.league.ledger import LedgerEntry
from interclub.store.database import db
from interclub.store.matches import MatchRow
from interclub.store.money import EntryRow


@dataclass(frozen=True)
class Line:
    entry: LedgerEntry
    season: str
    match_id: int | None


def match_ids(teams: Collection[int | None]) -> dict[tuple[int | None, int | None], int]:
    """By round and team. The ledger names a match by those two, which outlast its row."""
    plays = MatchRow.home_id.in_(teams) | MatchRow.away_id.in_(teams)
    rows = db.session.execute(select(MatchRow.id, MatchRow.round, MatchRow.home_id, MatchRow.away_id).where(plays))
    return {(number, team_id): match_id for match_id, number, *sides in rows for team_id in sides}


def as_lines(rows: Sequence[EntryRow]) -> list[Line]:
    matches = match_ids({row.team_id for row in rows if row.round})
    return [Line(row.record, row.season.name, matches.get((row.round, row.team_id))) for row in rows]


def total(lines: Iterable[Line]) -> int:
    return sum(line.entry.amount for line in lines)
