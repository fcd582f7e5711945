"""An event's notice and championship in words."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from interclub.core.language import _, figures, lazy_gettext, ngettext
from interclub.events.systems.base import system_of
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.event import Event
from interclub.rules.events.keizer.holidays import free_evenings
from interclub.rules.events.play import PlayRules
from interclub.rules.events.settings import Pace

CHAMPIONSHIPS = {
    Championship.OPEN: lazy_gettext("National championship: open"),
    Championship.EXPERTS: lazy_gettext("National championship: experts"),
    Championship.WOMEN: lazy_gettext("National championship: women"),
    Championship.JUNIOR: lazy_gettext("National junior championship"),
    Championship.YOUTH: lazy_gettext("National youth championship"),
    Championship.BLITZ: lazy_gettext("National blitz championship"),
    Championship.RAPID: lazy_gettext("National rapid championship"),
    Championship.YOUTH_RAPID: lazy_gettext("National youth rapid championship"),
    Championship.YOUTH_BLITZ: lazy_gettext("National youth blitz championship"),
    Championship.YOUTH_TEAMS: lazy_gettext("National youth team championship"),
    Championship.SCHOOLS_QUALIFIER: lazy_gettext("Regional qualifier for schools"),
    Championship.SCHOOLS_FINAL: lazy_gettext("National final for schools"),
}
LEVELS = {
    EventLevel.LOCAL: lazy_gettext("Local or regional"),
    EventLevel.NATIONAL: lazy_gettext("National"),
    EventLevel.INTERNATIONAL: lazy_gettext("International"),
}


def championship_name(event: Event) -> str:
    name = str(CHAMPIONSHIPS[event.championship]) if event.championship else _("None")
    return f"{name} ({event.region})" if event.region else name


def notice_facts(event: Event) -> list[tuple[str, list[str]]]:
    """Each label with its sentences. What the organiser has not set is left out."""
    preset, system = event.preset, system_of(event.preset)
    tie_breaks = {column.key: _(column.name) for column in system.tie_breaks}
    facts = [
        (_("Championship"), [championship_name(event) if event.championship else ""]),
        (_("Place"), [event.place]),
        (_("Start"), list(_start(event))),
        (_("Time control"), list(_clocks(preset.play))),
        (_("Being late"), list(_lateness(event))),
        (_("Draw offers"), list(_draws(preset.play))),
        (_("Tie-breaks, in order"), [tie_breaks.get(key, key).partition(":")[0] for key in preset.tie_breaks]),
        (_("Chief arbiter"), [event.arbiter]),
        (_("Other arbiters") if event.arbiter else _("Arbiters"), list(event.deputies)),
    ]
    return [(label, texts) for label, texts in facts if any(texts)]


def _start(event: Event) -> Iterator[str]:
    play = event.preset.play
    if play.start is not None:
        yield _("Play starts at %(time)s.", time=play.start.strftime("%H:%M"))
    if play.last_day_start is not None and event.dates[0] < event.dates[-1]:
        yield _("On the last day it starts at %(time)s.", time=play.last_day_start.strftime("%H:%M"))
    if play.end is not None:
        yield _("It ends at about %(time)s.", time=play.end.strftime("%H:%M"))


def _clocks(play: PlayRules) -> Iterator[str]:
    if play.time_control:
        yield _("Each player has %(time)s.", time=figures.time_control(play.time_control))
    if play.young_time_control:
        yield _(
            "A player under %(age)d may choose %(time)s, and tells the opponent beforehand.",
            age=play.young_under,
            time=figures.time_control(play.young_time_control),
        )
    if play.minutes_without_notation:
        yield ngettext(
            "A player who cannot keep score gets %(num)d minute less.",
            "A player who cannot keep score gets %(num)d minutes less.",
            play.minutes_without_notation,
        )


def _lateness(event: Event) -> Iterator[str]:
    minutes, ladder = event.preset.play.default_minutes, event.preset.keizer
    if system_of(event.preset).has_ladder:
        yield _("Report an absence before %(time)s on the day.", time=ladder.report_until.strftime("%H:%M"))
        yield _("Who is not there at %(time)s loses the pairing.", time=ladder.game_lost_at.strftime("%H:%M"))
        yield _("Who is not there at %(time)s is absent without notice.", time=ladder.forfeit_at.strftime("%H:%M"))
    elif minutes == 0:
        yield _("Who is not at the board at the start loses the game.")
    elif minutes:
        yield ngettext(
            "Who is more than %(num)d minute late loses the game.",
            "Who is more than %(num)d minutes late loses the game.",
            minutes,
        )


def _draws(play: PlayRules) -> Iterator[str]:
    if play.no_draw_offers:
        yield _("No draw may be offered.")
    if play.draw_moves and not play.no_draw_offers:
        yield ngettext(
            "No draw may be offered before each player has made %(num)d move.",
            "No draw may be offered before each player has made %(num)d moves.",
            play.draw_moves,
        )
    if play.draw_minutes and not play.no_draw_offers:
        yield ngettext(
            "No draw may be offered in the first %(num)d minute of play.",
            "No draw may be offered in the first %(num)d minutes of play.",
            play.draw_minutes,
        )
    if play.draw_by_arbiter and (play.no_draw_offers or play.draw_moves or play.draw_minutes):
        yield _("The arbiter may allow an offer all the same.")


def playing_days(event: Event) -> list[tuple[date, str]]:
    """Each with its rounds. A ladder's free evenings stand among them."""
    system = system_of(event.preset)
    count = event.preset.rounds or (system.round_count(event) if event.rounds else len(event.dates))
    days = [(day, _("No play")) for day in free_evenings(event)] if system.has_ladder else []
    for day, rounds in groupby(range(1, count + 1), event.day):
        first, *later = rounds
        if later:
            days.append((day, _("Rounds %(first)d to %(last)d", first=first, last=later[-1])))
        else:
            days.append((day, _("Round %(number)s", number=first)))
    return sorted(days)


#: FIDE's Laws, appendices A and B: the most minutes for 60 moves of a blitz game, and the fewest of a standard one.
BLITZ_MINUTES, STANDARD_MINUTES = 10, 60


def notice_doubts(event: Event) -> Iterator[str]:
    """Where the notice and the other settings do not agree."""
    preset, system, play = event.preset, system_of(event.preset), event.preset.play
    if play.time_control and system.is_ratable:
        minutes = play.time_control.minutes_for()
        pace = Pace.BLITZ if minutes <= BLITZ_MINUTES else Pace.RAPID if minutes < STANDARD_MINUTES else Pace.STANDARD
        if pace is not preset.pace:
            yield _("The time control does not fit the pace that the settings give. Change one of them.")
    ladder = preset.keizer
    if system.has_ladder and play.start is not None and not ladder.report_until <= play.start <= ladder.game_lost_at:
        yield _("The start does not fit the settings' times for reporting an absence and for being late.")
