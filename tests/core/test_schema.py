from collections import Counter

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from interclub.core import paths
from interclub.core.database import db
from interclub.core.database.revisions import revisions
from interclub.core.database.schema import migrate
from interclub.errors import UserError

APPEND_ONLY = ("audit", "decision", "entitlement", "final_placing", "ledger", "ruling", "statement")


def test_the_migrations_give_the_schema_of_the_models(league):
    context = MigrationContext.configure(db.session.connection(), opts={"compare_type": True})
    assert compare_metadata(context, db.metadata) == []


def test_the_migrations_are_named_in_the_order_in_which_they_run():
    latest_first = [script.revision for script in ScriptDirectory(str(paths.MIGRATIONS)).walk_revisions()]
    assert revisions() == latest_first[::-1]


def test_the_migrations_give_the_primary_keys_of_the_models(league):
    """Alembic does not compare them."""
    stored = inspect(db.session.connection())
    for name, table in db.metadata.tables.items():
        assert stored.get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys(), name


def test_the_migrations_leave_the_triggers_of_the_append_only_tables(league):
    """A batch migration on SQLite drops them without a word."""
    if db.engine.dialect.name == "sqlite":
        query, each = "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'", 3
    else:
        query, each = "SELECT tgrelid::regclass::text FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O'", 1
    assert Counter(db.session.scalars(text(query))) == dict.fromkeys(APPEND_ONLY, each)


def test_a_database_of_a_later_version_is_refused(league):
    db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    db.session.commit()
    with pytest.raises(UserError, match="later version"):
        migrate()


@pytest.mark.as_shipped
def test_sqlite_is_set_up_to_lose_nothing(league):
    if db.engine.dialect.name != "sqlite":
        pytest.skip("the tests run on PostgreSQL")
    pragmas = [db.session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert pragmas == ["wal", 2, 1]
