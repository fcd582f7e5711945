"""Who meets whom, and when (art. 29)."""

from collections.abc import Iterable

from interclub.rules.common.berger import schedule
from interclub.rules.league.match import Match
from interclub.rules.league.rulebook import Division, Rulebook
from interclub.rules.league.season import Series, Team


def fixtures(rulebook: Rulebook, series: Series, teams: Iterable[Team], berger_start: int = 1) -> list[Match]:
    """The matches of a series, which needs one date for each round. A pairing number with no team is a bye."""
    code, start = series.code, rulebook.divisions[series.division].matches.start
    names = {team.pairing_number: team.name for team in teams if team.series == code}
    rounds = zip(series.dates, schedule(series.size, series.legs, berger_start), strict=True)
    return [
        Match(number, (names[home], names[away]), day, rulebook.moment(day, start))
        for number, (day, pairings) in enumerate(rounds, 1)
        for home, away in pairings
        if home in names and away in names
    ]


def home_has_white(division: Division, board: int) -> bool:
    colours = division.matches.colours
    return colours[(board - 1) % len(colours)] == "W"
