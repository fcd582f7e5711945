"""When findings arose, pleas against a ruling, and appeals against a fine that upheld itself.

A stored finding has no such record, so it dates from its match as before, and its fine stays posted.
"""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "arising",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("board", sa.Integer(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["team_id"], ["team.id"], name="fk_arising_team_id"),
        sa.PrimaryKeyConstraint("id", name="pk_arising"),
    )
    op.create_index("ix_arising_team_id", "arising", ["team_id"])
    op.add_column("finding", sa.Column("arose_at", sa.DateTime(), nullable=True))
    op.add_column("plea", sa.Column("ruling", sa.Integer(), nullable=True))
    op.add_column("dispute", sa.Column("code", sa.Text(), nullable=True))
    op.add_column("dispute", sa.Column("board", sa.Integer(), nullable=True))
