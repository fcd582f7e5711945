"""What the public does not see of a season: loans that no list shows, withheld lists, and some whole names."""

from dataclasses import replace

from interclub.core.files import cells
from interclub.league.season_folder.formats.layout import CLUB, PLAYER, FolderTable, any_id, needed
from interclub.league.season_folder.formats.rows import Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.league.season import Loan, Season

LOANS = FolderTable(
    "loans", (PLAYER, needed("lender_id", any_id), needed("borrower_id", any_id), needed("agreed", cells.yes_or_no))
)
WITHHELD = FolderTable("withheld_lists", (CLUB,))
INITIALS = FolderTable("initials", (PLAYER,))
TABLES: Writers = (
    (LOANS, lambda season: map(LOANS.cells_of, season.loans)),
    (WITHHELD, lambda season: ({"club_id": club_id} for club_id in sorted(season.withheld_lists))),
    (INITIALS, lambda season: ({"player_id": player_id} for player_id in sorted(season.initials_only))),
)


def read(source: FolderSource, season: Season) -> Season:
    loans = _read_loans(source, season)
    withheld, initials = source.rows(WITHHELD), source.rows(INITIALS)
    for row in withheld:
        if row.sound and row["club_id"] not in season.lists:
            row.refuse("club_id", "is no club that has filed a list")
    for row in initials:
        if row.sound and row["player_id"] not in season.players:
            row.refuse("player_id", "is no player of this season")
    return replace(
        season,
        loans=loans,
        withheld_lists=frozenset(row["club_id"] for row in withheld if row.sound),
        initials_only=frozenset(row["player_id"] for row in initials if row.sound),
    )


def _read_loans(source: FolderSource, season: Season) -> tuple[Loan, ...]:
    """Requests, and loans to a club that has filed no list yet."""
    rows, lent = source.rows(LOANS), Unique("this player's loan")
    for row in rows:
        if not (row.sound and lent.claim(row, "player_id", row["player_id"])):
            continue
        if row["player_id"] not in season.players:
            row.refuse("player_id", "is no player of this season")
        for column in ("lender_id", "borrower_id"):
            if row[column] not in season.clubs:
                row.refuse(column, "is no club of this season")
        if row["lender_id"] == row["borrower_id"]:
            row.refuse("borrower_id", "is the lender itself")
    loans = (Loan(**LOANS.fields_of(row)) for row in rows if row.sound)
    return tuple(sorted(loans, key=lambda loan: loan.player_id))
