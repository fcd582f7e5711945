"""The matches of a series, by round or by month, and by pair of teams."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import groupby

from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.state import states_of
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rounds import common_round
from interclub.seasons.models import (
    SeriesRow,
)
from interclub.seasons.zones import local_today


class Rounds:
    """The matches of a series, as its page lays them out."""

    def __init__(self, series: SeriesRow) -> None:
        self.series = series
        matches = matches_where(MatchRow.series_id == series.id)
        self.states = states_of(matches)
        self.by_number: dict[int, list[MatchRow]] = self._grouped(matches)
        self.between: dict[tuple[str, str], list[tuple[MatchRow, Side]]] = defaultdict(list)
        for match in matches:
            for side in SIDES if match.kind is MatchKind.LEAGUE else ():
                self.between[match.teams[side].name, match.teams[side.other].name].append((match, side))
        self.current = self._current(local_today(series.season))
        self.under_review = {
            team.name for match in matches if self.states[match.id].under_review for team in match.teams
        }

    def _grouped(self, matches: Sequence[MatchRow]) -> dict[int, list[MatchRow]]:
        grouped: dict[int, list[MatchRow]] = {number: [] for number in range(1, len(self.series.dates) + 1)}
        for match in matches:
            grouped.setdefault(match.round, []).append(match)
        return grouped

    def _current(self, today: date) -> int:
        begun = [(day, number) for number in self.by_number if (day := self.day(number)) <= today]
        return (max(begun) if begun else min((self.day(number), number) for number in self.by_number))[1]

    @cached_property
    def common(self) -> dict[int, int]:
        """Each round's number in the season as a whole."""
        dates = self.series.season.common_dates
        return {number: common_round(dates, self.series.dates, number) for number in self.by_number}

    def is_play_off(self, number: int) -> bool:
        return number > len(self.series.dates)

    def day(self, number: int) -> date:
        """The day on which most of its matches are played. In a tie, one that was not moved counts for more."""
        days = Counter(self.states[match.id].day for match in self.by_number[number])
        planned = None if self.is_play_off(number) else self.series.dates[number - 1]
        return max(days, key=lambda day: (days[day], day == planned)) if days else self.series.dates[number - 1]

    def by_day(self, number: int) -> list[tuple[date, list[MatchRow]]]:
        """Its matches, under each day on which one is played."""
        grouped = groupby(self.by_number[number], key=lambda match: self.states[match.id].day)
        return [(day, list(matches)) for day, matches in grouped]

    def free(self, number: int) -> Sequence[str]:
        playing = {team.name for match in self.by_number[number] for team in match.teams}
        return [] if self.is_play_off(number) else [t.name for t in self.series.teams if t.name not in playing]


class Months(Rounds):
    """For a series without rounds: each month with a match takes the place of one, and undated matches come last."""

    def _grouped(self, matches: Sequence[MatchRow]) -> dict[int, list[MatchRow]]:
        months = groupby(matches, key=lambda match: self.states[match.id].day.replace(day=1))
        return {number: list(own) for number, (_month, own) in enumerate(months, 1)} or {1: []}

    def day(self, number: int) -> date:
        """The first of the month."""
        own = self.by_number[number]
        return (self.states[own[0].id].day if own else self.series.first_day).replace(day=1)

    def is_dated(self, number: int) -> bool:
        return all(match.is_dated for match in self.by_number[number])


def rounds_of(series: SeriesRow) -> Rounds:
    return Rounds(series) if series.has_rounds else Months(series)


def teams_under_review(series: SeriesRow) -> set[str]:
    outcomes = (match.outcome for match in matches_where(MatchRow.series_id == series.id))
    return {team for outcome in outcomes if outcome and outcome.under_review for team in outcome.teams}
