"""An iCalendar feed (RFC 5545). Times are in UTC, so no reader needs the league's time zone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from icalendar import Event

REFRESH_HOURS = 6
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
#: The format has no way to write these.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


@dataclass(frozen=True, slots=True)
class CalendarEntry:
    uid: str
    #: Must rise with each change, or a calendar may keep what it has.
    sequence: int
    changed_at: datetime
    starts_at: datetime
    lasts: timedelta
    summary: str
    location: str
    description: str
    url: str
    cancelled: bool = False


def write_calendar(name: str, appointments: Iterable[CalendarEntry]) -> bytes:
    from icalendar import Calendar, vDuration, vText

    calendar, title = Calendar(), vText(" ".join(_text(name).split()))
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Interclub//Fixtures//EN")
    calendar.add("name", title)
    calendar.add("refresh-interval", vDuration(timedelta(hours=REFRESH_HOURS)), parameters={"VALUE": "DURATION"})
    # The same two under the older names that Apple, Google and Outlook read.
    calendar.add("x-wr-calname", title)
    calendar.add("x-published-ttl", f"PT{REFRESH_HOURS}H")
    for appointment in appointments:
        calendar.add_component(_event(appointment))
    return bytes(calendar.to_ical())


def _event(one: CalendarEntry) -> "Event":
    from icalendar import Event

    event, start = Event(), one.starts_at.astimezone(UTC)
    event.add("uid", one.uid)
    event.add("sequence", one.sequence)
    event.add("dtstamp", one.changed_at)
    event.add("last-modified", one.changed_at)
    event.add("dtstart", start)
    event.add("dtend", start + one.lasts)
    event.add("status", "CANCELLED" if one.cancelled else "CONFIRMED")
    event.add("url", one.url)
    for name, text in (("summary", one.summary), ("location", one.location), ("description", one.description)):
        if text:
            event.add(name, _text(text))
    return event


def _text(text: str) -> str:
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", text))
