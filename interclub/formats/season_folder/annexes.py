"""The tables that build on a whole season. Each module has their `TABLES`, and a `read` that adds them to it."""

from interclub.formats.season_folder import calendar, closing, disputes, entries, money, planning, pleas, published

ANNEXES = (planning, entries, calendar, pleas, disputes, closing, money, published)
