"""Finds rulebooks, presets and rating numbers: the built-in files, and the stored ones with their versions."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, inspect, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core import paths
from interclub.core.database import Base, EnumText, db
from interclub.core.database.read_only import read_only_connection
from interclub.core.files.reading import UnreadableError, text_of
from interclub.core.settings import Settings
from interclub.errors import NotFoundError, UserError

log = logging.getLogger(__name__)

#: A league has one file of rating numbers.
RATING_NAME = "rating"
#: A season folder has a `season.toml` that is no rulebook.
RESERVED = "season"


class RuleFileKind(StrEnum):
    RULEBOOK = "rulebook"
    PRESET = "preset"
    SELECTION = "selection"
    RATING = "rating"


class RuleFileRow(Base):
    """The latest of a name counts. The audit log refers to the earlier ones."""

    __tablename__ = "rule_file"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[RuleFileKind] = mapped_column(EnumText(RuleFileKind))
    name: Mapped[str]
    #: None for a removal.
    text: Mapped[str | None]
    at: Mapped[datetime]


class Version(NamedTuple):
    name: str
    text: str | None
    at: datetime


def versions(connection: Connection, kind: RuleFileKind) -> Sequence[Version]:
    """Oldest first."""
    query = select(RuleFileRow.name, RuleFileRow.text, RuleFileRow.at).where(RuleFileRow.kind == kind)
    return [Version(*row) for row in connection.execute(query.order_by(RuleFileRow.id))]


def current_versions(connection: Connection, kind: RuleFileKind) -> list[Version]:
    """Gives the latest version of each file that is not removed, in the order of their names."""
    latest = {one.name: one for one in versions(connection, kind)}
    return [one for _name, one in sorted(latest.items()) if one.text is not None]


def own_files(kind: RuleFileKind) -> dict[str, str]:
    """Gives the text of each of the league's own files, by name."""
    return _texts(db.session.connection(), kind)


def own_rulebooks_of(settings: Settings) -> dict[str, str]:
    """Gives the league's own rulebooks to a command that also works without a database."""
    try:
        with suppress(NotFoundError), read_only_connection(settings) as connection:
            if inspect(connection).has_table(RuleFileRow.__tablename__):
                warn_of_unstored(settings, connection)
                return _texts(connection, RuleFileKind.RULEBOOK)
    except (UserError, SQLAlchemyError):
        log.warning("The database cannot be read, so the rulebooks in it are left out. `interclub doctor` says why.")
    else:
        warn_of_unstored(settings, None)
    return {}


def built_in(kind: RuleFileKind) -> dict[str, Path]:
    folders = {
        RuleFileKind.RULEBOOK: paths.RULEBOOKS,
        RuleFileKind.PRESET: paths.PRESETS,
        RuleFileKind.SELECTION: paths.SELECTIONS,
    }
    if kind is RuleFileKind.RATING:
        return dict(sorted((path.stem, path) for path in paths.CONFIG.glob(f"{RATING_NAME}*.toml")))
    return _files(kind, folders[kind])


def may_be_named(kind: RuleFileKind, name: str) -> bool:
    if kind is RuleFileKind.RATING:
        return name == RATING_NAME
    return is_name(name) and (kind, name) != (RuleFileKind.RULEBOOK, RESERVED)


def unstored(settings: Settings, connection: Connection | None) -> Iterator[str]:
    """Names each rule file in the data folder whose text the database has never held. Such a file is not used."""
    for kind, folder in {
        RuleFileKind.RULEBOOK: "rulebooks",
        RuleFileKind.PRESET: "events",
        RuleFileKind.RATING: "",
    }.items():
        for name, path in _files(kind, settings.data / folder).items():
            held = [one.text for one in versions(connection, kind) if one.name == name] if connection else []
            with suppress(UnreadableError):
                if text_of(path) in held:
                    continue
            yield f"{path} is not used. Store it with `interclub rule-file add {kind} FILE --replace`, or delete it."


def warn_of_unstored(settings: Settings, connection: Connection | None) -> None:
    for warning in unstored(settings, connection):
        log.warning("%s", warning)


def _texts(connection: Connection, kind: RuleFileKind) -> dict[str, str]:
    return {one.name: one.text or "" for one in current_versions(connection, kind)}


def _files(kind: RuleFileKind, folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml")) if may_be_named(kind, path.stem)}


def is_name(text: str) -> bool:
    return re.fullmatch(r"[\w-]{1,60}", text) is not None
