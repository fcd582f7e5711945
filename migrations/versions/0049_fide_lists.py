"""FIDE's lists by month, and each club's regional federation."""

import sqlalchemy as sa
from alembic import op

revision = "0049"
down_revision = "0048"


def upgrade() -> None:
    op.create_table(
        "fide_list",
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "fide_entry",
        sa.Column("list_day", sa.Date(), sa.ForeignKey("fide_list.day"), primary_key=True),
        sa.Column("person_id", sa.Text(), sa.ForeignKey("person.id"), primary_key=True, index=True),
        sa.Column("fide_id", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("federation", sa.Text(), nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
    )
    op.add_column("dated_value", sa.Column("fide_list_day", sa.Date(), nullable=True))
    op.add_column("season_club", sa.Column("region", sa.Text(), nullable=False, server_default=""))
