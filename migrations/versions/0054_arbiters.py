"""Events get arbiters in place of one typed name, and a match's report stays when it is played again."""

import sqlalchemy as sa
from alembic import op

revision = "0054"
down_revision = "0053"


def upgrade() -> None:
    op.create_table(
        "event_arbiter",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=True),
        sa.Column("typed_name", sa.Text(), nullable=False),
        sa.Column("is_chief", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_event_arbiter_event_id")),
        sa.ForeignKeyConstraint(["user_id"], ["account.id"], name=op.f("fk_event_arbiter_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_event_arbiter")),
        sqlite_autoincrement=True,
    )
    op.execute(
        "INSERT INTO event_arbiter (event_id, typed_name, is_chief) "
        "SELECT id, arbiter, TRUE FROM event WHERE arbiter != '' ORDER BY id"
    )
    op.drop_column("event", "arbiter")
    op.create_table(
        "arbiter_earlier_report",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=True),
        sa.Column("imported_name", sa.Text(), nullable=False),
        sa.Column("reported_at", sa.DateTime(), nullable=False),
        sa.Column("report", sa.Text(), nullable=False),
        sa.Column("kilometres", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("venue", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name=op.f("fk_arbiter_earlier_report_match_id")),
        sa.ForeignKeyConstraint(["user_id"], ["account.id"], name=op.f("fk_arbiter_earlier_report_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_arbiter_earlier_report")),
    )
    for table, column in (("event_arbiter", "event_id"), ("arbiter_earlier_report", "match_id")):
        for name in (column, "user_id"):
            op.create_index(op.f(f"ix_{table}_{name}"), table, [name])
