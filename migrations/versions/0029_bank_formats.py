"""A bank line's format, whether it is a reversal, and the earlier line that it resembles."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    with op.batch_alter_table("bank_line") as table:
        table.add_column(sa.Column("format", sa.Text(), nullable=False, server_default="table"))
        table.add_column(sa.Column("reversal", sa.Boolean(), nullable=False, server_default=sa.false()))
        table.add_column(sa.Column("similar_id", sa.Integer(), nullable=True))
        table.create_foreign_key(op.f("fk_bank_line_similar_id"), "bank_line", ["similar_id"], ["id"])
