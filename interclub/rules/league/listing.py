"""Series whose matches are a list of fixtures, each with its own date, and not a Berger table on common dates.

Findings and rulings know a match by its round and a team. So in a series without rounds, each match has a number of its
own in place of a round, which it keeps when it is moved.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import combinations, count

from interclub.rules.common.deadline import UNDATED
from interclub.rules.league.match import Match, Step, StepKind, TeamName
from interclub.rules.league.rulebook import Division, Rulebook
from interclub.rules.league.season import Listing, Series, SeriesCode, Team


@dataclass(frozen=True, slots=True)
class ListedMatch:
    """A line of a list of fixtures."""

    teams: tuple[TeamName, TeamName]
    starts_at: datetime = UNDATED
    round: int | None = None
    #: In a series without rounds; by default they are numbered in the order of play.
    number: int | None = None
    #: In half-points.
    score: tuple[int, int] | None = None
    venue: str = ""
    #: For a match that has been moved; see `Match`.
    planned_at: datetime | None = None
    first_date: date | None = None


def counts_scores(series: Series, division: Division) -> bool:
    """Whether a score without boards is a result. Otherwise it is only news, until the card comes."""
    return series.listing is not None or not (division.results.boards or division.team_score)


def is_possible_score(division: Division, halves: tuple[int, int]) -> bool:
    """It may add up to less than the boards: both players can be absent."""
    points = division.game_points
    return min(halves) >= 0 and sum(halves) <= division.boards * max(points.win + points.loss, 2 * points.draw)


def eligibility_day(rulebook: Rulebook, division: int, planned_at: datetime | None, starts_at: datetime) -> date | None:
    """A match's first date, unless it has no date of any kind."""
    actual = rulebook.divisions[division].moving.eligibility == "actual"
    moments = (starts_at, planned_at) if actual else (planned_at, starts_at)
    return next((rulebook.day_of(one) for one in moments if one and one != UNDATED), None)


def known_day(rulebook: Rulebook, line: ListedMatch) -> date | None:
    """The day that the list gives a match, or gave it before it was moved."""
    start = line.planned_at or line.starts_at
    return line.first_date if start == UNDATED else rulebook.day_of(start)


def score_step(rulebook: Rulebook, division: int, match: Match, score: tuple[int, int]) -> Step:
    """A score that comes with no time of its own dates from the start of its match."""
    at = match.starts_at if match.is_dated else rulebook.usual_start(division, match.first_date)
    return Step(StepKind.SCORE, at, len(match.cards), score)


def listed(
    rulebook: Rulebook, teams: Collection[Team], lines: Sequence[ListedMatch], default_day: date
) -> tuple[dict[SeriesCode, Series], list[Match]]:
    """The series of these teams, and their matches. `default_day` is for a series of which no match has a date."""
    members: dict[SeriesCode, list[Team]] = defaultdict(list)
    for team in teams:
        members[team.series].append(team)
    code_of = {team.name: team.series for team in teams}
    lines_of = defaultdict(list)
    for line in lines:
        lines_of[code_of[line.teams[0]]].append(line)
    series, matches = {}, []
    for code, own in sorted(members.items()):
        found = list(_matches(rulebook, own[0].division, lines_of[code], default_day))
        has_rounds = any(line.round for line in lines_of[code])
        series[code] = series_of(rulebook, own, found, default_day, has_rounds=has_rounds)
        matches += found
    return series, sorted(matches, key=lambda match: match.key)


def _matches(rulebook: Rulebook, division: int, lines: Sequence[ListedMatch], default_day: date) -> Iterator[Match]:
    days = [line.first_date or eligibility_day(rulebook, division, line.planned_at, line.starts_at) for line in lines]
    last_day = max(filter(None, days), default=default_day)
    free = count(max((line.number or 0 for line in lines), default=0) + 1)
    for line, day in sorted(zip(lines, days, strict=True), key=lambda pair: pair[0].planned_at or pair[0].starts_at):
        planned_at = line.planned_at or (None if line.starts_at == UNDATED else line.starts_at)
        number = line.round or line.number or next(free)
        match = Match(number, line.teams, day or last_day, line.starts_at, venue=line.venue, planned_at=planned_at)
        yield match.with_step(score_step(rulebook, division, match, line.score)) if line.score else match


def series_of(
    rulebook: Rulebook, teams: Sequence[Team], matches: Iterable[Match], default_day: date, *, has_rounds: bool
) -> Series:
    """What follows for a series from its league matches, as they were planned.

    It has a date for each round: the last on which one of its matches is played. Without rounds it has one for each
    number, in the order of time.
    """
    own = list(matches)
    days = [rulebook.day_of(match.planned_at) if match.planned_at else match.first_date for match in own]
    first_day = min(days, default=default_day)
    last = {match.round: day for day, match in sorted(zip(days, own, strict=True), key=lambda pair: pair[0])}
    dates = [first_day]
    for number in range(1, max(last, default=1) + 1):
        dates.append(last.get(number, dates[-1]))
    numbers = {team.name: team.pairing_number for team in teams}
    met = Counter(frozenset(numbers[team] for team in match.teams) for match in own)
    meetings = [(*pair, met[frozenset(pair)]) for pair in combinations(sorted(numbers.values()), 2)]
    usual = Counter(times for *_pair, times in meetings if times).most_common(1)
    legs = usual[0][0] if usual else 1
    listing = Listing(first_day, has_rounds, tuple((a, b, times) for a, b, times in meetings if times != legs))
    calendar = tuple(dates[1:] if has_rounds else sorted(dates[1:]))
    return Series(teams[0].division, teams[0].letter, len(teams), calendar, legs, listing)


def month_ends(series: Series) -> list[date]:
    """The last day of each month of a series, which takes the place of rounds for the published tables."""
    first, last = (day.year * 12 + day.month for day in (series.first_day, series.last_day))
    following = (date(month // 12, month % 12 + 1, 1) for month in range(first, last + 1))
    return [date.fromordinal(day.toordinal() - 1) for day in following]


def editions_of(series: Series) -> Sequence[date]:
    """The day after which each of its tables is published."""
    return series.dates if series.has_rounds else month_ends(series)
