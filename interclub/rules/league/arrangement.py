"""What is arranged around a match: another time or place (art. 29), its arbiter (38bis) and its games (38.g)."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from interclub.rules.common.deadline import UNDATED, Deadline
from interclub.rules.common.results import Side
from interclub.rules.league.hall import Presence
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.rulebook import Division, Rulebook
from interclub.rules.league.rulebook_sections import Moving

#: There and back; more is taken for a slip of the finger.
MAX_KILOMETRES = 2000


class ChangeKind(StrEnum):
    #: Art. 29.d.
    AGREEMENT = "agreement"
    #: Art. 29.e.
    POSTPONEMENT = "postponement"
    #: Art. 29.g.
    CENTRAL = "central"


class ChangeState(StrEnum):
    ASKED = "asked"
    ACCEPTED = "accepted"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    #: Accepted by the other club, and then undone by the RTN.
    OBJECTED = "objected"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True)
class MatchChange:
    kind: ChangeKind
    state: ChangeState
    #: Who asked; None for the RTN.
    side: Side | None
    at: datetime
    old_start: datetime
    old_venue: str = ""
    #: None for a postponement that has no date yet.
    new_start: datetime | None = None
    new_venue: str = ""
    note: str = ""
    #: Those on national duty, and the day on which they were entered for it.
    players: tuple[PlayerId, ...] = ()
    entered_on: date | None = None
    answered_at: datetime | None = None
    objected_at: datetime | None = None
    #: The RTN's, for a refusal or an objection.
    reason: str = ""


@dataclass(frozen=True, slots=True)
class ArbiterDuty:
    #: Empty if the arbiter's account has no name.
    arbiter: str
    reported_at: datetime | None = None
    report: str = ""
    kilometres: int = 0


@dataclass(frozen=True, slots=True)
class EarlierReport:
    """An arbiter's report on a match that has since been given a new time, with its time and place as they were."""

    arbiter: str
    starts_at: datetime
    venue: str
    reported_at: datetime
    report: str = ""
    kilometres: int = 0


@dataclass(frozen=True, slots=True)
class Arrangement:
    round: int
    home_team: TeamName
    #: Oldest first.
    changes: tuple[MatchChange, ...] = ()
    duty: ArbiterDuty | None = None
    #: Each as PGN.
    games: tuple[str, ...] = ()
    presence: Presence | None = None
    earlier_reports: tuple[EarlierReport, ...] = ()


def notice_days(rulebook: Rulebook, moving: Moving) -> int:
    return max(moving.notice_days, rulebook.preparation.calendar_notice_days)


def notice_deadline(rulebook: Rulebook, moving: Moving, old_start: datetime, new_start: datetime) -> Deadline:
    """Art. 29.d. Where a match may be put off, it is counted from the earlier of the two dates."""
    start = new_start if moving.direction == "earlier" else min(old_start, new_start)
    days = notice_days(rulebook, moving)
    return _end_of(rulebook, rulebook.day_of(start), -days) if days else Deadline(new_start, inclusive=False)


def may_be_caught_up(rulebook: Rulebook, division: Division) -> bool:
    """Whether clubs may still agree a date after a match's start: if no notice or deadline is evaded by it."""
    is_timed = division.results.boards or division.team_score or notice_days(rulebook, division.moving)
    return division.moving.direction == "either" and not is_timed


def day_in_season(month_day: str, first_day: date) -> date:
    """The first such day from the start of the season."""
    days = (date.fromisoformat(f"{year}-{month_day}") for year in (first_day.year, first_day.year + 1))
    return next(day for day in days if day >= first_day)


def objection_deadline(rulebook: Rulebook, new_start: datetime) -> Deadline:
    """Art. 29.d."""
    return _end_of(rulebook, rulebook.day_of(new_start), -rulebook.preparation.objection_days)


def request_deadline(rulebook: Rulebook, entered_on: date) -> Deadline:
    """Art. 29.e."""
    return _end_of(rulebook, entered_on, rulebook.preparation.duty_request_days)


def _end_of(rulebook: Rulebook, day: date, days_later: int) -> Deadline:
    return Deadline(rulebook.end_of(day, days_later), inclusive=False)


def latest_agreed_start(moving: Moving, original_start: datetime, starts_at: datetime) -> datetime:
    """Art. 29.d lets clubs bring a match forward only; one that they brought forward may return to its own date."""
    return max(starts_at, original_start) if moving.direction == "earlier" else UNDATED


def reserve_dates_left(reserve_dates: Iterable[date], match_day: date, today: date) -> list[date]:
    """Art. 29.e."""
    return sorted(day for day in reserve_dates if day > max(match_day, today))


def overlap(rulebook: Rulebook, one: datetime, other: datetime) -> bool:
    """Whether two matches with these starts are played at one time."""
    return abs(one - other) < timedelta(hours=rulebook.arbiters.match_hours)


def allowance(rulebook: Rulebook, kilometres: int) -> int:
    """Art. 38bis.b, in cents: for one day in one hall, however many matches are played there."""
    rates = rulebook.arbiters
    return (rates.day_allowance or 0) + kilometres * (rates.kilometre_allowance or 0)
