"""Bills of those who are no club, their receipts, and the book that a bank's line belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0052"
down_revision = "0051"


def upgrade() -> None:
    op.add_column("bank_line", sa.Column("book", sa.Text(), nullable=False, server_default="league"))
    op.create_table(
        "bill",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("book", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("debtor", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("due_on", sa.Date(), nullable=False),
        sa.Column("lapsed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_bill"),
        sa.UniqueConstraint("number", name="uq_bill_number"),
    )
    op.create_index("ix_bill_book", "bill", ["book"])
    op.create_index("ix_bill_subject", "bill", ["subject"])
    op.create_table(
        "bill_receipt",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("bill_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("on_site", sa.Boolean(), nullable=False),
        sa.Column("cancelled", sa.Boolean(), nullable=False),
        sa.Column("line_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["bill_id"], ["bill.id"], name="fk_bill_receipt_bill_id"),
        sa.ForeignKeyConstraint(["line_id"], ["bank_line.id"], name="fk_bill_receipt_line_id"),
        sa.PrimaryKeyConstraint("id", name="pk_bill_receipt"),
        sa.UniqueConstraint("line_id", name="uq_bill_receipt_line_id"),
    )
    op.create_index("ix_bill_receipt_bill_id", "bill_receipt", ["bill_id"])
