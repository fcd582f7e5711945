"""Estimates each team's strength, and plays the remaining matches many times over.

Strength is the ratings that a team fields, corrected by how it has scored. The simulation works match by match on all
runs at once, which is fastest.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from math import log, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from interclub.rules.common.results import SIDES
from interclub.rules.league.draw.annealing import Chance
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.match import TeamName
from interclub.rules.league.season import Season
from interclub.rules.league.stakes.situation import PointScale, RemainingMatch, SeriesSituation, final_levels

#: Elo's scale: so many points more make the odds ten to one.
ELO_SCALE = 400
#: Between equals, the three results of a game are taken as equally likely.
DRAWS = 1 / 3
#: The standard deviation of a team's true strength around its rating, before it has played. Assumed, not fitted.
DOUBT = 50.0
RUNS = 2000
#: Strengths are rounded to so many rating points, so that the odds of a match can be looked up.
GRAIN = 10
_NORMAL = [NormalDist().inv_cdf((number + 0.5) / 200) for number in range(200)]


class Strength(NamedTuple):
    rating: float
    doubt: float


def expected(lead: float) -> float:
    """The mean score of a game, for the side that is so many rating points ahead."""
    return 1 / (1 + float(10 ** (-lead / ELO_SCALE)))


def game_odds(lead: float) -> tuple[float, float, float]:
    """Loss, draw and win. Draws thin out as the gap grows, and the mean stays Elo's."""
    mean = expected(lead)
    draw = 4 * DRAWS * mean * (1 - mean)
    return 1 - mean - draw / 2, draw, mean - draw / 2


def team_ratings(
    season: Season, teams: Sequence[TeamName], fixtures: Iterable[RemainingMatch]
) -> dict[TeamName, float]:
    """The mean rating of those who played for it, its titulars counting as one more match."""
    lists = {team: season.list_of(season.teams[team].club_id) for team in teams}
    rating = partial(shown_rating, season.rulebook.lists)
    listed = {team: {one.player_id: shown for one in lists[team] if (shown := rating(one))} for team in teams}
    seen = {team: [rating(one) for one in lists[team] if one.titular_of == team and rating(one)] for team in teams}
    for fixture in fixtures:
        for side, team in zip(SIDES, fixture.teams, strict=True):
            present = (b.players[side] for b in fixture.boards if b.result and not b.result.absent[side])
            seen[team] += (listed[team][player] for player in present if player and player in listed[team])
    known = {team: fmean(ratings) for team, ratings in seen.items() if ratings}
    usual = fmean(known.values()) if known else 0.0
    return {team: known.get(team, usual) for team in teams}


def strengths(
    ratings: Mapping[TeamName, float], fixtures: Iterable[RemainingMatch], doubt: float = DOUBT
) -> dict[TeamName, Strength]:
    """One Newton step from a normal prior around each rating, with the opponents taken at theirs."""
    slope = log(10) / ELO_SCALE
    surplus, precision = dict.fromkeys(ratings, 0.0), dict.fromkeys(ratings, 1 / doubt**2)
    for fixture in fixtures:
        if fixture.outcome is None or any(fixture.outcome.team_forfeit):
            continue
        games = sum(fixture.outcome.halves) / 2
        for side, team in zip(SIDES, fixture.teams, strict=True):
            mean = expected(ratings[team] - ratings[fixture.teams[side.other]])
            surplus[team] += fixture.outcome.halves[side] / 2 - games * mean
            precision[team] += games * slope**2 * mean * (1 - mean)
    return {
        team: Strength(rating + slope * surplus[team] / precision[team], sqrt(1 / precision[team]))
        for team, rating in ratings.items()
    }


def places(
    situation: SeriesSituation, strengths: Mapping[TeamName, Strength], chance: Chance, runs: int
) -> list[Counter[int]]:
    """For each row, in how many of the runs it ends in each place. A lot settles what board points leave level."""
    counts: list[Counter[int]] = [Counter() for _ in situation.rows]
    teams = range(len(counts))
    orders = (sorted(teams, key=run.__getitem__, reverse=True) for run in _totals(situation, strengths, chance, runs))
    for place, holders in enumerate(zip(*orders, strict=True), 1):
        for team, count in Counter(holders).items():
            counts[team][place] = count
    return counts


def _totals(
    situation: SeriesSituation, strengths: Mapping[TeamName, Strength], chance: Chance, runs: int
) -> list[tuple[float, ...]]:
    random, whole = chance.random, 2 * situation.boards
    scale = PointScale(situation, board_points=situation.board_points_decide)
    start = scale.start if situation.remaining else final_levels(situation)
    totals = [[total + random() for _ in range(runs)] for total in (*start, 0)]
    if situation.remaining:
        known = [strengths[row.team] for row in situation.rows]
        forms = [_forms(one, chance, runs) for one in (*known, Strength(fmean(one.rating for one in known), 0))]
        widest = max(map(max, forms)) - min(map(min, forms))
        odds = {lead: _match_odds(situation.boards, lead) for lead in range(-widest, widest + 1)}
        gains = [scale.gain(halves, whole - halves) for halves in range(whole + 1)]
        for home, away in situation.remaining:
            scores = [bisect(odds[one - other], random()) for one, other in zip(forms[home], forms[away], strict=True)]
            for team, gain in ((home, gains), (away, gains[::-1])):
                totals[team] = [total + gain[score] for total, score in zip(totals[team], scores, strict=True)]
    return list(zip(*totals, strict=True))


def _forms(strength: Strength, chance: Chance, runs: int) -> list[int]:
    """Its true strength in each run, which holds for all its matches in that run."""
    grains = [round((strength.rating + strength.doubt * deviation) / GRAIN) for deviation in _NORMAL]
    random, size = chance.random, len(grains)
    return [grains[int(random() * size)] for _ in range(runs)]


@lru_cache(maxsize=4096)
def _match_odds(boards: int, lead: int) -> list[float]:
    """The chance that the home side scores no half-point, one at most, and so on up to all but one."""
    game, match = game_odds(lead * GRAIN), [1.0]
    for _ in range(boards):
        longer = [0.0] * (len(match) + 2)
        for halves, so_far in enumerate(match):
            for more, odds in enumerate(game):
                longer[halves + more] += so_far * odds
        match = longer
    return list(accumulate(match[:-1]))
