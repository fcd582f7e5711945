"""Which schema a database has, and whether this version of Interclub knows it.

Alembic is slow to import, so it is loaded only to upgrade.
"""

from sqlalchemy import Connection, Text, column, inspect, select, table, text

from interclub.core import paths
from interclub.core.database.outages import OtherVersionError
from interclub.errors import UserError


def revisions() -> list[str]:
    """Oldest first. A migration's file is named after its number."""
    return sorted(script.stem.partition("_")[0] for script in (paths.MIGRATIONS / "versions").glob("*.py"))


#: Read once: an upgrade puts new migrations on the disk of a process that still runs the old code.
OWN = revisions()[-1]
STORED = select(column("version_num", Text)).select_from(table("alembic_version"))


def require_own_schema(connection: Connection) -> None:
    """For a process that is running. Another node may have migrated the database since it started."""
    if (stored := connection.scalar(STORED)) != OWN:
        raise OtherVersionError(f"its schema is {stored}, and this process works with {OWN}")


def known_revision(connection: Connection, what: str = "The database") -> str | None:
    """None for a database with no schema yet. One that a later version has written is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.scalar(STORED)
    if current and current not in revisions():
        raise UserError(f"{what} was written by a later version of Interclub. Upgrade Interclub to open it.")
    return current


def is_populated(connection: Connection) -> bool:
    """Whether it holds more than a server puts in a new database by itself, at any revision."""
    tables = filter(inspect(connection).has_table, ("season", "account", "audit"))
    return any(connection.scalar(text(f"SELECT 1 FROM {name} LIMIT 1")) for name in tables)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Runs the migrations, all in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
