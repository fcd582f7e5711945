"""`interclub file`. Each kind of file is one function here, around the reader that its import uses."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from interclub.cli.context import say
from interclub.cli.output import format_option, print_rows
from interclub.rules.common.ids import shown_club

if TYPE_CHECKING:
    from interclub.core.files.ids import IdReader
    from interclub.core.files.problems import ValidationProblems
    from interclub.core.files.tables import Row
    from interclub.league.season_folder.formats.layout import FolderTable

#: Laying out a table takes about a second for each thousand rows.
MAX_TABLE_ROWS = 10_000

#: The columns, and each row's values in their order.
Shown = tuple[Sequence[str], Iterable[Sequence[object]]]


def _bytes_of(path: Path) -> bytes:
    from interclub.core.files.reading import read_bytes

    return read_bytes(path)


def _ids() -> "IdReader":
    """No league is known, so ids stay as they are written."""
    from interclub.core.files.ids import IdReader

    return IdReader()


def _members(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.people.formats.member_list import FIELDS, read_member_list

    members = read_member_list(path, path.name, problems, ids=_ids())
    rows = ((one.id, *map(one.values.get, FIELDS), {True: 1, False: 0, None: None}[one.affiliated]) for one in members)
    return ("player_id", *FIELDS, "affiliated"), rows


def _bank(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.finance.formats.bank_file import read_bank_file

    file = read_bank_file(_bytes_of(path), path.name, problems)
    rows = ((one.day, Decimal(one.amount).scaleb(-2), one.payer, one.account, one.message) for one in file.incoming)
    return ("date", "amount", "payer", "account", "message"), rows


def _pgn(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.league.rescheduling.formats import read_games

    return _fields(read_games(_bytes_of(path), path.name, problems), "white", "black", "result", "round")


def _trf(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.events.formats.trf import read_trf

    trf = read_trf(_bytes_of(path), path.name, problems)
    teams = {number: team.name for team in trf.teams for number in team.players}
    columns = ("number", "name", "points", "rating", "federation", "fide_id")
    rows = ((*(getattr(one, name) for name in columns), teams.get(one.number)) for one in trf.players)
    return (*columns, "team"), rows


def _grid(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.league.draw.formats.series_grid import read_grid

    rows = (
        (block.division, block.letter, number, team.club_id, team.name)
        for block in read_grid(_bytes_of(path), path.name, problems)
        for number, team in enumerate(block.places, 1)
        if team
    )
    return ("division", "series", "pairing_number", "club_id", "team"), rows


def _entries(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.events.formats.entry_list import read_entry_list

    entries = read_entry_list(_bytes_of(path), path.name, problems, _ids())
    columns = ("last_name", "first_name", "club", "national_rating", "fide_rating", "fide_id", "sex", "nationality")
    columns_of_player = (*columns, "birth_year", "birth_date")
    rows = (
        (one.player.person_id, *(getattr(one.player, name) for name in columns_of_player), one.team) for one in entries
    )
    return ("member_number", *columns_of_player, "team"), rows


def _fide(path: Path, problems: "ValidationProblems") -> Shown:
    """The list is too long to hold, so it is read twice: an invalid one must be refused before a row is printed."""
    from interclub.people.formats.fide_list import FidePlayer, FideReader, read_fide_list

    read_fide_list(path, path.name, wanted=())
    return FidePlayer._fields, FideReader(path, path.name, problems).players()


def _lists(path: Path, problems: "ValidationProblems") -> Shown:
    """A season folder's table, or the federation's workbook, which is known by its column cluborig."""
    from interclub.core.files.problems import ValidationProblems
    from interclub.core.files.tables import Column, read_table
    from interclub.league.season_folder.formats.layout import LISTS
    from interclub.league.strength_lists.formats import read_player_list

    if (
        read_table(_bytes_of(path), path.name, [Column("cluborig", str, may_be_empty=True)], ValidationProblems())
        is None
    ):
        return _season_table(path, problems, LISTS, "player_id", "club_id")
    fields = ("player_id", "adjusted_rating", "titular_of", "national_rating", "fide_rating")
    players = read_player_list(_bytes_of(path), path.name, problems, _ids())
    rows = (
        (one.club_id, *(getattr(one.entry, name) for name in fields), one.name, one.home_club_id) for one in players
    )
    return ("club_id", *fields, "name", "home_club_id"), rows


def _clubs(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.league.members.formats import club_rows
    from interclub.league.season_folder.formats.layout import CLUBS

    return _cells(CLUBS, club_rows(_bytes_of(path), path.name, problems, _ids(), need_ids=False))


def _fixtures(path: Path, problems: "ValidationProblems") -> Shown:
    from interclub.core.files.tables import read_table
    from interclub.league.season_folder.formats.fixture_list import FIXTURES, check_rows

    rows = read_table(_bytes_of(path), path.name, FIXTURES.all_columns, problems) or []
    check_rows(rows)
    for row in rows:
        if isinstance(when := row["date"], datetime):
            row.values |= {"date": when.date(), "time": row["time"] or when.time()}
        row.values["time"] = row["time"] and f"{row['time']:%H:%M}"
        row.values |= {name: Decimal(row[name]) / 2 for name in ("home_score", "away_score") if row[name] is not None}
    return _cells(FIXTURES, rows)


def _season_table(path: Path, problems: "ValidationProblems", table: "FolderTable", *key: str) -> Shown:
    from interclub.core.files.tables import read_table
    from interclub.league.season_folder.formats.source import Unique

    rows, unique = (
        read_table(_bytes_of(path), path.name, _ids().columns(table.all_columns), problems) or [],
        Unique("this record"),
    )
    for row in rows:
        if row.sound:
            unique.claim(row, key[0], tuple(row[name] for name in key))
    return _cells(table, rows)


def _cells(table: "FolderTable", rows: Sequence["Row"]) -> Shown:
    """A time is shown as it was written, since its zone is the season's."""
    columns = [one.name for one in table.all_columns if one in table.columns or (rows and one.name in rows[0].texts)]
    values = ([row.texts[name] if isinstance(row[name], datetime) else row[name] for name in columns] for row in rows)
    return columns, values


def _as_shown(column: str, value: Any) -> tuple[str, Any]:
    return column, shown_club(value) if column in ("club_id", "home_club_id", "lent_by") else value


def _fields(records: Iterable[object], *names: str) -> Shown:
    return names, ([getattr(record, name) for name in names] for record in records)


KINDS: Mapping[str, Callable[[Path, "ValidationProblems"], Shown]] = {
    "members": _members,
    "bank": _bank,
    "pgn": _pgn,
    "trf": _trf,
    "grid": _grid,
    "lists": _lists,
    "entries": _entries,
    "fide": _fide,
    "clubs": _clubs,
    "fixtures": _fixtures,
}


@click.group()
def file() -> None:
    """Look at a file before importing it, with no database."""


@file.command()
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("path", metavar="FILE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@format_option
def check(kind: str, path: Path, style: str) -> None:
    """Show how FILE is read, and store nothing.

    Notes on what was not read go to standard error. A file that an import cannot read exits with 2.
    """
    from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems
    from interclub.core.files.reading import UnreadableError

    problems = ValidationProblems()
    try:
        columns, values = KINDS[kind](path, problems)
    except UnreadableError as error:
        raise InvalidFilesError([ValidationProblem(path.name, str(error), error.line)]) from error
    problems.raise_if_any()
    rows: Iterator[dict[str, Any]] = (dict(map(_as_shown, columns, row)) for row in values)
    print_rows(style, columns, islice(rows, MAX_TABLE_ROWS) if style == "table" else rows)
    if next(rows, None):
        say(f"The table stops after {MAX_TABLE_ROWS} rows. Use --format csv to see them all.")
    for note in problems.notes:
        say(note)
