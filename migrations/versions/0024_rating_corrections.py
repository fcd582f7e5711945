"""Corrections of rated games, the ratings officer's decision on an event, and what an event's report names."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    with op.batch_alter_table("rated_game") as table:
        table.drop_constraint("pk_rated_game", type_="primary")
        table.create_primary_key("pk_rated_game", ["key", "list_day"])
    op.create_table(
        "rating_correction",
        sa.Column("list_day", sa.Date(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("counted_in", sa.Date(), nullable=False),
        sa.Column("old_halves", sa.JSON(), nullable=False),
        sa.Column("halves", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["list_day"], ["rating_list.day"], name="fk_rating_correction_list_day"),
        sa.ForeignKeyConstraint(
            ["key", "counted_in"], ["rated_game.key", "rated_game.list_day"], name="fk_rating_correction_key_counted_in"
        ),
        sa.PrimaryKeyConstraint("list_day", "key", "counted_in", name="pk_rating_correction"),
    )
    op.add_column("rating_entry", sa.Column("corrected", sa.Integer(), nullable=True))
    op.add_column("event", sa.Column("accepted", sa.Boolean(), nullable=True))
    for name in ("federation", "arbiter", "time_control"):
        op.add_column("event", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    # A finished, rated event that a list has counted goes on counting.
    op.execute(
        "UPDATE event SET accepted = true WHERE finished_at IS NOT NULL"
        """ AND CAST(preset AS TEXT) LIKE '%"rated"%'"""
        """ AND 'event:' || id IN (SELECT "group" FROM rated_game)"""
    )
