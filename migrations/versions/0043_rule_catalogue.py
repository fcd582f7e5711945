"""A finding keeps its penalty, a ruling may deduct points, a member has tags, and match points may have a half."""

import sqlalchemy as sa
from alembic import op

revision = "0043"
down_revision = "0042"

_GAME_LOST = {"effect": "game-lost", "tariff": "board"}
_ON_A_BOARD = ("unqualified", "hidden-rating", "board-order", "titular", "reserve", "reserve-cap", "double-booking")
#: What each code stood for while the sanctions were built in.
PENALTIES = {
    **dict.fromkeys(_ON_A_BOARD, _GAME_LOST),
    "unqualified-repeat": {"effect": "match-forfeited", "excludes": True, "tariff": "team"},
    "average-rating": {"effect": "all-games-lost"},
    "average-rating-repeat": {"effect": "all-games-lost", "excludes": True},
    "team-forfeit": {"effect": "match-forfeited", "excludes": True},
}


def upgrade() -> None:
    op.add_column("finding", sa.Column("penalty", sa.JSON(), nullable=False, server_default="{}"))
    finding = sa.table("finding", sa.column("code", sa.Text()), sa.column("penalty", sa.JSON()))
    for code, penalty in PENALTIES.items():
        op.get_bind().execute(finding.update().where(finding.c.code == code).values(penalty=penalty))
    op.add_column("ruling", sa.Column("match_points", sa.Float()))
    op.add_column("ruling", sa.Column("board_points", sa.Integer()))
    op.add_column("member", sa.Column("tags", sa.JSON(), nullable=False, server_default="[]"))
    with op.batch_alter_table("final_placing") as batch:
        batch.alter_column("match_points", type_=sa.Float(), existing_type=sa.Integer(), existing_nullable=False)
    if op.get_bind().dialect.name == "sqlite":
        script = op.get_context().script
        assert script
        append_only = script.get_revision("0002").module.append_only
        append_only("final_placing", "decision_id = NEW.decision_id AND position = NEW.position")
