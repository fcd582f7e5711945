"""What arbiters are owed: one allowance and one journey for each arbiter, day and venue (art. 38bis.b and f)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from interclub.league.arbiters.models import DutyRow, EarlierReportRow, duties_where, earlier_reports_where
from interclub.league.models.matches import MatchRow
from interclub.league.state import states_of
from interclub.rules.league.arrangement import allowance
from interclub.rules.league.hall import Hall
from interclub.seasons.models import SeasonRow, side_by_side

Report = DutyRow | EarlierReportRow


@dataclass(frozen=True)
class Visit:
    """One arbiter's day in one hall, over a season and its competitions. It follows the matches as they are now."""

    season: SeasonRow
    day: date
    hall: Hall
    reports: list[Report]

    @property
    def kilometres(self) -> int:
        """The reports differ only if a move has brought their matches together."""
        return max(report.kilometres for report in self.reports)

    @property
    def amount(self) -> int:
        return allowance(self.season.rulebook, self.kilometres)


def _visits(reports: Iterable[Report]) -> list[Visit]:
    reports = list(reports)
    states = states_of({report.match for report in reports})
    days: dict[object, list[Visit]] = defaultdict(list)
    for report in reports:
        match = report.match
        place = report if isinstance(report, EarlierReportRow) else states[match.id]
        season, hall = match.season.main, Hall(place.venue, match.home.club_id)
        day = season.rulebook.day_of(place.starts_at)
        own = days[report.arbiter_key, season.id, day]
        if visit := next((visit for visit in own if visit.hall.is_same(hall)), None):
            visit.reports.append(report)
        else:
            own.append(Visit(season, day, hall, [report]))
    return sorted((visit for own in days.values() for visit in own), key=lambda visit: visit.day)


def _reports_in(season: SeasonRow) -> list[Report]:
    own = MatchRow.season_id.in_([one.id for one in side_by_side(season)])
    return [*earlier_reports_where(own), *duties_where(own, DutyRow.reported_at.is_not(None))]


def visits_by_arbiter(season: SeasonRow) -> list[list[Visit]]:
    """In the order of the arbiters' names."""
    found = defaultdict(list)
    for visit in _visits(_reports_in(season)):
        found[visit.reports[0].label, visit.reports[0].arbiter_key].append(visit)
    return [found[key] for key in sorted(found)]


def visits_of(user_id: int) -> list[Visit]:
    reported = duties_where(DutyRow.user_id == user_id, DutyRow.reported_at.is_not(None))
    return _visits([*earlier_reports_where(EarlierReportRow.user_id == user_id), *reported])


def visit_of(duty: DutyRow) -> Visit:
    """The one that its report is a part of, or would be."""
    others = (one for one in _reports_in(duty.match.season) if one.arbiter_key == duty.arbiter_key and one is not duty)
    return next(visit for visit in _visits([*others, duty]) if duty in visit.reports)
