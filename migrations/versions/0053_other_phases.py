"""A season and its second phases keep each other's lineups, and what each place brings."""

import sqlalchemy as sa
from alembic import op

revision = "0053"
down_revision = "0052"


def upgrade() -> None:
    op.add_column("season", sa.Column("other_phases", sa.JSON(none_as_null=True), nullable=True))
