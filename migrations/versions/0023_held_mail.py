"""Mail that waits because the server is down or refuses the sender."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("held", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("outbox", sa.Column("stops", sa.Integer(), nullable=False, server_default="0"))
    op.create_index(op.f("ix_outbox_held"), "outbox", ["held"])
