"""Where a rehearsal is pulled from, and what its pulls have brought."""

import sqlalchemy as sa
from alembic import op

revision = "0039"
down_revision = "0038"


def upgrade() -> None:
    op.create_table(
        "pull",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("every_hours", sa.Integer()),
        sa.Column("tried_at", sa.DateTime(), nullable=False),
        sa.Column("pulled_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("logs", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_pull_season_id"),
        sa.PrimaryKeyConstraint("season_id", name="pk_pull"),
    )
