"""Proofs and chances together, per team."""

from collections.abc import Mapping
from dataclasses import dataclass

from interclub.rules.league.draw.annealing import Chance
from interclub.rules.league.match import TeamName
from interclub.rules.league.stakes.proof import ends_above
from interclub.rules.league.stakes.simulation import RUNS, Strength, places
from interclub.rules.league.stakes.situation import SeriesSituation, StakesQuestion


@dataclass(frozen=True, slots=True)
class Prospect:
    #: True or False if it is proven, barring later rulings, corrections and exclusions.
    certain: bool | None
    #: 0 or 1 only if it is proven.
    chance: float


@dataclass(frozen=True, slots=True)
class TeamStakes:
    """Each is about places in the final table, and None if the division has no such places."""

    team: TeamName
    title: Prospect
    promotion: Prospect | None = None
    relegation: Prospect | None = None
    may_go_up: Prospect | None = None
    may_go_down: Prospect | None = None


def forecast(
    situation: SeriesSituation, strengths: Mapping[TeamName, Strength], chance: Chance, runs: int = RUNS
) -> tuple[TeamStakes, ...]:
    """In the order of the table."""
    proofs = {line: ends_above(situation, line) for line in {line for _, line in situation.lines}}
    is_open = any(None in verdicts for verdicts in proofs.values())
    counts = places(situation, strengths, chance, runs) if is_open else []

    def prospect(team: int, question: StakesQuestion, line: int) -> Prospect:
        above = question not in (StakesQuestion.RELEGATION, StakesQuestion.MAY_GO_DOWN)
        proven = proofs[line][team] if team < len(situation.rows) else False
        if proven is not None:
            return Prospect(proven == above, float(proven == above))
        hits = sum(count for place, count in counts[team].items() if (place <= line) == above)
        # Half a run either way keeps what never came up from reading as impossible.
        return Prospect(None, round((hits + 0.5) / (runs + 1), 4))

    names = (*(row.team for row in situation.rows), *situation.excluded)
    return tuple(
        TeamStakes(name, **{question.value: prospect(team, question, line) for question, line in situation.lines})
        for team, name in enumerate(names)
    )
