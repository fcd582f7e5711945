"""A club's id may hold letters, packed into 64 bits. SQLite's integers have those already."""

import sqlalchemy as sa
from alembic import op

revision = "0048"
down_revision = "0047"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        return
    columns = {("club", "id"), ("rating_entry", "club_id"), ("dated_value", "value")}
    for (_schema, table), keys in sa.inspect(op.get_bind()).get_multi_foreign_keys().items():
        columns |= {(table, key["constrained_columns"][0]) for key in keys if key["referred_table"] == "club"}
    for table, column in sorted(columns):
        op.alter_column(table, column, type_=sa.BigInteger())
