"""When findings arose, and the clubs' answers to them."""

from dataclasses import replace

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.layout import ROUND, TEAM, FolderTable, needed, optional, prose, small
from interclub.league.season_folder.formats.rows import Writers
from interclub.league.season_folder.formats.source import FolderSource
from interclub.rules.league.codes import read_code
from interclub.rules.league.plea import Plea, PleaKind
from interclub.rules.league.season import Arising, Season

PLEAS = FolderTable(
    "pleas",
    (
        ROUND,
        TEAM,
        optional("board", small),
        needed("code", read_code),
        needed("plea", cells.choice(PleaKind)),
        needed("pleaded_at", cells.moment),
        optional("text", prose, ""),
    ),
    (optional("against_ruling", cells.whole(1)),),
    renamed={"plea": "kind", "pleaded_at": "at", "against_ruling": "ruling"},
)
ARISINGS = FolderTable(
    "arisings",
    (ROUND, TEAM, optional("board", small), needed("code", read_code), needed("arose_at", cells.moment)),
    renamed={"arose_at": "at"},
)
TABLES: Writers = (
    (PLEAS, lambda season: map(PLEAS.cells_of, season.pleas)),
    (ARISINGS, lambda season: map(ARISINGS.cells_of, season.arisings)),
)


def read(source: FolderSource, season: Season) -> Season:
    pleas = (Plea(**PLEAS.fields_of(row)) for row in _sound_rows(source, PLEAS, season))
    arisings = (Arising(**ARISINGS.fields_of(row)) for row in _sound_rows(source, ARISINGS, season))
    return replace(season, pleas=tuple(pleas), arisings=tuple(arisings))


def _sound_rows(source: FolderSource, table: FolderTable, season: Season) -> list[Row]:
    rows = source.rows(table)
    playing = {(match.round, team) for match in season.matches for team in match.teams}
    for row in rows:
        if row.sound and (row["round"], row["team"]) not in playing:
            row.refuse("team", "is no team that has a match in this round")
    return [row for row in rows if row.sound]
