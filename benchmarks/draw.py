"""Draws a full invented league, and compares it with random draws: python benchmarks/draw.py [SEED ...]"""

import sys
from dataclasses import replace
from datetime import date, timedelta
from math import ceil
from random import Random
from statistics import mean
from time import process_time

from interclub.core import paths
from interclub.league.draw.formats.postcodes import belgian_postcodes
from interclub.rules.league.draw.annealing import anneal
from interclub.rules.league.draw.appraisal import Appraisal, appraise
from interclub.rules.league.draw.layout import Layout
from interclub.rules.league.draw.problem import DrawProblem, locate
from interclub.rules.league.plan import Plan
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import Club, Team
from interclub.rules.league.site import Site, Wish, WishKind

TEAMS = {1: 12, 2: 24, 3: 48, 4: 96, 5: 160}
CLUBS = 110
RANDOM_DRAWS = 20


def invented_league(chance: Random) -> DrawProblem:
    """Half of the clubs with several teams have room for two thirds of their boards; the others have a wish."""
    rulebook = PinnedRulebook((paths.RULEBOOKS / "frbe-2016.toml").read_text(encoding="utf-8")).rulebook
    postcodes = chance.sample(sorted(belgian_postcodes()), CLUBS)
    clubs = {number: Club(number, f"Club {number}", code) for number, code in enumerate(postcodes, 101)}
    teams = _teams(chance, clubs)
    sites, wishes = [], []
    for club in clubs.values():
        own = [team for team in teams if team.club_id == club.id]
        boards = [rulebook.divisions[team.division].boards for team in own]
        cramped = len(own) > 1 and chance.random() < 0.5
        capacity = max(*boards, 4 * ceil(sum(boards) / 6)) if cramped else sum(boards)
        sites.append(Site(club.id, club.name, club.postcode, capacity, True, tuple(team.name for team in own)))
        if len(own) > 1 and not cramped:
            wishes.append(Wish(chance.choice(list(WishKind)), (own[0].name, own[1].name)))
    plan = Plan(tuple(date(2027, 9, 26) + timedelta(weeks=2 * number) for number in range(11)))
    points = locate(teams, clubs, sites, belgian_postcodes())
    return DrawProblem(rulebook, plan, {team.name: team for team in teams}, points, tuple(sites), tuple(wishes))


def _teams(chance: Random, clubs: dict[int, Club]) -> list[Team]:
    """A few large clubs and many small ones. No club has more teams in a division than it has series."""
    teams: list[Team] = []
    weights = [1 / (rank + 12) for rank in range(len(clubs))]
    for division, count in TEAMS.items():
        entered: list[int] = []
        while len(entered) < count:
            [club] = chance.choices(list(clubs), weights)
            if entered.count(club) < ceil(count / 12):
                entered.append(club)
                number = 1 + sum(team.club_id == club for team in teams)
                teams.append(Team(f"{clubs[club].name} {number}", club, division, "A", len(entered)))
    return teams


def random_draw(problem: DrawProblem, chance: Random) -> Layout:
    hats = {division: chance.sample(teams, len(teams)) for division, teams in problem.divisions.items()}
    return tuple(
        replace(group, places=tuple(team and hats[group.division].pop() for team in group.places))
        for group in problem.dealt
    )


def _figures(found: Appraisal) -> list[float]:
    return [found.km, len(found.derbies), len(found.late_derbies), len(found.overflows), len(found.missed_wishes)]


def _print(label: str, figures: list[float], rest: str = "") -> None:
    print(f"{label:<22}{''.join(f'{figure:>14,.0f}' for figure in figures)}  {rest}")


def main(seeds: list[int]) -> None:
    problem = invented_league(Random(0))
    cramped = sum(sum(map(problem.boards, site.teams)) > (site.capacity or 0) for site in problem.sites)
    print(f"{len(problem.teams)} teams, {len(problem.dealt)} series, {cramped} cramped sites,", end=" ")
    print(f"{len(problem.wishes)} wishes")
    print(" " * 22 + "".join(f"{h:>14}" for h in ("km", "same series", "not round 1", "sites over", "wishes missed")))
    randoms = [_figures(appraise(problem, random_draw(problem, Random(seed)))) for seed in range(RANDOM_DRAWS)]
    baseline = [mean(column) for column in zip(*randoms, strict=True)]
    _print(f"random, mean of {RANDOM_DRAWS}", baseline)
    for seed in seeds:
        start = process_time()
        found = appraise(problem, anneal(problem, Random(seed)))
        rest = f"{1 - found.km / baseline[0]:.1%} saved, {process_time() - start:.1f} s of CPU"
        _print(f"annealed, seed {seed}", _figures(found), rest)


if __name__ == "__main__":
    main([int(seed) for seed in sys.argv[1:]] or [1, 2, 3])
