"""Each team's rank after each round."""

from collections.abc import Sequence
from dataclasses import dataclass

from interclub.rules.league.match import TeamName
from interclub.rules.league.ranking import table
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Season, Series
from interclub.rules.league.tables import Standing


@dataclass(frozen=True, slots=True)
class Positions:
    #: Those with a result.
    rounds: tuple[int, ...]
    #: In the order of the table, each team with its rank after each of those rounds.
    ranks: tuple[tuple[TeamName, tuple[int, ...]], ...]


def positions(season: Season, series: Series, standings: Sequence[Standing], outcomes: Sequence[Outcome]) -> Positions:
    """A match counts in its own round, whenever it was played. The last ranks are the table's, play-offs included."""
    rounds = sorted({outcome.round for outcome in outcomes})

    def after(number: int) -> Sequence[Standing]:
        if number == rounds[-1]:
            return standings
        out = {row.team: row.excluded_in for row in standings if row.excluded_in and row.excluded_in <= number}
        return table(season, series, [outcome for outcome in outcomes if outcome.round <= number], out)

    ranks = [{row.team: row.rank for row in after(number)} for number in rounds]
    return Positions(tuple(rounds), tuple((row.team, tuple(one[row.team] for one in ranks)) for row in standings))
