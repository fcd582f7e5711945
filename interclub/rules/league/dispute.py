"""Written reserves, complaints and appeals, and the time for each (art. 14, 15, 38.j and 38bis)."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import cache

from interclub.rules.common.cases import DECISIONS as DECISIONS
from interclub.rules.common.cases import DisputeOutcome as DisputeOutcome
from interclub.rules.common.deadline import Deadline
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook, RulebookError
from interclub.rules.league.ruling import SANCTIONS, RulingKind


class DisputeKind(StrEnum):
    RESERVE = "reserve"
    #: To the RTN, against an arbiter or whoever was in charge of the match.
    ARBITER = "arbiter-appeal"
    COMPLAINT = "complaint"
    #: Against a ruling, a fine that upheld itself, or the RTN's decision on one of the other kinds.
    COMMISSION = "commission-appeal"


class Deposit(StrEnum):
    DUE = "due"
    RECEIVED = "received"
    REFUNDED = "refunded"


ON_A_MATCH = (DisputeKind.RESERVE, DisputeKind.ARBITER)
#: A dismissal harms the opponent only, so only the opponent may appeal against it.
APPEALABLE = SANCTIONS | {RulingKind.DISMISS}


@dataclass(frozen=True, slots=True)
class Dispute:
    #: From 1 within the season.
    number: int
    kind: DisputeKind
    club_id: int
    #: When it was sent, which for a letter is before the RTN recorded it.
    at: datetime
    text: str
    #: The club's team that it concerns. With `round`, it names the match.
    team: TeamName | None = None
    round: int | None = None
    #: An appeal to the commission has the number of a ruling, that of a dispute, or else `code`.
    ruling: int | None = None
    against: int | None = None
    deposit: Deposit | None = None
    countersigned_at: datetime | None = None
    #: The opponent's account of the facts.
    version: str = ""
    outcome: DisputeOutcome | None = None
    ended_at: datetime | None = None
    reason: str = ""
    #: The numbers of the rulings that applied the outcome.
    applied: tuple[int, ...] = ()
    #: The end of the time to countersign, and of the time to appeal, once recorded as having run out.
    referred_at: datetime | None = None
    appeals_closed_at: datetime | None = None
    #: The team's finding that upheld itself, and is appealed against.
    code: str | None = None
    board: int | None = None


def reserve_deadline(rulebook: Rulebook, starts_at: datetime) -> Deadline:
    """Art. 38.j: the reserve, its countersignature and the opponent's version all have the same time."""
    after = _working_days_after if rulebook.disputes.reserve_in_working_days else _days_after
    return after(rulebook, rulebook.day_of(starts_at), rulebook.disputes.reserve_days)


def arbiter_deadline(rulebook: Rulebook, starts_at: datetime) -> Deadline:
    """Art. 38bis."""
    return _working_days_after(rulebook, rulebook.day_of(starts_at), rulebook.disputes.arbiter_appeal_working_days)


def _working_days_after(rulebook: Rulebook, day: date, left: int) -> Deadline:
    """Working days are Monday to Friday, without public holidays; `day` itself does not count."""
    country = rulebook.disputes.holidays
    while left:
        day += timedelta(days=1)
        left -= day.isoweekday() <= 5 and not (country and day in _holidays(country, day.year))
    return _days_after(rulebook, day, 0)


def complaint_deadline(rulebook: Rulebook, last_day: date) -> Deadline:
    """Art. 14. `last_day` is that of the competition, or of the facts."""
    return _days_after(rulebook, last_day, rulebook.disputes.complaint_days)


def commission_deadline(rulebook: Rulebook, notified_at: datetime) -> Deadline:
    """Art. 15. The day of the notification does not count."""
    return _days_after(rulebook, rulebook.day_of(notified_at), rulebook.disputes.commission_days)


def _days_after(rulebook: Rulebook, day: date, days: int) -> Deadline:
    return Deadline(rulebook.end_of(day, days), inclusive=False)


@cache
def _holidays(country: str, year: int) -> frozenset[date]:
    import holidays

    try:
        return frozenset(holidays.country_holidays(country, years=year))
    except NotImplementedError as error:
        raise RulebookError(f"The rulebook is invalid: disputes.holidays: {country} is no known country") from error
