"""Chooses the players by a mixed-integer program on HiGHS, which minimises one aim after another.

It has a flag for each player in each team, and for each team's shape.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import gcd, inf
from typing import NamedTuple

from interclub.rules.league.assistant.situation import ClubSituation, LineupShape, TeamToFill, Wishes
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.rulebook_keys import has_belgian_rules

#: Coefficients by variable.
Terms = Mapping[int, float]
#: Every aim is a whole number, so nothing better lies within this distance.
WHOLE = 0.99
#: One thread and a limit on nodes, not on time, so that the same question always gets the same answer.
OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_abs_gap": WHOLE,
    # On programs of this size, these take more time than they save.
    "presolve": "off",
    "mip_pscost_minreliable": 0,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pool_soft_limit": 1,
    "mip_lp_age_limit": 1,
}
#: With more pairs of a player and a team than this, proving the last rating points would take seconds.
SMALL = 200
#: A larger search for strength stops within this share of the best.
STRENGTH_TOLERANCE = 0.005
#: The work allowed for an aim, in nodes of the search tree; a large search has less for the aims after the fines.
NODES, LARGE_NODES = 300, 25


class Program:
    def __init__(self) -> None:
        # HiGHS brings NumPy, which no other page or command should wait for.
        import highspy

        self._api = highspy
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in OPTIONS.items():
            self._highs.setOptionValue(name, value)
        self._flags: list[int] = []
        self._start: highspy.HighsSolution | None = None
        #: The flags that are 1 in the best solution so far.
        self.chosen: frozenset[int] | None = None

    def number(self, least: float, most: float) -> int:
        self._highs.addVar(least, most)
        return self._highs.getNumCol() - 1

    def flag(self, *, fixed: bool = False) -> int:
        self._flags.append(self.number(int(fixed), 1))
        self._highs.changeColIntegrality(self._flags[-1], self._api.HighsVarType.kInteger)
        return self._flags[-1]

    def require(self, terms: Terms, least: float = -inf, most: float = inf) -> None:
        self._highs.addRow(least, most, len(terms), list(terms), list(terms.values()))

    def settle(self, flags: Iterable[int]) -> None:
        """These keep the values that they have in the best solution so far."""
        for flag in flags:
            value = int(flag in (self.chosen or ()))
            self._highs.changeColBounds(flag, value, value)

    def minimise(self, aim: Terms, nodes: int, tolerance: float = 0) -> bool:
        """Whether the result is proven: that the aim is at its least, or that there is no solution.

        It starts from the last solution, and later aims must keep what it reaches. It may stop once it is within
        `tolerance`, a share, of the least.
        """
        highs = self._highs
        columns = list(range(highs.getNumCol()))
        highs.changeColsCost(len(columns), columns, [aim.get(column, 0) for column in columns])
        highs.setOptionValue("mip_max_nodes", nodes)
        highs.setOptionValue("mip_rel_gap", float(tolerance))
        if self._start is not None:
            highs.setSolution(self._start)
        highs.run()
        info = highs.getInfo()
        found, bound = info.primal_solution_status == self._api.kSolutionStatusFeasible, info.mip_dual_bound
        if found:
            self._start = highs.getSolution()
            values = self._start.col_value
            self.chosen = frozenset(flag for flag in self._flags if values[flag] > 0.5)
        if self.chosen is None:
            return highs.getModelStatus() == self._api.HighsModelStatus.kInfeasible
        reached = sum(aim.get(flag, 0) for flag in self.chosen)
        self.require(aim, most=reached + 0.5)
        return found and reached - bound <= WHOLE


class Pick(NamedTuple):
    shape: LineupShape
    #: Strongest first.
    players: list[PlayerId]


class SearchOutcome(NamedTuple):
    picks: dict[TeamName, Pick] | None
    #: Whether no lineups cost less; without picks, whether there are none at all.
    cheapest: bool
    #: Whether none are better by any aim.
    best: bool


class Search:
    def __init__(self, situation: ClubSituation, wishes: Wishes, *, with_averages: bool = True) -> None:
        self._situation, self._wishes, self._program = situation, wishes, Program()
        self._squads = situation.squads
        self._plays: dict[TeamName, dict[PlayerId, int]] = {}
        self._shapes: dict[TeamName, dict[int, LineupShape]] = {}
        for squad in self._squads.values():
            self._add_team(squad)
        self._one_team_each()
        if with_averages:
            self._keep_averages()
            self._keep_bounds()

    def run(self) -> SearchOutcome:
        program = self._program
        cheapest = program.minimise(self._fines(), NODES)
        if program.chosen is None:
            return SearchOutcome(None, cheapest, False)
        if not has_belgian_rules(self._situation.season.rulebook):
            program.minimise(
                {flag: -len(one.boards) for own in self._shapes.values() for flag, one in own.items()}, NODES
            )
        large = sum(map(len, self._plays.values())) > SMALL
        nodes, tolerance = (LARGE_NODES, STRENGTH_TOLERANCE) if large else (NODES, 0)
        proofs = [cheapest, program.minimise(self._titulars(), nodes)]
        if large:
            proofs.append(self._narrow(hard=not all(proofs)))
        proofs += [program.minimise(aim, nodes, tolerance) for aim in self._strength()]
        return SearchOutcome({team: self._pick(team) for team in self._squads}, cheapest, all(proofs))

    def _narrow(self, *, hard: bool) -> bool:
        """Settles the empty boards, and after a hard search the titulars at home too. True if that loses nothing."""
        self._program.settle(flag for shapes in self._shapes.values() for flag in shapes)
        if hard:
            self._program.settle(self._titulars())
        return not hard and all(
            _is_sole_cheapest(self._pick(team).shape, squad) for team, squad in self._squads.items()
        )

    def _pick(self, team: TeamName) -> Pick:
        chosen = self._program.chosen or ()
        (shape,) = (shape for flag, shape in self._shapes[team].items() if flag in chosen)
        return Pick(shape, [player for player, flag in self._plays[team].items() if flag in chosen])

    def _add_team(self, squad: TeamToFill) -> None:
        team, pins, program = squad.team.name, self._wishes.pins, self._program
        plays = self._plays[team] = {
            player: program.flag(fixed=player in pins)
            for player in squad.ratings
            if (pins[player] == team if player in pins else player in self._wishes.available[team])
        }
        shapes = self._shapes[team] = {program.flag(): one for one in squad.shapes if len(one.boards) <= len(plays)}
        program.require(dict.fromkeys(shapes, 1), 1, 1)
        program.require(dict.fromkeys(plays.values(), 1) | {flag: -len(s.boards) for flag, s in shapes.items()}, 0, 0)

    def _one_team_each(self) -> None:
        """Art. 33.e."""
        flags = defaultdict(list)
        for plays in self._plays.values():
            for player, flag in plays.items():
                flags[player].append(flag)
        for own in flags.values():
            self._program.require(dict.fromkeys(own, 1), most=1)

    def _keep_bounds(self) -> None:
        """A team that does not come meets them all."""
        for team, squad in self._squads.items():
            for weights, most in squad.bounds:
                terms = {flag: weights[player] for player, flag in self._plays[team].items() if player in weights}
                away = {flag: min(most, 0) for flag, shape in self._shapes[team].items() if not shape.boards}
                self._program.require(terms | away, most=most)

    def _keep_averages(self) -> None:
        """Art. 33.f. Ratings are counted from the lowest, and a team without players has the average 0."""
        fixed, program = self._situation.averages, self._program
        ratings = [self._squads[team].ratings[player] for team, plays in self._plays.items() for player in plays]
        known = [*ratings, *map(float, fixed.values())]
        floor = min(known, default=0)
        span = max(known, default=0) - floor
        means = {team: program.number(float(mean) - floor, float(mean) - floor) for team, mean in fixed.items()}
        for pair in self._situation.ceilings:
            means |= {team: self._average(team, floor) for team in pair if team not in means}
            lower, higher = pair
            absent = {flag: -span for flag, shape in self._shapes.get(higher, {}).items() if not shape.boards}
            program.require({means[lower]: 1, means[higher]: -1, **absent}, most=0)

    def _average(self, team: TeamName, floor: float) -> int:
        """The divisor depends on the shape, so each shape has a part of the average, which is 0 unless it is chosen."""
        program, ratings = self._program, self._squads[team].ratings
        points = {flag: ratings[player] - floor for player, flag in self._plays[team].items()}
        ranked = list(points.values())
        sizes = {}
        for flag, shape in self._shapes[team].items():
            if size := len(shape.boards):
                least, most = sum(ranked[-size:]) / size, sum(ranked[:size]) / size
                part = program.number(0, most)
                program.require({part: 1, flag: -most}, most=0)
                program.require({part: 1, flag: -least}, least=0)
                sizes[part] = size
        program.require(points | {part: -size for part, size in sizes.items()}, 0, 0)
        mean = program.number(0, max(ranked, default=0))
        program.require(dict.fromkeys(sizes, 1) | {mean: -1}, 0, 0)
        return mean

    def _fines(self) -> Terms:
        """At the same price, boards are given up sooner than a team."""
        shapes = {flag: shape for own in self._shapes.values() for flag, shape in own.items()}
        unit = gcd(*(shape.cost for shape in shapes.values())) or 1
        most = sum(max(shape.cost for shape in own.values()) for own in self._shapes.values()) // unit
        per_unit, per_team = (1, most + 1) if self._wishes.keep_teams else (len(self._squads) + 1, 1)
        return {
            flag: per_unit * shape.cost // unit + per_team * shape.is_team_forfeit for flag, shape in shapes.items()
        }

    def _titulars(self) -> Terms:
        """With as many titulars at home, the team that matters most is the last to have an empty board."""
        filled = {flag: -len(shape.boards) for flag, shape in self._shapes.get(self._wishes.priority or "", {}).items()}
        weight = min(filled.values(), default=0) - 1
        return filled | {
            flag: weight
            for team, plays in self._plays.items()
            for player, flag in plays.items()
            if player in self._squads[team].titulars
        }

    def _strength(self) -> list[Terms]:
        """The total rating of the team that matters most; then of all teams, a higher team weighing more."""
        priority, overall = self._wishes.priority, self._ratings(self._squads)
        return [self._ratings([priority]), overall] if priority and priority in self._squads else [overall]

    def _ratings(self, highest_first: Iterable[TeamName]) -> Terms:
        return {
            flag: -weight * self._squads[team].ratings[player]
            for weight, team in enumerate(reversed(list(highest_first)), 1)
            for player, flag in self._plays[team].items()
        }


def _is_sole_cheapest(shape: LineupShape, squad: TeamToFill) -> bool:
    return all(other is shape or other.cost > shape.cost for other in squad.shapes)
