"""Annulled results, exemptions from dues, and alerts about hidden ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0057"
down_revision = "0056"


def upgrade() -> None:
    op.create_table(
        "annulment",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("games", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["event_player.id"], name="fk_annulment_player_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name="fk_annulment_event_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_annulment_person_id"),
        sa.PrimaryKeyConstraint("player_id", name="pk_annulment"),
    )
    op.create_index("ix_annulment_event_id", "annulment", ["event_id"])
    op.create_table(
        "dues_exemption",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text()),
        sa.Column("foreign_licence", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_dues_exemption_season_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_dues_exemption_person_id"),
        sa.PrimaryKeyConstraint("season_id", "origin", name="pk_dues_exemption"),
    )
    op.create_table(
        "rating_alert",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_rating_alert_season_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_rating_alert_person_id"),
        sa.PrimaryKeyConstraint("season_id", "person_id", name="pk_rating_alert"),
    )
