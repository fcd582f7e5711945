"""The entry fees of 0.1.0 referred to their teams, which could then not be withdrawn."""

import sqlite3
from contextlib import closing

from interclub.core.database.schema import migrate
from interclub.finance.models import EntryRow, entries_where
from interclub.rules.league.ledger import EntryKind
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place

FEES = "SELECT ledger.id, team.name FROM ledger JOIN team ON team.id = team_id WHERE kind = 'entry-fee'"


def test_a_fee_keeps_its_teams_name_and_lets_go_of_the_team(league, tmp_path):
    file = unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite")
    with closing(sqlite3.connect(file)) as kept:
        before = {number: (name, None) for number, name in kept.execute(FEES)}
    put_in_place(file)
    migrate()
    fees = entries_where(EntryRow.kind == EntryKind.ENTRY_FEE)
    assert before
    assert {row.id: (row.record.team, row.team_id) for row in fees} == before
