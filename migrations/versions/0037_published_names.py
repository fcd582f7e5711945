"""The name under which a team was published, once it has another."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    op.add_column("team", sa.Column("published_as", sa.Text(), nullable=False, server_default=""))
