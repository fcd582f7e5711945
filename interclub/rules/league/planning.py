"""Proposing a season's dates, and carrying a change of them through to its matches (art. 29.b)."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from interclub.rules.common.berger import rounds_needed
from interclub.rules.league.match import Match, MatchKind, StepKind
from interclub.rules.league.plan import Plan, without
from interclub.rules.league.rulebook import PinnedRulebook, Rulebook
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import Season, Series

#: These four only shape a proposal; no rule depends on them.
A_YEAR = timedelta(weeks=52)
BETWEEN_ROUNDS = timedelta(weeks=2)
#: Days before round 1: entries open, entries close, lists open, lists are due.
WINDOWS = (87, 57, 56, 11)
NEW_SPORTING_YEAR = 7
#: The teams of a series that a new calendar has room for, where the rulebook gives no size.
USUAL_SIZE = 10


@dataclass(frozen=True)
class Setup:
    """All that the RTN sets for a season."""

    name: str
    pinned: PinnedRulebook
    plan: Plan
    lists_due: date | None
    berger_start: int = 1

    @property
    def windows(self) -> tuple[date | None, ...]:
        """In the order in which they come."""
        return (self.plan.entries_from, self.plan.entries_until, self.plan.lists_from, self.lists_due)

    @property
    def span(self) -> tuple[date, date]:
        """The first and the last day of play."""
        days = [day for division in self.pinned.rulebook.divisions for day in self.plan.dates_of(division)]
        days += self.plan.double_dates
        return min(days), max(days)

    def with_windows(self, *days: date | None) -> "Setup":
        plan = replace(self.plan, entries_from=days[0], entries_until=days[1], lists_from=days[2])
        return replace(self, plan=plan, lists_due=days[3])


def name_for(first_day: date) -> str:
    """After the sporting year, July to June, in which it starts."""
    year = first_day.year - (first_day.month < NEW_SPORTING_YEAR)
    return f"{year}-{(year + 1) % 100:02}"


def rounds_by_division(rulebook: Rulebook) -> dict[int, int]:
    """Of a full series."""
    sizes = {
        number: USUAL_SIZE if division.any_size else division.series_size
        for number, division in rulebook.divisions.items()
    }
    return {number: rounds_needed(size, rulebook.calendar.legs(size)) for number, size in sizes.items()}


def double_rounds(rulebook: Rulebook) -> int:
    """Of the longest double round robin that the rulebook allows."""
    size = min(rulebook.calendar.double_up_to, max(one.series_size for one in rulebook.divisions.values()))
    return rounds_needed(size, 2) if size else 0


def afresh(pinned: PinnedRulebook, first: date, today: date) -> Setup:
    """Every other week on the rulebook's day, from the first one on or after `first`."""
    day = first + timedelta(days=(pinned.rulebook.matches.weekday.number - first.weekday()) % 7)
    windows = _set_windows(pinned.rulebook, day, today) or _windows(day, today)
    return Setup(name_for(day), pinned, _planned(pinned.rulebook, (day,)), None).with_windows(*windows)


def _planned(rulebook: Rulebook, days: tuple[date, ...]) -> Plan:
    """As many dates as the rulebook needs, starting with these."""
    needed = rounds_by_division(rulebook)
    count = max(needed[number] + len(division.skips) for number, division in rulebook.divisions.items())
    dates = _padded(days, count)[:count]
    return Plan(dates, {number: without(dates, one.skips) for number, one in rulebook.divisions.items() if one.skips})


def switched(setup: Setup, pinned: PinnedRulebook, today: date) -> Setup:
    """A proposal under another rulebook. It keeps the common dates; the divisions may be other ones."""
    plan = _planned(pinned.rulebook, setup.plan.dates)
    plan = replace(plan, reserve_dates=tuple(day for day in setup.plan.reserve_dates if day not in plan.dates))
    windows = _set_windows(pinned.rulebook, plan.dates[0], today) or setup.windows
    return replace(setup, pinned=pinned, plan=plan, berger_start=1).with_windows(*windows)


def following(earlier: Setup, today: date, first: date | None = None) -> Setup:
    """The earlier season 52 weeks on, or as far on as puts its first round on `first`."""
    shift = first - earlier.span[0] if first else A_YEAR
    old, needed = earlier.plan, rounds_by_division(earlier.pinned.rulebook)

    def shifted(days: tuple[date, ...], count: int = 0) -> tuple[date, ...]:
        return _padded(tuple(day + shift for day in days), count)

    common = max((count for division, count in needed.items() if division not in old.own_dates), default=0)
    own = {division: shifted(days, needed[division]) for division, days in old.own_dates.items()}
    dates = shifted(old.dates, common)
    plan = Plan(dates, own, tuple(day for day in shifted(old.reserve_dates) if day not in dates))
    plan = replace(plan, double_dates=shifted(old.double_dates))
    start = earlier.span[0] + shift
    known = shifted(tuple(filter(None, earlier.windows)))
    windows = known if len(known) == len(WINDOWS) else _windows(start, today)
    windows = _set_windows(earlier.pinned.rulebook, start, today) or windows
    return replace(earlier, name=name_for(start), plan=plan).with_windows(*windows)


def _padded(days: tuple[date, ...], count: int) -> tuple[date, ...]:
    return (*days, *(days[-1] + BETWEEN_ROUNDS * more for more in range(1, count - len(days) + 1)))


def _set_windows(rulebook: Rulebook, first_day: date, today: date) -> tuple[date, ...]:
    """The rulebook's, unless they end after round 1, or would leave a new season no day for its entries."""
    days: list[date] = []
    for text in rulebook.calendar.sign_up or ():
        near = [date.fromisoformat(f"{first_day.year + years}-{text}") for years in range(-1, 4)]
        days.append(min(d for d in near if d >= days[-1]) if days else max(d for d in near if d <= first_day))
    return tuple(days) if days and days[-1] <= first_day and not days[1] < today <= first_day else ()


def _windows(first_day: date, today: date) -> tuple[date, ...]:
    """For a season that starts soon they shrink, so that none lies in the past."""
    left = (first_day - today).days
    room = left if 0 <= left < WINDOWS[0] else WINDOWS[0]
    return tuple(first_day - timedelta(days=days * room // WINDOWS[0]) for days in WINDOWS)


def plan_of(series: Collection[Series]) -> Plan:
    """For a season that has series but no plan: the calendar that most follow, and each division's that differs."""
    common = _usual([one.dates for one in series])
    divisions = sorted({one.division for one in series})
    own = {division: _usual([one.dates for one in series if one.division == division]) for division in divisions}
    return Plan(common, {division: days for division, days in own.items() if days != common[: len(days)]})


def _usual(calendars: list[tuple[date, ...]]) -> tuple[date, ...]:
    return max(calendars, key=lambda days: (sum(other == days[: len(other)] for other in calendars), len(days)))


def redated(series: Series, old: Plan, new: Plan) -> Series:
    """A round that the series plays on a day of its own stays there, and so does a list of fixtures."""
    if series.listing:
        return series
    was, now = (plan.series_dates(series.division, series.size, series.legs) for plan in (old, new))
    if series.legs > 1 and was != series.dates and old.double_dates == new.double_dates:
        # It was imported on dates of its own choosing, which follow the division's.
        moved = dict(zip(old.dates_of(series.division), new.dates_of(series.division), strict=False))
        return replace(series, dates=tuple(moved.get(day, day) for day in series.dates))
    if series.legs > 1 and len(now) == len(series.dates):
        return replace(series, dates=now)
    follows = {index: day for index, day in enumerate(now) if was[index : index + 1] == series.dates[index : index + 1]}
    return replace(series, dates=tuple(follows.get(index, day) for index, day in enumerate(series.dates)))


def under(season: Season, old: Plan, setup: Setup, now: datetime) -> Season:
    """A season with fixtures, as it would be with this setup."""
    season.require_whole()
    series = {code: redated(one, old, setup.plan) for code, one in season.series.items()}
    after = replace(season, pinned=setup.pinned, series=series, plan=setup.plan, lists_due=setup.lists_due)
    return replace(after, matches=tuple(_followed(match, season, after, now) for match in season.matches))


def _round_day(season: Season, match: Match) -> date | None:
    series = season.series[season.teams[match.teams[0]].series]
    return series.dates[match.round - 1] if match.kind is MatchKind.LEAGUE and not series.listing else None


def _followed(match: Match, before: Season, after: Season, now: datetime) -> Match:
    """A match that was moved keeps its start, but double booking goes by its round's new date (art. 33.e)."""
    was, day = _round_day(before, match), _round_day(after, match)
    if day is None or match.first_date != was or (day == was and (match.card or match.starts_at <= now)):
        return match
    division = before.teams[match.teams[0]].division
    moved = match.starts_at != before.rulebook.usual_start(division, match.first_date)
    starts_at = match.starts_at if moved else after.rulebook.usual_start(division, day)
    return replace(match, first_date=day, starts_at=starts_at, timed=match.timed or (day != was and starts_at > now))


def redated_with_results(before: Season, after: Season) -> Iterator[Match]:
    """The matches that stand in the way of their round's new date."""
    ruled = {(r.round, r.team) for r in before.rulings if r.kind in (RulingKind.RESULT, RulingKind.SCORE)}
    for match in before.matches:
        is_ruled = any((match.round, team) in ruled for team in match.teams)
        has_result = is_ruled or match.first(*StepKind) or (match.card and any(b.result for b in match.card.boards))
        if has_result and _round_day(before, match) != _round_day(after, match):
            yield match
