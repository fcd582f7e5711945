"""The tables as they were published. They are not meant for editing, so each is one cell of JSON."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.layout import ROUND, FolderTable, name_text, needed
from interclub.league.season_folder.formats.rows import Cells, Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Edition, Publication, Published

_CONTENT = TypeAdapter(Publication)


def _content(cell: str) -> Publication:
    try:
        return _CONTENT.validate_json(cell)
    except ValidationError:
        raise ValueError("must be a table as an export writes it; delete the row to have it worked out again") from None


PUBLISHED = FolderTable(
    "published_tables",
    (
        needed("series", name_text),
        ROUND,
        needed("edition", cells.choice(Edition)),
        needed("as_of", cells.moment),
        needed("published_at", cells.moment),
        needed("content", _content),
    ),
    renamed={"published_at": "at"},
)


def _rows(season: Season) -> Iterator[Cells]:
    for table in season.published:
        yield PUBLISHED.cells_of(table) | {"content": _CONTENT.dump_json(table.content, exclude_defaults=True).decode()}


TABLES: Writers = ((PUBLISHED, _rows),)


def read(source: FolderSource, season: Season) -> Season:
    rows, tables = source.rows(PUBLISHED), Unique("this table")
    for row in rows:
        if row.sound and tables.claim(row, "round", (row["series"], row["round"], row["edition"])):
            _check(row, season)
    return replace(season, published=tuple(Published(**PUBLISHED.fields_of(row)) for row in rows if row.sound))


def _check(row: Row, season: Season) -> None:
    series = season.series.get(row["series"])
    teams = {team.name for team in season.teams.values() if team.series == row["series"]}
    if series is None:
        row.refuse("series", "is no series of this season, such as 2A")
    elif row["round"] > len(series.dates) and not series.listing:
        row.refuse("round", "is no round of this series")
    elif {standing.team for standing in row["content"].standings} != teams:
        row.refuse("series", "has other teams than this table; delete the row to have it worked out again")
