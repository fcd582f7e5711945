"""The decisions that close a season, with the final tables, movements and entitlements that they publish."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "decision",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("season_id", sa.Integer(), sa.ForeignKey("season.id"), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("author_id", sa.Integer(), sa.ForeignKey("account.id")),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("team.id")),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("division", sa.Integer()),
        sa.Column("seasons_ago", sa.Integer()),
        sa.Column("rival_ids", sa.JSON(), nullable=False),
        sa.Column("reverses", sa.Integer()),
        sa.UniqueConstraint("season_id", "number", name=op.f("uq_decision_season_id_number")),
    )
    op.create_table(
        "final_placing",
        sa.Column("decision_id", sa.Integer(), sa.ForeignKey("decision.id"), primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("team.id"), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("match_points", sa.Integer(), nullable=False),
        sa.Column("halves", sa.Integer(), nullable=False),
        sa.Column("to_division", sa.Integer()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("tie", sa.Text()),
        sa.Column("prize", sa.Integer(), nullable=False),
        sa.Column("cup_order", sa.Integer()),
    )
    op.create_table(
        "entitlement",
        sa.Column("decision_id", sa.Integer(), sa.ForeignKey("decision.id"), primary_key=True),
        sa.Column("club_id", sa.Integer(), sa.ForeignKey("club.id"), primary_key=True),
        sa.Column("divisions", sa.JSON(), nullable=False),
        sa.Column("cap", sa.Integer()),
    )
    script = op.get_context().script
    assert script
    append_only = script.get_revision("0002").module.append_only
    append_only("decision", "id = NEW.id OR (season_id = NEW.season_id AND number = NEW.number)")
    append_only("final_placing", "decision_id = NEW.decision_id AND position = NEW.position")
    append_only("entitlement", "decision_id = NEW.decision_id AND club_id = NEW.club_id")
