"""A table for the progress of any task. An uploaded grid waits with the other uploads."""

import json
import secrets
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    task = op.create_table(
        "task",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("heartbeat_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_task"),
    )
    connection, now = op.get_bind(), datetime.now(UTC).replace(tzinfo=None)
    draw, upload = (sa.Table(name, sa.MetaData(), autoload_with=connection) for name in ("draw", "pending_upload"))
    for row in connection.execute(sa.select(draw)).all():
        key, token = f"draw:{row.season_id}", secrets.token_hex(16)
        if row.heard_at:
            progress = {"percent": row.percent, "heartbeat_at": row.heard_at}
            connection.execute(task.insert().values(key=key, token=token, **progress))
        if row.grid:
            content = json.dumps([row.grid, row.grid_notes or []]).encode()
            connection.execute(upload.insert().values(token=token, source=key, at=now, content=content))
    with op.batch_alter_table("draw") as batch:
        for column in ("revision", "grid", "grid_notes", "percent", "heard_at"):
            batch.drop_column(column)
