"""What a change of a ladder's free evenings does."""

from dataclasses import dataclass
from datetime import date

from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.keizer.holidays import LadderCalendar


@dataclass(frozen=True, slots=True)
class LadderCalendarFacts:
    freed: tuple[date, ...]
    added: tuple[date, ...]
    rounds: int
    last_day: date
    #: Those on an evening that is no longer played.
    lost_absences: tuple[tuple[EntrantId, date], ...]


def calendar_facts(old: Event, calendar: LadderCalendar) -> LadderCalendarFacts:
    was, dates = set(old.dates), calendar.event.dates
    return LadderCalendarFacts(
        tuple(sorted(was.difference(dates))),
        tuple(sorted(set(dates) - was)),
        len(dates),
        dates[-1],
        tuple((one.entrant, old.day(one.round)) for one in calendar.lost_absences),
    )
