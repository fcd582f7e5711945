"""What the captains note in the hall, and the press list."""

import sqlalchemy as sa
from alembic import op

revision = "0038"
down_revision = "0037"


def upgrade() -> None:
    op.create_table(
        "match_hall",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("arbiter_absent", sa.Boolean(), nullable=False),
        sa.Column("agreed", sa.Text(), nullable=False),
        sa.Column("visiting_captain", sa.Boolean(), nullable=True),
        sa.Column("analogue_boards", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name="fk_match_hall_match_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match_id", name="pk_match_hall"),
    )
    op.create_table(
        "press_contact",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_press_contact"),
        sa.UniqueConstraint("email", name="uq_press_contact_email"),
    )
