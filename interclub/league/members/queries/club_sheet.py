"""What a sheet of clubs would change in a season."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from interclub.league.entries.models import site_rows
from interclub.league.members.formats import ListedClub
from interclub.league.members.queries.register import as_spelled, free_club_number
from interclub.people.models.people import clubs_in
from interclub.rules.common.text import fold
from interclub.seasons.models import SeasonClub, SeasonRow


@dataclass(frozen=True)
class ClubChange:
    #: None for a club that is new to the season.
    before: ListedClub | None
    after: ListedClub


def compare_clubs(season: SeasonRow, listed: Sequence[ListedClub]) -> list[ClubChange]:
    """An empty cell changes nothing, and a venue that a club has described itself stays."""
    known, sites = clubs_in(season.id), site_rows(season)
    addresses = {site.club_id: site.address for site in reversed(sites)}
    described = {site.club_id for site in sites if site.record.is_complete}
    changes, regions = [], {club.region for club in known.values()}
    for one in _with_ids(listed, known):
        club = known.get(one.id)
        before = ListedClub(one.id, club.name, club.postcode, addresses.get(one.id, ""), club.region) if club else None
        was = before or one
        venue = was.venue if one.id in described else one.venue or was.venue
        regions.add(region := as_spelled(one.region, regions) or was.region)
        if (after := ListedClub(one.id, one.name, one.postcode or was.postcode, venue, region)) != before:
            changes.append(ClubChange(before, after))
    return changes


def _with_ids(listed: Sequence[ListedClub], known: Mapping[int, SeasonClub]) -> Iterator[ListedClub]:
    """A club without an id is known by its name, or else gets a number."""
    named, free = {fold(club.name): number for number, club in known.items()}, count(free_club_number())
    return (replace(one, id=one.id or named.get(fold(one.name)) or next(free)) for one in listed)
