"""Calls for selections, their candidates and applications; and a school team's certificate and linked school."""

import sqlalchemy as sa
from alembic import op

revision = "0055"
down_revision = "0054"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("event_entrant", sa.Column("certified", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("event_entrant", sa.Column("linked_school", sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "selection",
        sa.Column("id", sa.Integer(), nullable=False),
        *_texts("name", "seed", "terms", "captain", "escort"),
        sa.Column("preset", sa.JSON(), nullable=False),
        sa.Column("starts_on", sa.Date(), nullable=False),
        sa.Column("apply_by", sa.Date(), nullable=False),
        sa.Column("nominate_by", sa.Date(), nullable=False),
        sa.Column("confirm_by", sa.Date(), nullable=True),
        sa.Column("officer_id", sa.Integer(), nullable=True),
        sa.Column("sources", sa.JSON(), nullable=False),
        sa.Column("budget", sa.JSON(), nullable=False),
        sa.Column("board_order", sa.JSON(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("entered_in", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["officer_id"], ["account.id"], name="fk_selection_officer_id"),
        sa.PrimaryKeyConstraint("id", name="pk_selection"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "selection_candidate",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("call_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=True),
        *_texts("key", "team_name", "email", "language", "token", "motivation", "nominated_for", "region"),
        *_texts("request", "reason", "reply_note", "photo"),
        sa.Column("applied_on", sa.Date(), nullable=True),
        sa.Column("nomination", sa.Integer(), nullable=False),
        sa.Column("entered", sa.JSON(), nullable=False),
        sa.Column("decision", sa.Text(), nullable=True),
        sa.Column("invitation", sa.JSON(), nullable=True),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.Column("lapse_told", sa.Boolean(), nullable=False),
        sa.Column("photo_elsewhere", sa.Boolean(), nullable=False),
        sa.Column("bill_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["bill_id"], ["bill.id"], name="fk_selection_candidate_bill_id"),
        sa.ForeignKeyConstraint(["call_id"], ["selection.id"], name="fk_selection_candidate_call_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_selection_candidate_person_id"),
        sa.PrimaryKeyConstraint("id", name="pk_selection_candidate"),
        sa.UniqueConstraint("call_id", "key", name="uq_selection_candidate_call_id_key"),
        sa.UniqueConstraint("token", name="uq_selection_candidate_token"),
    )
    op.create_index("ix_selection_candidate_person_id", "selection_candidate", ["person_id"])
    op.create_table(
        "selection_application",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("call_id", sa.Integer(), nullable=False),
        *_texts("person_id", "email", "language", "motivation", "token"),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["call_id"], ["selection.id"], name="fk_selection_application_call_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_selection_application_person_id"),
        sa.PrimaryKeyConstraint("id", name="pk_selection_application"),
        sa.UniqueConstraint("token", name="uq_selection_application_token"),
    )
