"""Reserves, complaints and appeals, their windows, and circulars."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _refers(table: str, column: str, target: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{target}.id", name=f"fk_{table}_{column}")
    return sa.Column(column, sa.Integer(), key, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "dispute",
        sa.Column("id", sa.Integer(), nullable=False),
        _refers("dispute", "season_id", "season"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        _refers("dispute", "club_id", "club"),
        _refers("dispute", "author_id", "account", nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        _refers("dispute", "team_id", "team", nullable=True),
        _refers("dispute", "match_id", "match", nullable=True),
        sa.Column("ruling", sa.Integer()),
        sa.Column("against", sa.Integer()),
        sa.Column("deposit", sa.Text()),
        sa.Column("countersigned_at", sa.DateTime()),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("applied", sa.JSON(), nullable=False),
        sa.Column("referred_at", sa.DateTime()),
        sa.Column("appeals_closed_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_dispute"),
        sa.UniqueConstraint("season_id", "number", name="uq_dispute_season_id_number"),
    )
    op.create_index("ix_dispute_club_id", "dispute", ["club_id"])
    op.create_index("ix_dispute_match_id", "dispute", ["match_id"])
    op.create_table(
        "closed_window",
        _refers("closed_window", "season_id", "season"),
        sa.Column("ruling", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("season_id", "ruling", name="pk_closed_window"),
    )
    op.create_table(
        "circular",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("divisions", sa.JSON(), nullable=False),
        sa.Column("recipients", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_circular"),
    )
    op.create_table(
        "circular_club",
        _refers("circular_club", "circular_id", "circular"),
        _refers("circular_club", "club_id", "club"),
        sa.PrimaryKeyConstraint("circular_id", "club_id", name="pk_circular_club"),
    )
    op.create_index("ix_circular_club_club_id", "circular_club", ["club_id"])
