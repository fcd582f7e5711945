"""The notes on an uploaded grid, and Belgians whose nationality was stored as a word.

Other countries' names stay, since they count as foreign either way. A finished event keeps the facts of its outcome.
"""

import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"

BELGIAN = r"b|be|bel|belg(e|es|ie|ien|ique|ium|ian|ische?r?|ier|ierin)?"
#: What stands beside the name in "la Belgique" or "Royaume de Belgique".
FILLERS = {"la", "de", "royaume", "koninkrijk", "konigreich", "kingdom", "of"}
UNKNOWN = {"", "0", "n a", "nn", "none", "unknown", "inconnu", "inconnue", "onbekend", "unbekannt"}
ROWS = {
    "person": "1 = 1",
    "member": "1 = 1",
    "event_player": "event_id IN (SELECT id FROM event WHERE finished_at IS NULL)",
}


def _code(text: str) -> str:
    words = re.findall(r"\w+", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower())))
    if " ".join(words) in UNKNOWN:
        return ""
    names = set(words) - FILLERS
    return "BEL" if names and all(re.fullmatch(BELGIAN, name) for name in names) else text


def upgrade() -> None:
    op.add_column("draw", sa.Column("grid_notes", sa.JSON(none_as_null=True), nullable=True))
    connection = op.get_bind()
    for name, condition in ROWS.items():
        table = sa.table(name, sa.column("nationality"))
        for text in connection.scalars(sa.select(table.c.nationality).distinct()).all():
            if (code := _code(text)) != text:
                rows = table.update().where(table.c.nationality == text, sa.text(condition))
                connection.execute(rows.values(nationality=code))
