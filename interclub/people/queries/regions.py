"""The regional federations. A league has those that its clubs name, and may have none."""

from collections import Counter
from datetime import date

from sqlalchemy import select

from interclub.core.database import db
from interclub.people.queries.standing import opening, standings
from interclub.rules.common.ids import is_member
from interclub.seasons.models import SeasonClub, every_season, official


def club_regions(day: date | None = None) -> dict[int, str]:
    """By club, as the season of that day has it, or else the nearest with regions. By default the latest."""
    seasons = official(every_season())
    begun = [one for one in seasons if day is None or opening(one) <= day]
    order = [*begun, *(one for one in reversed(seasons) if one not in begun)]
    rank = {season.id: place for place, season in enumerate(order)}
    query = select(SeasonClub.season_id, SeasonClub.id, SeasonClub.region)
    with_regions = select(SeasonClub.season_id).where(SeasonClub.region != "", SeasonClub.season_id.in_(rank))
    rows = db.session.execute(query.where(SeasonClub.season_id.in_(with_regions.correlate(None))))
    found = {row.id: row.region for row in sorted(rows, key=lambda row: -rank[row.season_id])}
    return {club: region for club, region in found.items() if region}


def region_names(day: date | None = None) -> list[str]:
    """In alphabetical order; empty in a league without regions."""
    return sorted(set(club_regions(day).values()))


def region_member_counts(day: date) -> dict[str, int]:
    """Every region's affiliated members on that day, the largest first."""
    regions = club_regions(day)
    counts = Counter(dict.fromkeys(sorted(set(regions.values())), 0))
    for person, standing in standings(day, rulings=False).items() if regions else ():
        if standing.club_id in regions and is_member(person) and standing.is_affiliated(day):
            counts[regions[standing.club_id]] += 1
    return dict(counts.most_common())
