"""The lineup offences that invented clubs commit on purpose: at least one of each kind in art. 33."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from random import Random
from typing import NamedTuple

from interclub.demo.selection import DemoSquad
from interclub.rules.league.match import PlayerId
from interclub.rules.league.rulebook_keys import value_at
from interclub.rules.league.season import ClubId, Team

Misdeed = Callable[[DemoSquad], None]


def swap_boards(squad: DemoSquad) -> None:
    """Two players who are one board further apart than the division allows."""
    team, players = next(iter(squad.lineups.items()))
    lower = min(squad.tolerance(team) + 2, len(players) - 1)
    higher = max(lower - squad.tolerance(team) - 1, 0)
    players[higher], players[lower] = players[lower], players[higher]


def _field_over_cap(squad: DemoSquad) -> None:
    squad.move(_reserves_over_cap(squad)[0], squad.teams[0].name)


def _reserves_over_cap(squad: DemoSquad) -> list[PlayerId]:
    reserves = (player for player in squad.ratings if player not in squad.titular_of)
    return [player for player in reserves if squad.over_cap(player, squad.teams[0])]


def _field_unlisted(squad: DemoSquad) -> None:
    team = squad.teams[-1].name
    squad.substitute(team, squad.lineups[team][-1], squad.unlisted())


def _play_titular_down(squad: DemoSquad) -> None:
    higher, lower = squad.teams[-2:]
    squad.move([player for player, team in squad.titular_of.items() if team is higher][-1], lower.name)


def _book_twice(squad: DemoSquad) -> None:
    higher, lower = (team.name for team in squad.teams[-2:])
    squad.substitute(higher, squad.lineups[higher][-1], squad.lineups[lower][0])


def _weaken_first_team(squad: DemoSquad) -> None:
    first, second = squad.teams[:2]
    for spare in reversed(squad.spares()):
        if squad.average(first) < squad.average(second):
            return
        squad.substitute(first.name, squad.lineups[first.name][0], spare)


def _switch_reserve(squad: DemoSquad) -> None:
    pair = _sharing_a_series(squad)
    for (series, player), bound_to in squad.bound.items():
        if series == pair[0].series and squad.titular_of.get(player) not in pair:
            squad.move(player, next(team.name for team in pair if team.name != bound_to))
            return


def _sharing_a_series(squad: DemoSquad) -> tuple[Team, ...]:
    return next((pair for pair in pairwise(squad.teams) if pair[0].series == pair[1].series), ())


def _ends_in_two_divisions(squad: DemoSquad) -> bool:
    return len({team.division for team in squad.teams[-2:]}) == 2


def _has_averages_compared(squad: DemoSquad) -> bool:
    divisions = {team.division for team in squad.teams[:2]}
    groups = value_at(squad.rulebook, "eligibility.average-rating.not_compared") or ()
    return len(divisions) == 2 and not any(divisions <= group for group in groups)


class PlannedOffence(NamedTuple):
    commit: Misdeed
    #: One club commits it in each of these rounds.
    rounds: tuple[int, ...]
    suits: Callable[[DemoSquad], object] = bool


OFFENCES = (
    PlannedOffence(_switch_reserve, (5,), _sharing_a_series),
    PlannedOffence(_weaken_first_team, (2, 5), _has_averages_compared),
    PlannedOffence(_weaken_first_team, (4,), _has_averages_compared),
    *(PlannedOffence(_book_twice, (number,), _ends_in_two_divisions) for number in (3, 5)),
    *(PlannedOffence(_play_titular_down, (number,), _ends_in_two_divisions) for number in (1, 4, 5)),
    *(PlannedOffence(_field_unlisted, rounds) for rounds in ((1, 5), (2,), (4,), (5,))),
    *(PlannedOffence(swap_boards, (number,)) for number in (1, 2, 2, 3, 4, 4, 5, 5)),
    *(PlannedOffence(_field_over_cap, (number,), _reserves_over_cap) for number in (2, 5)),
)


def cast_offenders(
    rng: Random, squads: Mapping[ClubId, DemoSquad], plays: Callable[[Team, int], bool]
) -> Iterator[tuple[tuple[ClubId, int], Misdeed]]:
    """A club and a round for each offence. Small clubs go first: there one offence seldom brings on another."""
    left = sorted(rng.sample(list(squads), len(squads)), key=lambda club: max(len(squads[club].teams), 2))
    for commit, rounds, suits in OFFENCES:
        for club in left:
            squad = squads[club]
            involved = _sharing_a_series(squad) or squad.teams
            if suits(squad) and all(plays(team, number) for team in involved for number in rounds):
                left.remove(club)
                yield from (((club, number), commit) for number in rounds)
                break
