"""Tournaments that are registered for the rating. What is stored already counts as before, and owes nothing."""

import sqlalchemy as sa
from alembic import op

revision = "0059"
down_revision = "0058"


def upgrade() -> None:
    op.add_column("rating_upload", sa.Column("accepted", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("rating_entrant", sa.Column("written_id", sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "rating_return",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("club_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")),
        sa.Column("event_id", sa.Integer()),
        sa.Column("upload_id", sa.Text()),
        sa.Column("responsible", sa.Text(), nullable=False),
        sa.Column("fide_rated", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("days", sa.JSON(), nullable=False),
        sa.Column("arbiter", sa.Text(), nullable=False),
        sa.Column("time_control", sa.JSON()),
        sa.Column("youth", sa.Boolean(), nullable=False),
        sa.Column("registered_at", sa.DateTime(), nullable=False),
        sa.Column("received_at", sa.DateTime()),
        sa.Column("cancelled_at", sa.DateTime()),
        sa.Column("cancelled_by_officer", sa.Boolean(), nullable=False),
        sa.Column("warned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name="fk_rating_return_club_id"),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_rating_return_event_id"),
        sa.ForeignKeyConstraint(["upload_id"], ["rating_upload.id"], name="fk_rating_return_upload_id"),
        sa.PrimaryKeyConstraint("id", name="pk_rating_return"),
        sa.UniqueConstraint("event_id", name="uq_rating_return_event_id"),
        sa.UniqueConstraint("upload_id", name="uq_rating_return_upload_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_rating_return_club_id", "rating_return", ["club_id"])
    op.create_table(
        "rating_exempt_event",
        sa.Column("event_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_rating_exempt_event_event_id"),
        sa.PrimaryKeyConstraint("event_id", name="pk_rating_exempt_event"),
    )
    op.execute("INSERT INTO rating_exempt_event (event_id) SELECT id FROM event")
