"""Whether a season's name and dates can hold."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise

from interclub.core.language import _, figures
from interclub.errors import UserError
from interclub.league.season_folder.formats.settings import season_name
from interclub.league.season_setup.queries.setups import WINDOWS, label, setup_of
from interclub.rules.league.planning import Setup, double_rounds, rounds_by_division
from interclub.seasons.models import SeasonRow, Stage, every_season, official

#: Further from the first round than this, a date is taken for a slip of the finger.
MAX_SHIFT = timedelta(days=366)


def require_name(name: str, season: SeasonRow | None = None) -> None:
    try:
        season_name(name)
    except ValueError:
        problem = _("A name has at most 40 letters, digits, dots, hyphens or underscores, such as 2027-28.")
        raise UserError(problem) from None
    if any(other is not season and other.name.lower() == name.lower() for other in every_season()):
        raise UserError(_("Season %(name)s exists already.", name=name))


def require_dates(setup: Setup, season: SeasonRow | None = None) -> None:
    running = season is not None and season.stage is Stage.RUNNING
    needed = _rounds_played(season) if season and running else rounds_by_division(setup.pinned.rulebook)
    _require_rounds(setup, needed)
    _require_doubles(setup)
    if not running:
        _require_complete(setup, max(needed.values()))
    _require_windows(setup)
    _require_reserves(setup)
    _require_apart(setup, season)


def require_order(days: Sequence[date]) -> None:
    for number, (earlier, day) in enumerate(pairwise(days), 2):
        values = {"number": number, "day": figures.day(day), "earlier": figures.day(earlier)}
        if day <= earlier:
            raise UserError(_("Round %(number)s (%(day)s) must come after the round before (%(earlier)s).", **values))
        if day - days[0] > MAX_SHIFT:
            raise UserError(_("Round %(number)s (%(day)s) is more than a year after round 1.", **values))


def _rounds_played(season: SeasonRow) -> dict[int, int]:
    """A series that outlasts its division's calendar keeps its further dates to itself."""
    plan = setup_of(season).plan
    counts = sorted((row.division, min(len(row.dates), len(plan.dates_of(row.division)))) for row in season.series)
    return dict(counts)


def _require_rounds(setup: Setup, needed: Mapping[int, int]) -> None:
    divisions = setup.pinned.rulebook.divisions
    if unknown := setup.plan.own_dates.keys() - divisions.keys():
        raise UserError(_("The rulebook has no {division} %(number)s.", number=min(unknown)))
    for number, count in needed.items():
        if (given := len(setup.plan.dates_of(number))) < count:
            values = {"name": divisions[number].name, "count": count, "given": given}
            raise UserError(_("{Division} %(name)s needs %(count)s round dates, and has %(given)s.", **values))
    for days in (setup.plan.dates, *setup.plan.own_dates.values()):
        if not days:
            raise UserError(_("Give the date of round 1."))
        require_order(days)


def _require_doubles(setup: Setup) -> None:
    days, count = setup.plan.double_dates, double_rounds(setup.pinned.rulebook)
    if 0 < len(days) < count:
        values = {"count": count, "given": len(days)}
        raise UserError(_("A double round robin needs %(count)s round dates, and has %(given)s.", **values))
    require_order(days)


def _require_complete(setup: Setup, rounds: int) -> None:
    for key, day in zip(WINDOWS, setup.windows, strict=True):
        if day is None:
            raise UserError(_("“%(name)s” needs a date.", name=label(key)))
    if not 1 <= setup.berger_start <= rounds:
        raise UserError(_("The Berger table has rounds 1 to %(count)s.", count=rounds))


def _require_windows(setup: Setup) -> None:
    steps = zip((*WINDOWS, "round_1"), (*setup.windows, setup.span[0]), strict=True)
    for (first, day), (second, later) in pairwise((key, day) for key, day in steps if day):
        if day > later:
            values = {"first": label(first), "day": figures.day(day), "second": label(second)}
            text = _("“%(first)s” (%(day)s) must not come after “%(second)s”.", **values)
            raise UserError(text)


def _require_reserves(setup: Setup) -> None:
    first, reserves = setup.span[0], setup.plan.reserve_dates
    for day in reserves:
        if day in setup.plan.dates or reserves.count(day) > 1:
            raise UserError(_("The reserve date %(day)s is a round's date, or is given twice.", day=figures.day(day)))
        if not first < day <= first + MAX_SHIFT:
            raise UserError(_("The reserve date %(day)s must lie in the year after round 1.", day=figures.day(day)))


def _require_apart(setup: Setup, season: SeasonRow | None) -> None:
    """Seasons that were imported with an overlap may keep it."""
    for other in () if season and season.parent_id else official(every_season()):
        already = season is not None and _overlaps(other, season.first_day, season.last_day)
        if other is not season and not already and _overlaps(other, *setup.span):
            values = {"name": other.name, "first": figures.day(other.first_day), "last": figures.day(other.last_day)}
            raise UserError(_("The rounds overlap season %(name)s, played from %(first)s to %(last)s.", **values))


def _overlaps(season: SeasonRow, first: date, last: date) -> bool:
    return first <= season.last_day and season.first_day <= last
