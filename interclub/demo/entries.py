"""The details of each venue of the invented league."""

from collections import Counter
from datetime import datetime

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.entries.models import site_rows
from interclub.league.entries.queries.club import club_in, subject
from interclub.seasons.models import SeasonRow, teams_of

#: One venue in so many has no wheelchair access.
INACCESSIBLE = 9


def add_to(row: SeasonRow, now: datetime) -> None:
    """Each holds all of its club's teams at once."""
    with writing(SYSTEM, now) as write:
        boards: Counter[int] = Counter()
        for team in teams_of(row).values():
            boards[team.club_id] += team.series.rules.boards
        sites = site_rows(row)
        for place, site in enumerate(sites, 1):
            site.postcode = club_in(row, site.club_id).postcode
            site.capacity, site.wheelchair = boards[site.club_id], place % INACCESSIBLE != 0
        write.audit(subject(row), "venues-added", after={"venues": len(sites)})
