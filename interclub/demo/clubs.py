"""The invented clubs, and the series in which their teams play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from interclub.demo.names import DUTCH, FRENCH, GERMAN, Language, NameGenerator
from interclub.rules.common.berger import berger_round
from interclub.rules.league.season import Club, ClubId, Series, Team
from interclub.rules.league.site import Site


class Region(NamedTuple):
    language: Language
    clubs: int
    postcodes: range


#: A club's number starts with that of its region.
REGIONS = {
    1: Region(DUTCH, 24, range(2100, 2990, 10)),
    2: Region(FRENCH, 13, range(1300, 1490, 10)),
    3: Region(DUTCH, 15, range(8200, 8980, 10)),
    4: Region(DUTCH, 18, range(9100, 9990, 10)),
    5: Region(FRENCH, 14, range(7100, 7970, 10)),
    6: Region(FRENCH, 11, range(4100, 4690, 10)),
    7: Region(DUTCH, 13, range(3200, 3990, 10)),
    8: Region(GERMAN, 4, range(4700, 4800, 10)),
    9: Region(FRENCH, 8, range(5100, 5680, 10)),
}
FEDERATIONS = {"VSF": DUTCH, "FEFB": FRENCH, "SVDB": GERMAN}
#: Of the series of the lowest division.
SHARE_WITH_A_BYE = 0.6
#: How strongly a division's places go to the larger clubs.
PULL, LEAST_PULL = {1: 6.0, 2: 3.5, 3: 1.6}, 0.9
#: The largest club has one team more here than there are series, so that two of its teams share one.
CROWDED_DIVISION = 2


def language_of(club_id: ClubId) -> Language:
    return REGIONS[club_id // 100].language


def invent_clubs(rng: Random, names: NameGenerator, lists_due: datetime) -> dict[Club, Site]:
    """Each with its venue."""
    clubs = {}
    for prefix, (language, count, postcodes) in REGIONS.items():
        region = next(name for name, spoken in FEDERATIONS.items() if spoken is language)
        numbers = sorted(rng.sample(range(1, 80), count))
        for number, postcode in zip(numbers, map(str, rng.sample(postcodes, count)), strict=True):
            place = names.place(language)
            filed_at = lists_due - timedelta(minutes=rng.randrange(14 * 24 * 60))
            venue = names.venue(language, place, postcode)
            club = Club(prefix * 100 + number, names.club(language, place), postcode, filed_at, region=region)
            clubs[club] = Site(club.id, venue)
    return clubs


def invent_teams(rng: Random, clubs: Sequence[Club], all_series: Sequence[Series]) -> list[Team]:
    """A club's teams are numbered going down the divisions."""
    entered: Counter[Club] = Counter()
    teams = []
    for club, series, pairing_number in _places(rng, rng.sample(clubs, len(clubs)), all_series):
        entered[club] += 1
        name, line = f"{club.name} {entered[club]}", f"{club.id}-{entered[club]}"
        teams.append(Team(name, club.id, series.division, series.letter, pairing_number, line))
    return teams


def _places(rng: Random, by_size: Sequence[Club], all_series: Sequence[Series]) -> Iterator[tuple[Club, Series, int]]:
    """`by_size` has the largest club first. The lowest division takes in every club that has no team yet."""
    lowest = [series for series in all_series if series.division == all_series[-1].division]
    lowest = [series for series in lowest if series.size == lowest[0].size]
    with_a_bye = lowest[len(lowest) - int(len(lowest) * SHARE_WITH_A_BYE) :]
    waiting = list(by_size)
    for series in all_series:
        numbers = list(range(1, series.size + (series not in with_a_bye)))
        rng.shuffle(numbers)
        seated: dict[int, Club] = {}
        if series in lowest:
            share = waiting[:: len(lowest) - lowest.index(series)]
            seated = dict(zip(numbers, share, strict=False))
        elif series.division == CROWDED_DIVISION:
            # Art. 29.c: two teams of a club in one series meet in the first round.
            pair = next(pair for pair in berger_round(series.size, 1) if set(pair) <= set(numbers))
            own = pair if series.letter == "A" else numbers[:1]
            seated = dict.fromkeys(own, by_size[0])
        others = (
            club for club in _draw(rng, by_size, PULL.get(series.division, LEAST_PULL)) if club not in seated.values()
        )
        for number in numbers:
            if number not in seated:
                seated[number] = next(others)
        waiting = [club for club in waiting if club not in seated.values()]
        yield from ((club, series, number) for number, club in sorted(seated.items()))


def _draw(rng: Random, by_size: Sequence[Club], pull: float) -> list[Club]:
    """A weighted draw without replacement."""
    lots = [(rng.expovariate((rank + 12) ** -pull), rank) for rank in range(len(by_size))]
    return [by_size[rank] for _, rank in sorted(lots)]
