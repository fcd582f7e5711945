import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from interclub.errors import UserError
from interclub.store.database import db
from interclub.store.schema import migrate


def test_the_migrations_give_the_schema_of_the_models(league):
    assert compare_metadata(MigrationContext.configure(db.session.connection()), db.metadata) == []


def test_a_database_of_a_later_version_is_refused(league):
    db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    db.session.commit()
    with pytest.raises(UserError, match="later version"):
        migrate()


def test_sqlite_is_set_up_to_lose_nothing(league):
    if db.engine.dialect.name != "sqlite":
        pytest.skip("the tests run on PostgreSQL")
    pragmas = [db.session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert pragmas == ["wal", 2, 1]
