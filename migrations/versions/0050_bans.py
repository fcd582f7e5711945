"""Clubs' bans, who suspended a person and from what, officers' member numbers, and residence."""

import sqlalchemy as sa
from alembic import op

revision = "0050"
down_revision = "0049"

CLUB_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for name in ("authority", "scope", "reason"):
        op.add_column("bar", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("bar", sa.Column("club_id", CLUB_ID))
    with op.batch_alter_table("officer") as batch:
        batch.add_column(sa.Column("person_id", sa.Text()))
        batch.create_foreign_key("fk_officer_person_id", "person", ["person_id"], ["id"])
    op.create_table(
        "ban",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("club_id", CLUB_ID, nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("settled_on", sa.Date()),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name="fk_ban_club_id"),
        sa.PrimaryKeyConstraint("id", name="pk_ban"),
    )
    op.create_index("ix_ban_club_id", "ban", ["club_id"])
    op.create_table(
        "residence",
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("since", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_residence_person_id"),
        sa.PrimaryKeyConstraint("person_id", name="pk_residence"),
    )
