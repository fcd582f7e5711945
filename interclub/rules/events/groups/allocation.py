"""The groups of the first stage (art. 94): proposed by strength, or as the organiser chose them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

from interclub.errors import translatable
from interclub.rules.events.all_play_all import starters
from interclub.rules.events.event import Entrant, EntrantId, Event, EventNote
from interclub.rules.events.groups.settings import GROUP_SIZE, MIN_TEAMS

Allocation = list[list[EntrantId]]

OUTDATED = translatable("The teams have changed since you chose the groups, so the groups are proposed afresh.")
SAME_CLUB = translatable("Teams of one club are in the same group: %(names)s.")


def group_count(teams: int) -> int:
    """As few as hold them all. Five teams stay together, as one of two groups would be a single match."""
    return 1 if teams < 2 * MIN_TEAMS else -(-teams // GROUP_SIZE)


def fits(groups: Allocation) -> bool:
    return len(groups) == 1 or all(MIN_TEAMS <= len(group) <= GROUP_SIZE for group in groups)


def chosen(event: Event) -> Allocation | None:
    """The organiser's, if it still suits the teams that have entered."""
    teams = _by_strength(event)
    groups = [[one.id for one in teams if one.first_group == index] for index in range(group_count(len(teams)))]
    return groups if sum(map(len, groups)) == len(teams) and fits(groups) else None


def proposed(event: Event) -> Allocation:
    """Dealt in a snake by strength. Then the teams nearest in strength swap, for as long as that parts a club's."""
    teams = _by_strength(event)
    count = group_count(len(teams))
    snake = [*range(count), *reversed(range(count))]
    places = [snake[seed % len(snake)] for seed in range(len(teams))]
    swaps = sorted(combinations(range(len(teams)), 2), key=lambda pair: (pair[1] - pair[0], -pair[0]))
    while clashes := _clashes(teams, places):
        better = (tried for pair in swaps if _clashes(teams, tried := _swapped(places, *pair)) < clashes)
        if not (found := next(better, None)):
            break
        places = found
    return [[one.id for one, place in zip(teams, places, strict=True) if place == index] for index in range(count)]


def allocation(event: Event) -> Allocation:
    return chosen(event) or proposed(event)


def remarks(event: Event, groups: Allocation) -> list[EventNote]:
    if len(groups) == 1:
        return []
    outdated = not chosen(event) and any(one.first_group is not None for one in starters(event))
    clubs = dict.fromkeys(filter(None, map(_club, event.entrants)))
    mates = (tuple(one for one in group if _club(event.by_id[one]) == club) for group, club in product(groups, clubs))
    return [EventNote(OUTDATED)] * outdated + [EventNote(SAME_CLUB, teams) for teams in mates if len(teams) > 1]


def _by_strength(event: Event) -> list[Entrant]:
    return sorted(starters(event), key=lambda one: (-event.strength(one), one.team_name))


def _club(team: Entrant) -> str:
    return team.players[0].club.casefold() if team.players else ""


def _clashes(teams: Sequence[Entrant], places: Sequence[int]) -> int:
    together = Counter((club, place) for club, place in zip(map(_club, teams), places, strict=True) if club)
    return sum(count * (count - 1) for count in together.values())


def _swapped(places: list[int], one: int, other: int) -> list[int]:
    swapped = list(places)
    swapped[one], swapped[other] = places[other], places[one]
    return swapped
