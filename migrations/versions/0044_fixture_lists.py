"""Series that play a list of fixtures, the teams' home nights, and the fixtures that wait to be published."""

import sqlalchemy as sa
from alembic import op

revision = "0044"
down_revision = "0043"


def upgrade() -> None:
    op.add_column("series", sa.Column("listing", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("team", sa.Column("home_night", sa.Text(), nullable=True))
    op.add_column("team", sa.Column("home_time", sa.Time(), nullable=True))
    op.add_column("match", sa.Column("planned_at", sa.DateTime(), nullable=True))
    op.create_table(
        "fixture_draft",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("terms", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("draft", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name="fk_fixture_draft_season_id"),
        sa.PrimaryKeyConstraint("season_id", name="pk_fixture_draft"),
    )
