"""Changing an event's name, dates and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.text import line
from interclub.errors import UserError
from interclub.events.operations.access import EventWrite, changing
from interclub.events.operations.creating import checked_name
from interclub.events.operations.seeding import reseeding
from interclub.events.queries.choices import settings_of, value_of
from interclub.events.queries.dates import checked_dates
from interclub.events.queries.presets import PresetError, changed, load_preset
from interclub.events.registration.operations.terms import follow_dates
from interclub.events.systems.base import system_of
from interclub.rules.events.event import Event
from interclub.rules.events.preset import Preset

ROUND_ROBIN_PRESET = "round-robin"


def configure(
    actor: Actor, event_id: int, *, name: str, place: str, dates: Sequence[date], settings: Mapping[str, Any]
) -> None:
    """`settings` go by the keys of `settings_of`."""
    with changing(actor, event_id) as change:
        _rename(change, checked_name(name), line(place))
        preset = _set(change, settings)
        _move(change, checked_dates(dates, preset.rounds))


def _rename(change: EventWrite, name: str, place: str) -> None:
    row = change.row
    before, after = {"name": row.name, "place": row.place}, {"name": name, "place": place}
    if before != after:
        row.name, row.place = name, place
        change.audit("renamed", before, after, personal=True)


def _set(change: EventWrite, values: Mapping[str, Any]) -> Preset:
    event = change.event
    offered = {setting.key: setting for setting in settings_of(event.preset, change.row.club_id)}
    if strange := [key for key in values if key not in offered]:
        raise PresetError([(key, _("is not a setting")) for key in strange])
    preset = changed(event.preset, values)
    keys = [key for key in values if value_of(preset, key) != value_of(event.preset, key)]
    if locked := [key for key in keys if offered[key].locks and event.rounds]:
        raise PresetError([(key, _("cannot change once a round is paired")) for key in locked])
    if "rounds" in keys and (preset.rounds or 0) < (least := _rounds_in_use(event)):
        raise PresetError([("rounds", _("must be %(least)s or more", least=least))])
    if keys:
        change.row.preset = preset
        before, after = ({key: value_of(one, key) for key in keys} for one in (event.preset, preset))
        about = {"system": preset.system.value}
        change.audit("settings", about | before, about | after)
    return preset


def _rounds_in_use(event: Event) -> int:
    return max(1, len(event.rounds), *(number for number, _pairing in event.arranged))


def _move(change: EventWrite, dates: tuple[date, ...]) -> None:
    old, new = change.event, replace(change.event, dates=dates)
    # A round that never got a date of its own can still be given one.
    for one in old.rounds[: len(old.dates)]:
        if one.has_results and old.day(one.number) != new.day(one.number):
            raise UserError(_("Round %(number)d has results, so its date cannot change.", number=one.number))
    if dates != old.dates:
        with reseeding():
            change.row.dates, change.row.first_day = dates, dates[0]
        days = ({str(number): day.isoformat() for number, day in enumerate(one.dates, 1)} for one in (old, new))
        change.audit("dates", *days)
        follow_dates(change.write, change.row, old.dates[0])


def play_as_round_robin(actor: Actor, event_id: int) -> None:
    """Turn a small Swiss into a round robin, with that preset's rounds and tie-breaks. The rest is kept."""
    with changing(actor, event_id) as change:
        event, round_robin = change.event, load_preset(ROUND_ROBIN_PRESET)
        system = system_of(event.preset)
        if system is system_of(round_robin):
            return
        if event.rounds or not system.fits_round_robin(event):
            raise UserError(_("Only a Swiss that has not begun, with rounds enough for all to meet, can be changed."))
        if event.absences:
            raise UserError(_("Nobody sits a round out in a round robin. Clear the absences first."))
        taken = round_robin.model_dump(mode="json", include={"system", "rounds", "tie_breaks"})
        change.row.preset, change.row.preset_name = changed(event.preset, taken), ROUND_ROBIN_PRESET
        change.audit("made-round-robin")
