"""An event's prizes, and its organiser's report."""

import sqlalchemy as sa
from alembic import op

revision = "0061"
down_revision = "0060"


def upgrade() -> None:
    op.create_table(
        "event_prize",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("ranking", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("cash", sa.Integer(), nullable=False),
        sa.Column("goods", sa.Text(), nullable=False),
        sa.Column("goods_value", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_event_prize_event_id"),
        sa.PrimaryKeyConstraint("event_id", "ranking", "place", name="pk_event_prize"),
    )
    op.create_table(
        "event_prize_terms",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.Column("other_fees", sa.Integer(), nullable=False),
        sa.Column("subsidy", sa.Integer(), nullable=False),
        sa.Column("passed_over", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_event_prize_terms_event_id"),
        sa.PrimaryKeyConstraint("event_id", name="pk_event_prize_terms"),
    )
    op.create_table(
        "event_report",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("waived", sa.Boolean(), nullable=False),
        sa.Column("reminded_of", sa.Date(), nullable=True),
        sa.Column("chased_for", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_event_report_event_id"),
        sa.PrimaryKeyConstraint("event_id", name="pk_event_report"),
    )
    # The reports on events that are over went by mail or on paper.
    op.execute(
        "INSERT INTO event_report (event_id, text, waived) SELECT id, '', true FROM event WHERE finished_at IS NOT NULL"
    )
