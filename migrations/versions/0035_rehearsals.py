"""Rehearsals, settled rounds, and the cause of a task's failure."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.add_column("season", sa.Column("rehearsal", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("season", sa.Column("settled", sa.JSON(none_as_null=True)))
    op.add_column("task", sa.Column("error", sa.Text()))
