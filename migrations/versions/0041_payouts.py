"""The clubs' bank accounts, and the files of transfers to them."""

import sqlalchemy as sa
from alembic import op

revision = "0041"
down_revision = "0040"


def upgrade() -> None:
    op.create_table(
        "club_account",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("iban", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name="fk_club_account_club_id"),
        sa.PrimaryKeyConstraint("id", name="pk_club_account"),
    )
    op.create_index("ix_club_account_club_id", "club_account", ["club_id"])
    op.create_table(
        "payout",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_payout"),
    )
    op.create_table(
        "payout_line",
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("payout_id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["club_account.id"], name="fk_payout_line_account_id"),
        sa.ForeignKeyConstraint(["entry_id"], ["ledger.id"], name="fk_payout_line_entry_id"),
        sa.ForeignKeyConstraint(["payout_id"], ["payout.id"], name="fk_payout_line_payout_id"),
        sa.PrimaryKeyConstraint("entry_id", name="pk_payout_line"),
    )
    op.create_index("ix_payout_line_payout_id", "payout_line", ["payout_id"])
