"""Why a mail failed, as a code."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("cause", sa.Text()))
