from interclub.rules.league.season import Season
from interclub.services.write import Write
from interclub.store.seasons import SeasonRow


def dump(row: SeasonRow, season: Season) -> Season:
    return season


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    pass
