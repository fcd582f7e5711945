"""Whether a dated record came with a member list. Those that exist keep their say over a published list."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.add_column("dated_value", sa.Column("imported", sa.Boolean(), nullable=False, server_default=sa.false()))
