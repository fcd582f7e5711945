"""What all complaints and appeals share: how they end, the procedure that they follow, and a panel's vote."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, model_validator

from interclub.rules.common.deadline import Deadline

CaseDays = Annotated[int, Field(ge=1, le=999)]
DayName = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class DisputeOutcome(StrEnum):
    ALLOWED = "allowed"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


DECISIONS = (DisputeOutcome.ALLOWED, DisputeOutcome.REJECTED)


class CaseKind(StrEnum):
    COMPLAINT = "complaint"
    #: Against a decision of an arbiter, or of whoever ran the round.
    APPEAL = "appeal"
    OBJECTION = "objection"
    #: The director opens it, and its party is the one who would be sanctioned.
    SANCTION = "sanction"
    #: Against the director's decision in another case (art. 15).
    COMMISSION = "commission"


class Decider(StrEnum):
    DIRECTOR = "director"
    ORGANISER = "organiser"
    COMMITTEE = "committee"
    BOARD = "board"
    PANEL = "panel"
    RATINGS = "ratings"
    COMMISSION = "commission"


class SanctionKind(StrEnum):
    """Art. 14."""

    WARNING = "warning"
    REPRIMAND = "reprimand"
    RESULT = "result"
    FINE = "fine"
    PRIZES = "prizes"
    EXCLUSION = "exclusion"


class PanelVote(StrEnum):
    ALLOW = "allow"
    REJECT = "reject"
    #: Absent, or abstaining.
    NONE = "none"


class PanelSeat(NamedTuple):
    role: Literal["chair", "delegate", "player"]
    region: str = ""


class Procedure(BaseModel):
    """Who decides a kind of case, and the time for each step. A case keeps a copy."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    decided_by: Decider
    #: The time to file: so many days or minutes, or up to the next such day. With none of them there is no limit.
    days: CaseDays | None = None
    minutes: Annotated[int, Field(ge=1, le=9999)] | None = None
    weekday: DayName | None = None
    decide_days: CaseDays | None = None
    #: To take the decision to the disputes commission. Without it, the decision is final.
    commission_days: CaseDays | None = None
    #: Each has a delegate and a player on the panel, beside the chair (art. 57).
    regions: Annotated[tuple[str, ...], Field(max_length=12)] = ()

    @model_validator(mode="after")
    def _one_limit(self) -> Self:
        if sum(limit is not None for limit in (self.days, self.minutes, self.weekday)) > 1:
            raise ValueError("give only one of days, minutes and weekday")
        return self

    @property
    def seats(self) -> tuple[PanelSeat, ...]:
        if self.decided_by is not Decider.PANEL:
            return ()
        pairs = ((PanelSeat("delegate", region), PanelSeat("player", region)) for region in self.regions)
        return PanelSeat("chair"), *(seat for pair in pairs for seat in pair)

    def deadline(self, since: datetime, zone: ZoneInfo) -> Deadline | None:
        """To file. The Friday that follows a Friday is a week later."""
        if self.minutes:
            return Deadline(since.astimezone(UTC) + timedelta(minutes=self.minutes), inclusive=True)
        if self.weekday:
            ahead = get_args(DayName).index(self.weekday) - since.astimezone(zone).weekday()
            return days_later(since, ahead % 7 or 7, zone)
        return days_later(since, self.days, zone) if self.days else None


def days_later(since: datetime, days: int, zone: ZoneInfo) -> Deadline:
    """The day of `since` does not count, and the last day counts in full."""
    day = since.astimezone(zone).date() + timedelta(days + 1)
    return Deadline(datetime.combine(day, time.min, zone).astimezone(UTC), inclusive=False)


def panel_outcome(votes: Iterable[PanelVote]) -> DisputeOutcome:
    """Art. 57: a simple majority decides, and a tie upholds the arbiter. The chair has no casting vote."""
    cast = list(votes)
    return (
        DisputeOutcome.ALLOWED
        if cast.count(PanelVote.ALLOW) > cast.count(PanelVote.REJECT)
        else DisputeOutcome.REJECTED
    )


class SanctionRules(BaseModel):
    """Art. 14."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    #: After the end.
    days: CaseDays = 45
    #: For the party to give its view.
    answer_days: CaseDays = 8
    #: In whole units of the currency.
    most_fine: Annotated[int, Field(ge=0, le=1_000_000)] = 200
    #: To pay a fine.
    pay_days: CaseDays = 30

    def answer_deadline(self, proposed_at: datetime, limit: Deadline, zone: ZoneInfo) -> Deadline:
        """It is cut short to leave the director the last day, but never ends on the day of the proposal."""
        left = (limit.at.astimezone(zone).date() - proposed_at.astimezone(zone).date()).days - 2
        return days_later(proposed_at, max(1, min(self.answer_days, left)), zone)
