"""A season can be a competition beside another: a cup, a second phase or a further league."""

import sqlalchemy as sa
from alembic import op

revision = "0045"
down_revision = "0044"


def upgrade() -> None:
    op.add_column("season", sa.Column("parent_id", sa.Integer(), nullable=True))
    op.add_column("season", sa.Column("competition", sa.JSON(none_as_null=True), nullable=True))
