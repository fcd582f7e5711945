"""The requests to be shown to the public by initials."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "initials_request",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=True),
        sa.Column("event_player_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_initials_request"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_initials_request_person_id"),
        sa.ForeignKeyConstraint(
            ["event_player_id"], ["event_player.id"], name="fk_initials_request_event_player_id", ondelete="CASCADE"
        ),
        sa.UniqueConstraint("person_id", name="uq_initials_request_person_id"),
        sa.UniqueConstraint("event_player_id", name="uq_initials_request_event_player_id"),
    )
