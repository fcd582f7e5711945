"""Art. 30.b: a club owes its fees from the moment that it enters."""

from collections.abc import Collection

from interclub.core.database import db
from interclub.core.write import Write
from interclub.league.entries.models import entries_of
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.settlement import settle_entry_fees
from interclub.rules.league.entry import provisional_teams
from interclub.seasons.models import SeasonRow, Stage, club_names


def charge_entries(write: Write, season: SeasonRow, clubs: Collection[int] | None = None) -> None:
    """Posts the difference, by default for every club. Once the season has teams, reassessing it does that."""
    if season.stage is not Stage.ENTRIES:
        return
    db.session.flush()
    names = club_names(season)
    clubs = names.keys() if clubs is None else clubs
    entries = [entry for club_id, entry in entries_of(season).items() if club_id in clubs]
    allowances = Allowances.load(season, write.now) if entries else None
    teams = [
        team
        for entry in entries
        if allowances
        for team in provisional_teams(allowances.of(entry.club_id), entry.club_id, names[entry.club_id], entry.requests)
    ]
    settle_entry_fees(season, clubs, teams, write.now)
