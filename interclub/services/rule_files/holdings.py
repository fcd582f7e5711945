"""Which of its own rule files a league has: the database's, and those in the data folder that are new to it.

A text counts as new only until the database has held it once under that name. So nodes whose folders differ cannot
take turns at overwriting each other, and an old copy never undoes a replacement or a removal.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flask import current_app
from sqlalchemy import inspect
from sqlalchemy.exc import SQLAlchemyError

from interclub import paths
from interclub.errors import NotFoundError, UserError
from interclub.formats import rating_settings, rulebooks
from interclub.formats.files import Content, UnreadableError, text_of
from interclub.settings import Settings
from interclub.store.database import db
from interclub.store.onlooking import onlooking
from interclub.store.rule_files import Kind, RuleFileRow, Version, versions

log = logging.getLogger(__name__)

#: A league has one file of rating numbers.
RATING_NAME = Path(rating_settings.FILE).stem


@dataclass(frozen=True)
class Holdings:
    stored: dict[str, Version]
    #: The data folder's files that the database has never held, the faulty ones too.
    new: dict[str, Path]
    #: Those whose text has since been replaced or removed.
    outdated: dict[str, Path]

    def contents(self) -> dict[str, Content]:
        """A new file counts at once. If it is faulty, whoever needs it gets its fault rather than an earlier text."""
        for path in self.outdated.values():
            _warn_once(path)
        return {**{name: version.text or "" for name, version in self.stored.items()}, **self.new}


def own_files(kind: Kind) -> dict[str, Content]:
    """By name."""
    return holdings(kind).contents()


def holdings(kind: Kind) -> Holdings:
    return compared(kind, current_app.config["SETTINGS"], versions(db.session.connection(), kind))


def own_rulebooks_of(settings: Settings) -> dict[str, Content]:
    """For a command that works without a database, too."""
    held: Sequence[Version] = ()
    try:
        with suppress(NotFoundError), onlooking(settings) as connection:
            if inspect(connection).has_table(RuleFileRow.__tablename__):
                held = versions(connection, Kind.RULEBOOK)
    except (UserError, SQLAlchemyError):
        log.warning("The database cannot be read, so the rulebooks in it are left out. `interclub doctor` says why.")
    return compared(Kind.RULEBOOK, settings, held).contents()


def compared(kind: Kind, settings: Settings, held: Sequence[Version]) -> Holdings:
    latest, known = {one.name: one for one in held}, {(one.name, one.text) for one in held if one.text is not None}
    found = Holdings({name: one for name, one in latest.items() if one.text is not None}, {}, {})
    for name, path in in_data_folder(kind, settings).items():
        if (name, text := _text_if_readable(path)) not in known:
            found.new[name] = path
        elif text != latest[name].text:
            found.outdated[name] = path
    return found


def in_data_folder(kind: Kind, settings: Settings) -> dict[str, Path]:
    folders = {Kind.RULEBOOK: settings.rulebooks, Kind.PRESET: settings.presets, Kind.RATING: settings.data}
    return dict(_files(kind, folders[kind]))


def built_in(kind: Kind) -> dict[str, Path]:
    folders = {Kind.RULEBOOK: paths.RULEBOOKS, Kind.PRESET: paths.PRESETS, Kind.RATING: paths.CONFIG}
    return dict(_files(kind, folders[kind]))


def may_be_named(kind: Kind, name: str) -> bool:
    if kind is Kind.RATING:
        return name == RATING_NAME
    return rulebooks.is_name(name) and (kind, name) != (Kind.RULEBOOK, rulebooks.RESERVED)


def _files(kind: Kind, folder: Path) -> Iterator[tuple[str, Path]]:
    return ((path.stem, path) for path in sorted(folder.glob("*.toml")) if may_be_named(kind, path.stem))


def _text_if_readable(path: Path) -> str | None:
    try:
        return text_of(path)
    except UnreadableError:
        return None


@cache
def _warn_once(path: Path) -> None:
    log.warning("%s is not used, as that text was replaced or removed. `interclub rule-file add` puts it back.", path)
