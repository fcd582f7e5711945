"""The matches of a series, by round and by pair of teams."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from interclub.core import clock
from interclub.league.models.matches import MatchRow, matches_where, sent_scores
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rounds import common_round
from interclub.seasons.models import (
    SeriesRow,
)


class Rounds:
    """The matches of a series, as its page lays them out."""

    def __init__(self, series: SeriesRow) -> None:
        self.series = series
        matches = matches_where(MatchRow.series_id == series.id)
        self.sent = sent_scores(series.id)
        self.by_number: dict[int, list[MatchRow]] = {number: [] for number in range(1, len(series.dates) + 1)}
        self.between: dict[tuple[str, str], list[tuple[MatchRow, Side]]] = defaultdict(list)
        for match in matches:
            self.by_number.setdefault(match.round, []).append(match)
            for side in SIDES if match.kind is MatchKind.LEAGUE else ():
                self.between[match.teams[side].name, match.teams[side.other].name].append((match, side))
        today = series.season.rulebook.day_of(clock.now())
        self.current = max((number for number in self.by_number if self.day(number) <= today), default=1)
        self.under_review = {
            team.name for match in matches if match.outcome and match.outcome.under_review for team in match.teams
        }

    @cached_property
    def common(self) -> dict[int, int]:
        """Each round's number in the season as a whole."""
        dates = self.series.season.common_dates
        return {number: common_round(dates, self.series.dates, number) for number in self.by_number}

    def is_play_off(self, number: int) -> bool:
        return number > len(self.series.dates)

    def day(self, number: int) -> date:
        return self.by_number[number][0].first_date if self.is_play_off(number) else self.series.dates[number - 1]

    def free(self, number: int) -> Sequence[str]:
        playing = {team.name for match in self.by_number[number] for team in match.teams}
        return [] if self.is_play_off(number) else [t.name for t in self.series.teams if t.name not in playing]


def teams_under_review(series: SeriesRow) -> set[str]:
    outcomes = (match.outcome for match in matches_where(MatchRow.series_id == series.id))
    return {team for outcome in outcomes if outcome and outcome.under_review for team in outcome.teams}
