"""The problems of a lineup that its club knows of, and mail that goes ahead of the queue."""

import sqlalchemy as sa
from alembic import op

revision = "0042"
down_revision = "0041"


def upgrade() -> None:
    op.add_column("lineup", sa.Column("known_problems", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("outbox", sa.Column("urgent", sa.Boolean(), server_default=sa.false(), nullable=False))
