"""Some clubs of the invented league publish a contact at their venue."""

from datetime import datetime

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.entries.models import site_rows
from interclub.seasons.models import SeasonRow


def add_to(row: SeasonRow, now: datetime) -> None:
    with writing(SYSTEM, now) as write:
        for place, site in enumerate(site_rows(row)):
            site.contact, site.publish_contact = f"venue{site.club_id}@example.org", place % 2 == 0
        write.housekeeping()
