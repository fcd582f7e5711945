"""A whole season as plain files; docs/season-folder.md describes them."""

from interclub.formats.season_folder.reading import read_season
from interclub.formats.season_folder.writing import write_season

__all__ = ["read_season", "write_season"]
