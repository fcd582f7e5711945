"""The clubs' answers to findings."""

from dataclasses import replace

from interclub.formats import cells
from interclub.formats.season_folder.layout import ROUND, TEAM, Table, needed, optional, prose, small
from interclub.formats.season_folder.rows import Writers
from interclub.formats.season_folder.source import Source
from interclub.rules.league.codes import Code
from interclub.rules.league.plea import Plea, PleaKind
from interclub.rules.league.season import Season

PLEAS = Table(
    "pleas",
    (
        ROUND,
        TEAM,
        optional("board", small),
        needed("code", cells.choice(Code)),
        needed("plea", cells.choice(PleaKind)),
        needed("pleaded_at", cells.moment),
        optional("text", prose, ""),
    ),
    renamed={"plea": "kind", "pleaded_at": "at"},
)
TABLES: Writers = ((PLEAS, lambda season: map(PLEAS.cells_of, season.pleas)),)


def read(source: Source, season: Season) -> Season:
    rows = source.rows(PLEAS)
    playing = {(match.round, team) for match in season.matches for team in match.teams}
    for row in rows:
        if row.sound and (row["round"], row["team"]) not in playing:
            row.refuse("team", "is no team that has a match in this round")
    return replace(season, pleas=tuple(Plea(**PLEAS.fields_of(row)) for row in rows if row.sound))
