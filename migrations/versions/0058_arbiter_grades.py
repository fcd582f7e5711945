"""The register of arbiters: grades, applications, work from outside, and the address for the dossier."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0058"
down_revision = "0057"


def _of_arbiter(table: str, *nullable: sa.Column[Any], **columns: Any) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        *nullable,
        sa.ForeignKeyConstraint(["user_id"], ["account.id"], name=op.f(f"fk_{table}_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f(f"ix_{table}_user_id"), table, ["user_id"])


def upgrade() -> None:
    _of_arbiter("arbiter_grade", grade=sa.Text(), since=sa.Date(), note=sa.Text())
    _of_arbiter("arbiter_step", grade=sa.Text(), step=sa.Text(), day=sa.Date(), reason=sa.Text())
    _of_arbiter("arbiter_address", address=sa.Text())
    _of_arbiter(
        "arbiter_outside",
        sa.Column("fide_average", sa.Integer(), nullable=True),
        **dict.fromkeys(("kind", "name", "place", "organiser", "time_control", "winners", "appeals"), sa.Text()),
        **dict.fromkeys(("first_day", "last_day"), sa.Date()),
        **dict.fromkeys(("chief", "nationally_rated", "fide_rated"), sa.Boolean()),
        size=sa.Integer(),
    )
