from interclub.formats.season_folder.rows import Writers
from interclub.formats.season_folder.source import Source
from interclub.rules.league.season import Season

TABLES: Writers = ()


def read(source: Source, season: Season) -> Season:
    return season
