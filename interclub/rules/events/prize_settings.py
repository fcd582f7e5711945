"""What a preset asks of an event's prizes, and of the organiser's report."""

from typing import Annotated, Literal

from pydantic import Field

from interclub.rules.events.settings import PresetSection

Days = Annotated[int, Field(ge=0, le=365)]


class PrizeRules(PresetSection):
    #: The share of the entry fees that goes to prizes (art. 23, 28, 28bis, 53, 78); 0 for no rule.
    least_percent: Annotated[int, Field(ge=0, le=100)] = 80
    #: The prizes that count towards it.
    paid_in: Literal["cash", "goods", "either"] = "either"


class EventReportRules(PresetSection):
    #: After the last day of a championship or of the federation's own event (art. 14); 0 asks for no report.
    days: Days = 15
    #: Before it is due.
    reminder_days: Days = 5
