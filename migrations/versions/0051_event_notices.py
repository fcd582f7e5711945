"""An event's time control moves into its preset. It gets house rules, and may be a championship."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0051"
down_revision = "0050"

_MINUTES = r"(?:min\w*\.?|m|')"
_MOVES = r"(?:moves|zetten|coups|züge)"
_FIRST = rf"(?P<first>[1-9]\d{{0,2}}) ?{_MINUTES}? ?(?:/|for|voor|pour|für) ?(?P<moves>[1-6]0) ?{_MOVES}?"
_INCREMENT = (
    r"(?:\+|and|with|en|met|et|avec|und|mit) ?(?P<seconds>\d{1,2}) ?(?:s|se[ck]\w*\.?|''|\")?"
    r" ?(?:(?:/|a|per|par|pro) ?(?:move|zet|coup|zug))?(?: from move 1)?"
)
#: Only the plain ways to write one. Any other text is kept whole, as the house rules.
PLAIN = re.compile(
    rf"(?:{_FIRST} ?(?:\+|, then) ?)?(?P<last>[1-9]\d{{0,2}}) ?{_MINUTES}?,? ?(?:{_INCREMENT})?", re.IGNORECASE
)


def notation(text: str) -> str | None:
    found = PLAIN.fullmatch(text)
    # 40/60 is forty moves in an hour.
    if not found or found["first"] == "40" or max(int(found["first"] or 0), int(found["last"])) > 600:
        return None
    first = f"{found['first']} min/{found['moves']} + " if found["first"] else ""
    return f"{first}{found['last']} min" + (f" + {found['seconds']} s" if found["seconds"] else "")


def upgrade() -> None:
    op.alter_column("event", "time_control", new_column_name="house_rules")
    op.add_column("event", sa.Column("championship", sa.Text()))
    op.add_column("event", sa.Column("region", sa.Text(), nullable=False, server_default=""))
    op.add_column("event", sa.Column("level", sa.Text(), nullable=False, server_default="local"))
    event = sa.table("event", sa.column("id"), sa.column("preset", sa.JSON()), sa.column("house_rules", sa.Text()))
    connection = op.get_bind()
    for key, preset, text in connection.execute(sa.select(event)).all():
        if control := notation(text):
            moved = {"preset": preset | {"play": {"time_control": control}}, "house_rules": ""}
            connection.execute(event.update().where(event.c.id == key).values(moved))
