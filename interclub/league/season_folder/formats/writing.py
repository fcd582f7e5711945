"""From a season to a folder."""

import io
import os
import tempfile
from collections.abc import Mapping, Sequence
from datetime import datetime, time, tzinfo
from itertools import chain
from pathlib import Path

from interclub.core.files.writing import write_csv
from interclub.errors import UserError
from interclub.league.season_folder.formats.annexes import ANNEXES
from interclub.league.season_folder.formats.competition import competition_files
from interclub.league.season_folder.formats.layout import FolderTable
from interclub.league.season_folder.formats.rows import TABLES, Cells
from interclub.league.season_folder.formats.settings import FILE, settings_files
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.ids import shown_club
from interclub.rules.league.season import Season


def write_season(season: Season, folder: Path) -> None:
    """Into a new or empty folder, all or nothing. The same season always gives the same bytes."""
    season.require_whole()
    texts = settings_files(season) | competition_files(season)
    for table, rows_of in chain(TABLES, *(annex.TABLES for annex in ANNEXES)):
        rows = list(rows_of(season))
        if rows or not table.optional:
            texts[f"{table.name}.csv"] = _as_csv(table, rows, season.rulebook.timezone)
    try:
        if not folder.exists():
            _create(folder, texts)
        elif folder.is_dir() and not any(folder.iterdir()):
            _fill(folder, texts)
        else:
            raise UserError(f"{folder} is not an empty folder. Export into a new one, so that nothing is overwritten.")
    except OSError as error:
        raise UserError(f"The season cannot be written to {folder}: {error.strerror}.") from error


def _as_csv(table: FolderTable, rows: Sequence[Cells], zone: tzinfo) -> str:
    used = (extra for extra in table.extras if any(row.get(extra.name) not in (None, extra.default) for row in rows))
    names = [column.name for column in (*table.columns, *used)]
    stream = io.StringIO(newline="")
    write_csv(stream, names, ({name: _shown(name, row.get(name), zone) for name in names} for row in rows))
    return stream.getvalue()


def _shown(column: str, value: object, zone: tzinfo) -> object:
    if column in ("club_id", "lent_by") and isinstance(value, int):
        return shown_club(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value == UNDATED:
        return None
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    return value.astimezone(zone).isoformat() if isinstance(value, datetime) else value


def _create(folder: Path, texts: Mapping[str, str]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=folder.parent) as scratch:
        draft = Path(scratch, "season")
        draft.mkdir()
        _fill(draft, texts)
        draft.rename(folder)


def _fill(folder: Path, texts: Mapping[str, str]) -> None:
    """An existing folder may be a mount point or the working directory, so it is filled and not replaced.

    season.toml comes last: what a power cut leaves behind cannot be mistaken for a season.
    """
    written = []
    try:
        for name in sorted(texts, key=lambda name: name == FILE):
            with (folder / name).open("xb") as stream:
                written.append(folder / name)
                stream.write(texts[name].encode())
                stream.flush()
                os.fsync(stream.fileno())
    except BaseException:
        for path in written:
            path.unlink()
        raise
