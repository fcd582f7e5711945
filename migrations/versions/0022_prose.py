"""Free text leaves the append-only rows, so that a name in it can be masked. The program's own reasons become codes.

The tables are altered in place: others refer to them, so SQLite would refuse to rebuild them.
"""

import re
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

ERASED = "[anon.]"
#: Each table's key, and the condition that its trigger had.
TABLES = {
    "ruling": (("season_id", "number"), "season_id = NEW.season_id AND number = NEW.number"),
    "decision": (("id",), "id = NEW.id OR (season_id = NEW.season_id AND number = NEW.number)"),
    "ledger": (("id",), "id = NEW.id OR offsets = NEW.offsets"),
    "statement": (("number",), "number = NEW.number"),
}
#: By table and kind.
SENTENCES = {
    ("ruling", "dismiss"): (r"The earlier dismissal stands\.", "dismissal-stands"),
    ("decision", "withdraw"): (r"Not entered for season (?P<next_season>\S+)\.", "not-entered"),
    ("decision", "step-down"): (r"Chosen in the entry for season (?P<next_season>\S+)\.", "chosen-in-entry"),
    ("decision", "reverse"): (r"Next season's entries change the movements\.", "entries-change-movements"),
}
#: A reason, and the texts of the same write that quote it. An erasure has masked those.
COPIES = (
    "SELECT reason, body FROM ruling JOIN outbox ON created_at = at",
    "SELECT reason, body FROM decision JOIN outbox ON created_at = at",
    "SELECT ruling.reason, dispute.reason FROM ruling JOIN dispute ON ended_at = ruling.at",
)


def upgrade() -> None:
    prose = op.create_table(
        "prose",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_prose"),
    )
    op.add_column("ruling", sa.Column("reason_code", sa.Text()))
    op.add_column("decision", sa.Column("reason_code", sa.Text()))
    op.add_column("decision", sa.Column("next_season", sa.Text(), nullable=False, server_default=""))
    op.add_column("statement", sa.Column("iban", sa.Text(), nullable=False, server_default=""))
    op.add_column("statement", sa.Column("term", sa.Integer(), nullable=False, server_default="0"))
    names = _erased_names()
    script = op.get_context().script
    assert script
    append_only = script.get_revision("0002").module.append_only
    for table, (key, same_key) in TABLES.items():
        _drop_triggers(table)
        op.execute(f"ALTER TABLE {table} ADD prose_id INTEGER CONSTRAINT fk_{table}_prose_id REFERENCES prose (id)")
        _move_texts(table, key, prose, names)
        op.drop_column(table, "payee" if table == "statement" else "reason")
        append_only(table, same_key)


def _drop_triggers(table: str) -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute(f"DROP TRIGGER {table}_append_only ON {table}")
    else:
        for event in ("update", "delete", "replace"):
            op.execute(f"DROP TRIGGER {table}_no_{event}")


def _move_texts(name: str, key: tuple[str, ...], prose: sa.Table, erased: list[str]) -> None:
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    for row in connection.execute(sa.select(table).order_by(*(table.c[part] for part in key))).mappings().all():
        text, values = _split(name, row)
        for one in erased:
            text = re.sub(rf"(?<!\w){re.escape(one)}(?!\w)", ERASED, text)
        if text:
            values["prose_id"] = connection.scalar(prose.insert().values(text=text).returning(prose.c.id))
        if values:
            connection.execute(table.update().filter_by(**{part: row[part] for part in key}).values(values))


def _split(table: str, row: sa.RowMapping) -> tuple[str, dict[str, Any]]:
    """Give the row's free text, and the values of its new columns."""
    if table == "statement":
        return row["payee"]["name"], {"iban": row["payee"]["iban"], "term": row["payee"]["term"]}
    if (table, row["kind"]) in SENTENCES:
        sentence, code = SENTENCES[table, row["kind"]]
        if found := re.fullmatch(sentence, row["reason"]):
            return "", {"reason_code": code, **found.groupdict()}
    return row["reason"], {}


def _erased_names() -> list[str]:
    """Find the names of people who were erased before, longest first. Only a masked copy of a reason tells them."""
    pairs = [pair for query in COPIES for pair in op.get_bind().execute(sa.text(query))]
    intact = {reason for reason, copy in pairs if reason in copy}
    names = {name for reason, copy in pairs if reason not in intact for name in _masked_in(copy, reason)}
    return sorted(names, key=len, reverse=True)


def _masked_in(copy: str, reason: str) -> Iterator[str]:
    """Yield what the copy has masked. All of the reason's lines must be in it, one after the other."""
    lines, wanted = copy.splitlines(), reason.splitlines()
    for start in range(len(lines) - len(wanted) + 1):
        quoted = "\n".join(lines[start : start + len(wanted)])
        # A reason that is nothing but the mark would fit any other.
        if re.search(r"\w", quoted.replace(ERASED, "")):
            pattern = "(.{3,100}?)".join(map(re.escape, quoted.split(ERASED)))
            if found := re.fullmatch(pattern, reason):
                yield from found.groups()
