"""The season and the team of a ledger entry that came with another season's folder."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.add_column("ledger", sa.Column("carried_from", sa.Text(), nullable=False, server_default=""))
    op.add_column("ledger", sa.Column("carried_team", sa.Text(), nullable=True))
    op.create_index(op.f("ix_ledger_carried_from"), "ledger", ["carried_from"])
