"""A member's title, and the name as FIDE's list spells it."""

import sqlalchemy as sa
from alembic import op

revision = "0040"
down_revision = "0039"


def upgrade() -> None:
    for table in ("person", "member"):
        for column in ("fide_name", "fide_title"):
            op.add_column(table, sa.Column(column, sa.Text(), nullable=False, server_default=""))
