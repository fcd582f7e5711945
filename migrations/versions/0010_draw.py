"""The draw of a season, while it is made and before it is published."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "draw",
        sa.Column("season_id", sa.Integer(), sa.ForeignKey("season.id"), primary_key=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("layout", sa.JSON(), nullable=False),
        sa.Column("seed", sa.Integer()),
        sa.Column("grid", sa.JSON(), nullable=False),
        sa.Column("percent", sa.Integer()),
        sa.Column("heard_at", sa.DateTime()),
    )
