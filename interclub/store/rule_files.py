"""A league's own rulebooks, event presets and rating numbers, with every text that each has had."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.store.database import Base, Word


class Kind(StrEnum):
    RULEBOOK = "rulebook"
    PRESET = "preset"
    RATING = "rating"


class RuleFileRow(Base):
    """The latest of a name counts. The earlier ones tell an old copy in a data folder from a new file."""

    __tablename__ = "rule_file"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[Kind] = mapped_column(Word(Kind))
    name: Mapped[str]
    #: None for a removal.
    text: Mapped[str | None]
    at: Mapped[datetime]


class Version(NamedTuple):
    name: str
    text: str | None
    at: datetime


def versions(connection: Connection, kind: Kind) -> Sequence[Version]:
    """Oldest first."""
    query = select(RuleFileRow.name, RuleFileRow.text, RuleFileRow.at).where(RuleFileRow.kind == kind)
    return [Version(*row) for row in connection.execute(query.order_by(RuleFileRow.id))]
