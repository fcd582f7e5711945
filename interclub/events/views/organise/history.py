"""How an event's history reads. The log holds the ids of entrants; their names are looked up."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import g

from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.history import labelled, register
from interclub.events.forms import setting_text
from interclub.events.labels import absence_name, in_words
from interclub.events.models import CellPart, event_by_id, load_event
from interclub.events.operations.results import PLAYERS
from interclub.events.operations.rounds import BY_HAND
from interclub.events.queries.choices import ROUNDS, settings_of
from interclub.events.systems.base import system_of
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind, Event
from interclub.rules.events.preset import Preset
from interclub.rules.events.settings import SystemName

_TEXTS = labelled(
    name=lazy_gettext("Name"),
    place=lazy_gettext("Place"),
    reason=lazy_gettext("Reason"),
    rounds=lazy_gettext("Rounds"),
    federation=lazy_gettext("Federation"),
    arbiter=lazy_gettext("Chief arbiter"),
    time_control=lazy_gettext("Time control"),
)
register("event.created", lazy_gettext("Event created"), _TEXTS)
register("event.renamed", lazy_gettext("Details changed"), _TEXTS)
register("event.finished", lazy_gettext("Event finished"), _TEXTS)
register("event.reopened", lazy_gettext("Event reopened"), _TEXTS)
register("event.deleted", lazy_gettext("Event deleted"), _TEXTS)
TITLES = {
    "entered": lazy_gettext("Entered in the event"),
    "removed": lazy_gettext("Entry removed"),
    "withdrawn": lazy_gettext("Withdrawn from the event"),
    "returned": lazy_gettext("Returned to the event"),
    "backdated": lazy_gettext("Late entry counted from round 1"),
    "player-edited": lazy_gettext("Player's details changed"),
    "team-renamed": lazy_gettext("Team renamed"),
    "school": lazy_gettext("Certificate or linked school changed"),
    "reordered": lazy_gettext("Board order changed"),
    "duos-drawn": lazy_gettext("Duos drawn by lot"),
    "duo-dissolved": lazy_gettext("Duo dissolved"),
    "substituted": lazy_gettext("Player replaced by a reserve"),
    "reserve-confirmed": lazy_gettext("Reserve confirmed"),
}
_labelled = labelled(
    name=lazy_gettext("Name"),
    players=lazy_gettext("Players"),
    team=lazy_gettext("Team"),
    order=lazy_gettext("Board order"),
    from_round=lazy_gettext("From round"),
    last_name=lazy_gettext("Last name"),
    first_name=lazy_gettext("First name"),
    club=lazy_gettext("Club or school"),
    national_rating=lazy_gettext("National rating"),
    fide_rating=lazy_gettext("FIDE rating"),
    certified=lazy_gettext("The head teacher's certificate was shown"),
    linked_school=lazy_gettext("Linked school"),
    fide_id=lazy_gettext("FIDE id"),
    sex=lazy_gettext("Sex"),
    nationality=lazy_gettext("Nationality"),
    birth_year=lazy_gettext("Year of birth"),
    category=lazy_gettext("Category"),
    eligible=lazy_gettext("May win a title"),
)
Values = Mapping[str, Any]


def _settings(values: Mapping[str, Any]) -> dict[str, str]:
    preset = Preset.model_construct(system=SystemName(values["system"]))
    return {
        _(setting.label): setting_text(system_of(preset), setting, values[setting.key])
        for setting in (ROUNDS, *settings_of(preset, None))
        if setting.key in values
    }


def _dates(values: Mapping[str, Any]) -> dict[str, str]:
    return {_("Round %(number)s", number=key): figures.day(date.fromisoformat(day)) for key, day in values.items()}


register("event.settings", lazy_gettext("Settings changed"), _settings)
register("event.dates", lazy_gettext("Dates changed"), _dates)


def _entry(values: Mapping[str, Any]) -> Mapping[str, str]:
    words = {True: _("Yes"), False: _("No"), None: _("By nationality")}
    return _labelled({key: words[value] if key == "eligible" else value for key, value in values.items()})


def _absence(values: Mapping[str, Any]) -> Mapping[str, str]:
    rounds = {
        _("Round %(number)s", number=number): absence_name(AbsenceKind(kind)) if kind else _("Present")
        for number, kind in values.get("rounds", {}).items()
    }
    return {_("Name"): values.get("name", ""), **rounds}


for action, title in TITLES.items():
    register(f"event.{action}", title, _entry)
register("event.absence", lazy_gettext("Absence changed"), _absence)


def _event(values: Values) -> Event:
    loaded: dict[int, Event] = g.setdefault("events_in_history", {})
    if values["event"] not in loaded:
        loaded[values["event"]] = load_event(event_by_id(values["event"]))
    return loaded[values["event"]]


def _names(values: Values, entrants: list[int]) -> list[str]:
    known = _event(values).by_id
    return [known[one].name if one in known else "?" for one in entrants]


def _round(values: Values) -> str:
    return _("Round %(number)s", number=values["round"])


def _state(values: Values) -> dict[str, str]:
    if way := values.get("way"):
        return {_round(values): _("draft, by hand") if way == BY_HAND else _("draft, by a fallback")}
    return {_round(values): _("draft") if values["state"] == "draft" else _("published")}


def pairings_in_words(values: Values) -> dict[str, str]:
    def text(pairing: Values) -> str:
        names = _names(values, pairing["entrants"])
        if pairing["outsider"]:
            names.insert(Side(pairing["outsider"][1]), _("Outside opponent"))
        return " – ".join(names) if len(names) > 1 else _("%(name)s (bye)", name=names[0])

    return {_round(values): "; ".join(map(text, values["pairings"]))}


def _entrants(values: Values) -> dict[str, str]:
    return {_round(values): ", ".join(_names(values, values["entrants"]))}


def _cells(values: Values) -> dict[str, str]:
    event, texts = _event(values), {}
    for word, entrants, board, value in values["cells"]:
        part, names = CellPart(word), _names(values, entrants)
        who = " – ".join(names) if part is CellPart.RESULT else names[PLAYERS.index(part)]
        if event.preset.boards > 1:
            label = _("Round %(number)s, %(names)s, board %(board)s", number=values["round"], names=who, board=board)
        else:
            label = _("Round %(number)s, %(names)s", number=values["round"], names=who)
        texts[label] = value and in_words(event, part, value)
    return texts


register("event.round-paired", lazy_gettext("Round paired"), _state)
register("event.round-published", lazy_gettext("Round published"), _state)
register("event.round-undone", lazy_gettext("Round undone"), pairings_in_words)
register("event.round-adjusted", lazy_gettext("Pairings changed by hand"), pairings_in_words)
register("event.no-show", lazy_gettext("Did not come"), _entrants)
register("event.came-after-all", lazy_gettext("Came after all"), _entrants)
register("event.results-entered", lazy_gettext("Results or players entered"), _cells)
register("event.results-corrected", lazy_gettext("Results corrected"), _cells)
