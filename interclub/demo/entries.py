"""A venue for each club of the invented league."""

from collections import Counter
from datetime import datetime

from interclub.rules.league.site import Site
from interclub.services.actor import SYSTEM
from interclub.services.entries.access import club_in, subject
from interclub.services.write import writing
from interclub.store.database import db
from interclub.store.entries import SiteRow
from interclub.store.seasons import SeasonRow, teams_of

#: One venue in so many has no wheelchair access.
INACCESSIBLE = 9


def add_to(row: SeasonRow, now: datetime) -> None:
    """Each holds all of its club's teams at once."""
    with writing(SYSTEM, now) as write:
        boards: Counter[int] = Counter()
        for team in teams_of(row).values():
            boards[team.club_id] += team.series.rules.boards
        clubs = [club_in(row, club_id) for club_id in sorted(boards)]
        for place, club in enumerate(clubs, 1):
            site = Site(club.id, club.venue, club.postcode, boards[club.id], wheelchair=place % INACCESSIBLE != 0)
            db.session.add(SiteRow.of(row, site))
        write.audit(subject(row), "venues-added", after={"venues": len(clubs)})
