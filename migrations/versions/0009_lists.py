"""Drafts and publication of strength lists, and loans."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "list_state",
        sa.Column("season_id", sa.Integer(), sa.ForeignKey("season.id", name="fk_list_state_season_id")),
        sa.Column("club_id", sa.Integer(), sa.ForeignKey("club.id", name="fk_list_state_club_id")),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("draft", sa.JSON()),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("season_id", "club_id", name="pk_list_state"),
    )
    op.create_table(
        "loan",
        sa.Column("season_id", sa.Integer(), sa.ForeignKey("season.id", name="fk_loan_season_id")),
        sa.Column("player_id", sa.Text(), sa.ForeignKey("person.id", name="fk_loan_player_id")),
        sa.Column("lender_id", sa.Integer(), sa.ForeignKey("club.id", name="fk_loan_lender_id"), nullable=False),
        sa.Column("borrower_id", sa.Integer(), sa.ForeignKey("club.id", name="fk_loan_borrower_id"), nullable=False),
        sa.Column("agreed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("season_id", "player_id", name="pk_loan"),
    )
