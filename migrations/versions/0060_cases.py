"""Cases about events and ratings, with their statements, votes and panels."""

import sqlalchemy as sa
from alembic import op

revision = "0060"
down_revision = "0059"


def _case(table: str, column: str = "case_id", *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey("case_file.id", name=f"fk_{table}_{column}")
    return sa.Column(column, sa.Integer(), key, nullable=nullable)


def upgrade() -> None:
    texts = ("about", "kind", "name", "email", "language", "attested_by", "text", "reason")
    op.create_table(
        "case_file",
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        *(sa.Column(name, sa.Text()) for name in ("token", "sanction", "outcome")),
        *(sa.Column(name, sa.Integer()) for name in ("round", "respondent", "fine")),
        *(sa.Column(name, sa.DateTime()) for name in ("answer_before", "due_before", "remind_at", "ended_at")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("confirmed", "to_carry_out")),
        sa.Column("at", sa.DateTime(), nullable=False),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("procedure", "barred")),
        *(sa.Column(name, sa.Date()) for name in ("until", "barred_from", "barred_until")),
        sa.Column("bill_id", sa.Integer(), sa.ForeignKey("bill.id", name="fk_case_file_bill_id")),
        _case("case_file", "against_id", nullable=True),
        sa.Column("person_id", sa.Text(), sa.ForeignKey("person.id", name="fk_case_file_person_id")),
        sa.PrimaryKeyConstraint("id", name="pk_case_file"),
        sa.UniqueConstraint("token", name="uq_case_file_token"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_case_file_about", "case_file", ["about"])
    op.create_table(
        "case_statement",
        sa.Column("id", sa.Integer(), nullable=False),
        _case("case_statement"),
        sa.Column("at", sa.DateTime(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "text")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("by_party", "reopens")),
        sa.PrimaryKeyConstraint("id", name="pk_case_statement"),
    )
    op.create_index("ix_case_statement_case_id", "case_statement", ["case_id"])
    op.create_table(
        "case_vote",
        _case("case_vote"),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "vote")),
        sa.PrimaryKeyConstraint("case_id", "seat", name="pk_case_vote"),
    )
    op.create_table(
        "case_panel",
        sa.Column("about", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("about", "seat", name="pk_case_panel"),
    )
