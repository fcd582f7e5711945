"""The tables of a folder that is being read, and the records read from them so far."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from interclub.core.files.ids import IdReader, Reader
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError, read_bytes
from interclub.core.files.tables import Row, read_table
from interclub.league.season_folder.formats.layout import FolderTable, lender, or_none, player_ids
from interclub.rules.league.rulebook import Rulebook

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

UNREAD_SUFFIXES = (".xls", ".xlsm", ".ods", ".tsv", ".csv.txt", ".csv.csv", ".csv.xlsx")


class FolderSource:
    def __init__(self, folder: Path, rulebook: Rulebook, progress: Callable[[str], None] | None) -> None:
        self.problems = ValidationProblems()
        self._paths = sorted(folder.iterdir())
        self._zone = rulebook.timezone
        self._ids = IdReader(numbers_only=rulebook.ids_are_numbers)
        self._progress = progress
        self._unusable: set[str] = set()
        self._files: dict[str, str] = {}

    def has(self, table: FolderTable) -> bool:
        return bool(self._named(table, ".csv", ".xlsx", *UNREAD_SUFFIXES))

    def rows(self, table: FolderTable) -> list[Row]:
        rows = self._read(table)
        if rows is None:
            self._unusable.add(table.name)
        return rows or []

    def was_read(self, table: FolderTable) -> bool:
        return table.name not in self._unusable

    def refuse(self, table: FolderTable, cause: str) -> None:
        """For a problem that lies on no one line."""
        self.problems.add(ValidationProblem(self._files.get(table.name, f"{table.name}.csv"), cause))

    def _named(self, table: FolderTable, *suffixes: str) -> list[Path]:
        return [path for path in self._paths if path.name.lower() in [table.name + suffix for suffix in suffixes]]

    def _read(self, table: FolderTable) -> list[Row] | None:
        paths = self._named(table, ".csv", ".xlsx")
        if len(paths) > 1:
            self.refuse(table, f"is there as {' and as '.join(path.name for path in paths)}; keep only one")
        elif paths:
            return self._read_file(table, paths[0])
        elif others := self._named(table, *UNREAD_SUFFIXES):
            self.refuse(table, f"is missing; save {others[0].name} as {table.name}.csv or {table.name}.xlsx")
        elif table.optional:
            return []
        else:
            self.refuse(table, "is missing")
        return None

    def _read_file(self, table: FolderTable, path: Path) -> list[Row] | None:
        self._files[table.name] = path.name
        if self._progress:
            self._progress(f"Reading {path.name}")
        try:
            data = read_bytes(path)
        except UnreadableError as error:
            self.refuse(table, str(error))
            return None
        others: dict[Reader, Reader] = {
            lender: or_none(self._ids.club),
            player_ids: partial(player_ids, read=self._ids.player),
        }
        return read_table(data, path.name, self._ids.columns(table.all_columns, others), self.problems, self._zone)


class Unique:
    """Refuses a row that says again what an earlier row said."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._lines: dict[Hashable, int] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._lines

    def claim(self, row: Row, column: str, key: Hashable) -> bool:
        if key in self._lines:
            row.refuse(column, f"{self._what} is already on line {self._lines[key]}")
            return False
        self._lines[key] = row.line
        return True


class Register(Generic[K, V]):
    """Records by their id. What refers to an invalid row is not at fault itself, so it is dropped in silence."""

    def __init__(self, source: FolderSource, table: FolderTable, column: str, noun: str) -> None:
        self.records: dict[K, V] = {}
        self._rows = source.rows(table)
        self._column = column
        self._unknown = f"is no {noun} in {self._rows[0].file if self._rows else table.name + '.csv'}"
        self._ids = Unique(f"this {noun}")
        self._has_every_id = source.was_read(table) and all(column in row.values for row in self._rows)

    @property
    def is_complete(self) -> bool:
        """Whether every row became a record."""
        return self._has_every_id and len(self.records) == len(self._rows)

    def rows(self) -> Iterator[Row]:
        for row in self._rows:
            if self._column in row.values:
                self._ids.claim(row, self._column, row[self._column])
            yield row

    def find(self, row: Row, column: str) -> V | None:
        """The record that the cell names; None if it is empty, or if the row is now no longer sound."""
        key: Any = row[column]
        if key is not None and key not in self.records:
            row.sound = False
            if self._has_every_id and key not in self._ids:
                row.refuse(column, self._unknown)
        return None if key is None else self.records.get(key)
