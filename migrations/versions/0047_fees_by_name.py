"""An entry fee names its team and does not refer to it, so that the team can go. An entry remembers its captains."""

import sqlalchemy as sa
from alembic import op

revision = "0047"
down_revision = "0046"


def upgrade() -> None:
    op.add_column("club_entry", sa.Column("captains", sa.JSON()))
    if op.get_bind().dialect.name == "postgresql":
        op.execute("DROP TRIGGER ledger_append_only ON ledger")
    else:
        for event in ("update", "delete", "replace"):
            op.execute(f"DROP TRIGGER ledger_no_{event}")
    op.execute(
        "UPDATE ledger SET carried_team = (SELECT name FROM team WHERE team.id = ledger.team_id), team_id = NULL "
        "WHERE kind = 'entry-fee' AND team_id IS NOT NULL"
    )
    script = op.get_context().script
    assert script
    script.get_revision("0002").module.append_only("ledger", "id = NEW.id OR offsets = NEW.offsets")
