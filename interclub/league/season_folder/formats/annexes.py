"""The tables that build on a whole season. Each module has their `TABLES`, and a `read` that adds them to it."""

from interclub.league.season_folder.formats import (
    closing,
    disputes,
    entries,
    money,
    pleas,
    published,
    rescheduling,
    season_setup,
    unpublished,
)

ANNEXES = (season_setup, entries, rescheduling, pleas, disputes, closing, money, published, unpublished)
