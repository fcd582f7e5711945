"""A ladder's free evenings (art. 3.4), and how its coming rounds move around them."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, islice

from interclub.rules.events.event import Absence, Event, Pairing

WEEK = timedelta(weeks=1)
#: A longer gap between two rounds is no holiday but a mistyped year.
MAX_FREE_WEEKS = 52


def is_weekly(event: Event) -> bool:
    """Whether its rounds have evenings of their own."""
    return len(set(event.dates)) > 1


def _weekday(event: Event) -> int:
    return Counter(day.weekday() for day in event.dates).most_common(1)[0][0]


def _evenings_after(event: Event, day: date) -> Iterator[date]:
    """From the week after that day's, so that a round that was moved within its week leaves no evening free."""
    first = day + WEEK + timedelta(_weekday(event) - day.weekday())
    return (first + WEEK * step for step in count())


def free_evenings(event: Event) -> list[date]:
    """The club's usual evening, in each week between the first round and the last that has no round."""
    found = []
    for earlier, later in zip(event.dates, event.dates[1:], strict=False):
        monday = later - timedelta(later.weekday())
        found += [day for day in islice(_evenings_after(event, earlier), MAX_FREE_WEEKS) if day < monday]
    return found


def coming_evenings(event: Event) -> list[date]:
    """Those that can still be freed or played on: all after the last round that is paired."""
    evenings = sorted({*event.dates, *free_evenings(event)})
    return [day for day in evenings if not event.rounds or day > event.day(len(event.rounds))]


@dataclass(frozen=True, slots=True)
class LadderCalendar:
    """The ladder on its new dates."""

    event: Event
    #: By the old numbers of their rounds: what was on an evening that is no longer played.
    lost_absences: tuple[Absence, ...]
    lost_games: tuple[tuple[int, Pairing], ...]


def with_free_evenings(event: Event, free: Collection[date], *, keep_rounds: bool) -> LadderCalendar:
    """`free` are all the coming evenings without play. Either the season's end moves, or its number of rounds.

    Players report absences, arrange cup games, join and leave for a date, so those follow the date and not the round.
    """
    paired, coming = len(event.rounds), set(coming_evenings(event))
    old = [event.day(number) for number in range(1, max(paired, len(event.dates)) + 1)]
    rounds = max(event.preset.rounds or 0, len(old))
    further = (day for day in _evenings_after(event, old[-1]) if not event.preset.keizer.is_holiday(day))
    old += islice(further, rounds - len(old))
    new = sorted(day for day in (*old, *coming.difference(old)) if day not in coming or day not in free)
    if keep_rounds:
        new = [*new, *islice(further, max(rounds - len(new), 0))][:rounds]
    places = {place: number for number, place in enumerate(_places(new), 1)}
    moved = {number: places.get(place) for number, place in enumerate(_places(old), 1)}

    def from_round(number: int) -> int:
        """Who joins or leaves at the next round still does."""
        if number <= paired + 1:
            return number
        return 1 + sum(number > len(old) or day < old[number - 1] for day in new)

    entrants = tuple(
        replace(
            one,
            first_round=min(from_round(one.first_round), max(len(new), paired + 1)),
            withdrawn_from=one.withdrawn_from and from_round(one.withdrawn_from),
        )
        for one in event.entrants
    )
    return LadderCalendar(
        replace(
            event,
            preset=event.preset.model_copy(update={"rounds": len(new)}),
            dates=tuple(new),
            entrants=entrants,
            absences=tuple(replace(one, round=to) for one in event.absences if (to := moved.get(one.round))),
            arranged=tuple((to, game) for number, game in event.arranged if (to := moved.get(number))),
        ),
        tuple(one for one in event.absences if not moved.get(one.round)),
        tuple(one for one in event.arranged if not moved.get(one[0])),
    )


def _places(dates: list[date]) -> list[tuple[date, int]]:
    """An evening may hold two rounds."""
    return [(day, dates[:index].count(day)) for index, day in enumerate(dates)]
