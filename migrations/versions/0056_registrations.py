"""An event's terms of registration, its registrations, and their players."""

import sqlalchemy as sa
from alembic import op

revision = "0056"
down_revision = "0055"


def upgrade() -> None:
    op.create_table(
        "event_registration_terms",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("closes_on", sa.Date(), nullable=False),
        sa.Column("places", sa.Integer(), nullable=True),
        sa.Column("needs_approval", sa.Boolean(), nullable=False),
        sa.Column("youth_form", sa.Boolean(), nullable=False),
        sa.Column("fees", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("paid_to_organiser", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("holder", "iban", "director_email")),
        sa.Column("field_sent_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_event_registration_terms_event_id"),
        sa.PrimaryKeyConstraint("event_id", name="pk_event_registration_terms"),
    )
    texts = ("state", "email", "language", "phone", "address", "club_email", "team_name", "reason")
    op.create_table(
        "event_registration",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("token", sa.Text(), nullable=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.Column("fees", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("claims", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("set_fee", sa.Integer(), nullable=True),
        sa.Column("bill_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_event_registration_event_id"),
        sa.ForeignKeyConstraint(["bill_id"], ["bill.id"], name="fk_event_registration_bill_id"),
        sa.PrimaryKeyConstraint("id", name="pk_event_registration"),
        sa.UniqueConstraint("token", name="uq_event_registration_token"),
        sqlite_autoincrement=True,
    )
    for column in ("event_id", "state"):
        op.create_index(f"ix_event_registration_{column}", "event_registration", [column])
    table, details = "event_registration_player", ("last_name", "first_name", "club", "sex", "nationality", "category")
    op.create_table(
        table,
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("id", "event_id", "registration_id", "position")),
        sa.Column("person_id", sa.Text(), nullable=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in details),
        sa.Column("birth_date", sa.Date(), nullable=True),
        *(sa.Column(name, sa.Integer(), nullable=True) for name in ("fide_id", "fide_rating", "player_id")),
        sa.Column("initials", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=f"fk_{table}_event_id"),
        sa.ForeignKeyConstraint(["registration_id"], ["event_registration.id"], name=f"fk_{table}_registration_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name=f"fk_{table}_person_id"),
        sa.ForeignKeyConstraint(["player_id"], ["event_player.id"], name=f"fk_{table}_player_id", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sqlite_autoincrement=True,
    )
    for column in ("event_id", "registration_id", "person_id", "player_id"):
        op.create_index(f"ix_{table}_{column}", table, [column])
