"""The ledgers of a season's clubs, with their statements, out of the database and into it.

A ledger runs on from season to season, so each season carries the entries of the others. An entry is stored once, with
the first folder that brings it.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import Write
from interclub.errors import UserError
from interclub.finance.labels import statement_name
from interclub.finance.models import EntryRow, StatementRow, entries_where, statements_where
from interclub.finance.queries.ledgers import references_in_use
from interclub.rules.league.ledger import BY_HAND, LedgerEntry, Statement, payment_reference
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, TeamRow, every_season


def dump(row: SeasonRow, season: Season) -> Season:
    """Entries are numbered from 1."""
    of_clubs = EntryRow.club_id.in_(season.clubs)
    entries = entries_where(of_clubs, also=[selectinload(EntryRow.season)])
    numbers = {entry.id: number for number, entry in enumerate(entries, 1)}
    ending: dict[int, tuple[Statement, ...]] = defaultdict(tuple)
    for statement in statements_where(of_clubs):
        ending[statement.entry_id] += (statement.record,)
    ledger = (
        replace(
            entry.record,
            number=numbers[entry.id],
            offsets=entry.offsets and numbers[entry.offsets],
            statements=ending[entry.id],
            carried_from="" if entry.season_name == row.name else entry.season_name,
        )
        for entry in entries
    )
    return replace(season, ledger=tuple(ledger))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    """Before the season is judged, so that settling posts only what this ledger lacks."""
    if not season.ledger:
        return
    team_ids = {team.name: team.id for team in db.session.scalars(select(TeamRow).where(TeamRow.season_id == row.id))}
    live = {other.name for other in every_season() if not other.archived}
    known: dict[Hashable, list[EntryRow]] = defaultdict(list)
    for one in entries_where(also=[selectinload(EntryRow.season)]):
        known[_identity(one.season_name, one.record)].append(one)
    taken = references_in_use()
    rows: dict[int, EntryRow] = {}
    for entry in season.ledger:
        if same := known[_identity(entry.carried_from or row.name, entry)]:
            stored = same.pop(0)
            statements = [one for one in entry.statements if payment_reference(one.number) not in taken]
        elif entry.carried_from in live and entry.kind not in BY_HAND:
            # That season posts what follows from its own facts.
            continue
        else:
            stored = EntryRow.of(entry, row.id, None if entry.carried_from else team_ids.get(entry.team or ""))
            statements = list(entry.statements)
            if entry.offsets:
                db.session.flush()
                if entries_where(EntryRow.offsets == rows[entry.offsets].id):
                    continue
                stored.offsets = rows[entry.offsets].id
            db.session.add(stored)
        rows[entry.number] = stored
        db.session.add_all([_statement(statement, stored, taken) for statement in statements])


def _identity(season_name: str, entry: LedgerEntry) -> Hashable:
    """What each folder says alike of one entry. A folder has its times to the second."""
    place = (entry.round, entry.team, entry.board, entry.origin)
    return (season_name, entry.club_id, entry.kind, entry.amount, entry.at.replace(microsecond=0), *place)


def _statement(statement: Statement, entry: EntryRow, taken: set[int]) -> StatementRow:
    if payment_reference(statement.number) in taken:
        name = statement_name(statement.number)
        raise UserError(_("Statement %(name)s exists already. Take it out of statements.csv.", name=name))
    return StatementRow.of(statement, entry)
