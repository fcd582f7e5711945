"""The tables that build on a whole season. Each module has their `TABLES`, and a `read` that adds them to it."""

from interclub.formats.season_folder import closing, disputes, money, pleas

ANNEXES = (pleas, disputes, closing, money)
