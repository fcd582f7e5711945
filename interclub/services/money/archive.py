"""A season's share of the ledgers, with its statements, out of the database and into it."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import select

from interclub.errors import UserError
from interclub.language import _
from interclub.language.ledger import statement_name
from interclub.rules.league.ledger import Statement
from interclub.rules.league.season import Season
from interclub.services.write import Write
from interclub.store.database import db
from interclub.store.money import EntryRow, StatementRow, entries_where, statements_where
from interclub.store.seasons import SeasonRow, TeamRow


def dump(row: SeasonRow, season: Season) -> Season:
    """Entries are numbered from 1 within the season."""
    entries = entries_where(EntryRow.season_id == row.id)
    numbers = {entry.id: number for number, entry in enumerate(entries, 1)}
    ending: dict[int, tuple[Statement, ...]] = defaultdict(tuple)
    for statement in statements_where(EntryRow.season_id == row.id):
        ending[statement.entry_id] += (statement.record,)
    ledger = (
        replace(e.record, number=numbers[e.id], offsets=e.offsets and numbers[e.offsets], statements=ending[e.id])
        for e in entries
    )
    return replace(season, ledger=tuple(ledger))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    """Before the season is judged, so that settling posts only what this ledger lacks."""
    team_ids = {team.name: team.id for team in db.session.scalars(select(TeamRow).where(TeamRow.season_id == row.id))}
    taken = set(db.session.scalars(select(StatementRow.number)))
    rows: dict[int, EntryRow] = {}
    for entry in season.ledger:
        stored = EntryRow.of(entry, row.id, team_ids.get(entry.team or ""))
        if entry.offsets:
            db.session.flush()
            stored.offsets = rows[entry.offsets].id
        rows[entry.number] = stored
        db.session.add(stored)
        db.session.add_all([_statement(statement, stored, taken) for statement in entry.statements])


def _statement(statement: Statement, entry: EntryRow, taken: set[int]) -> StatementRow:
    if statement.number in taken:
        name = statement_name(statement.number)
        raise UserError(_("Statement %(name)s exists already. Take it out of statements.csv.", name=name))
    return StatementRow.of(statement, entry)
