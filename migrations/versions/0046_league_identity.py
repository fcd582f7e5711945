"""The league's name, logo, currency, time zone and words. One that is in use already stays Belgian."""

import sqlalchemy as sa
from alembic import op

revision = "0046"
down_revision = "0045"


def upgrade() -> None:
    op.add_column("league", sa.Column("identity", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("league", sa.Column("logo", sa.LargeBinary(), nullable=True))
    league = sa.table("league", sa.column("identity", sa.JSON()))
    in_use = sa.exists().select_from(sa.table("audit"))
    op.get_bind().execute(league.update().where(in_use).values(identity={"federation": "frbe"}))
