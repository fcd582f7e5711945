"""A whole season as plain files; docs/reference/season-folder.md describes them."""

from interclub.league.season_folder.formats.reading import read_season
from interclub.league.season_folder.formats.writing import write_season

__all__ = ["read_season", "write_season"]
