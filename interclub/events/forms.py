"""The organiser's forms."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from flask_wtf.file import FileField, FileRequired
from wtforms import BooleanField, Field, SelectChoice, SelectField, StringField
from wtforms.validators import DataRequired, InputRequired

from interclub.core.files import cells, countries
from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import Parsed, day_field
from interclub.core.web.forms import Form
from interclub.errors import UserError
from interclub.events.formats import entry_list
from interclub.events.models import EventRow
from interclub.events.queries.choices import TIE_BREAKS, settings_of, value_of
from interclub.events.queries.presets import PresetError
from interclub.events.systems.base import EventSetting, System, system_of
from interclub.rules.events.event import Event
from interclub.rules.events.settings import MAX_ROUNDS

ELIGIBLE = {"": None, "yes": True, "no": False}
#: Empty fields, for adding a tie-break or a date.
SPARE = 2


def _number(label: str, read: Callable[[str], Any], problem: str) -> Parsed:
    return Parsed(label, read, problem, render_kw={"inputmode": "numeric", "autocomplete": "off"})


def _rating(label: str) -> Parsed:
    return _number(label, entry_list.rating, lazy_gettext("Give a rating in plain digits, or leave it empty."))


class RatingsForm(Form):
    national_rating = _rating(lazy_gettext("National rating"))
    fide_rating = _rating(lazy_gettext("FIDE rating"))

    def values(self) -> dict[str, Any]:
        """As fields of `Player`."""
        return {"national_rating": self.national_rating.value, "fide_rating": self.fide_rating.value}


class GuestForm(RatingsForm):
    last_name = StringField(lazy_gettext("Last name"), [InputRequired()])
    first_name = StringField(lazy_gettext("First name"))
    club = StringField(lazy_gettext("Club or school"))
    birth_year = _number(
        lazy_gettext("Year of birth"), cells.whole(cells.YEARS[0], 2100), lazy_gettext("Give a year of four digits.")
    )
    sex = SelectField(
        lazy_gettext("Sex"),
        choices=[
            SelectChoice("", "–"),
            SelectChoice("F", lazy_gettext("Female")),
            SelectChoice("M", lazy_gettext("Male")),
        ],
        default="",
    )
    nationality = Parsed(
        lazy_gettext("Nationality"),
        countries.nationality,
        lazy_gettext("Give the country's code of three letters, such as {country}."),
    )
    fide_id = _number(lazy_gettext("FIDE id"), cells.whole(1), lazy_gettext("Give a number in plain digits."))

    def values(self) -> dict[str, Any]:
        return (
            super().values()
            | self.texts("last_name", "first_name", "club", "sex")
            | {"birth_year": self.birth_year.value, "fide_id": self.fide_id.value}
            | {"nationality": self.nationality.value or ""}
        )


class EditMemberForm(RatingsForm):
    category = SelectField(lazy_gettext("Category"), default="")
    eligible = SelectField(
        lazy_gettext("May win a title"),
        choices=[
            SelectChoice("", lazy_gettext("By nationality")),
            SelectChoice("yes", lazy_gettext("Yes")),
            SelectChoice("no", lazy_gettext("No")),
        ],
        default="",
    )

    def values(self) -> dict[str, Any]:
        return super().values() | {"eligible": ELIGIBLE[self.eligible.data]}


class EditGuestForm(EditMemberForm, GuestForm):
    """A guest's own details can be changed too."""


class EventTeamForm(Form):
    name = StringField(lazy_gettext("Name of the team"), [InputRequired()])


class EntryFileForm(Form):
    file = FileField(lazy_gettext("File"), [FileRequired()])


class SettingsSheet:
    def __init__(self, row: EventRow, event: Event) -> None:
        self._event, self._system = event, system_of(event.preset)
        self._all = settings_of(event.preset, row.club_id)
        self._open = [one for one in self._all if not (row.finished_at or (one.locks and event.rounds))]
        #: What is fixed, as labels and texts.
        self.fixed = [
            (_(one.label), setting_text(self._system, one, self._value(one)))
            for one in self._all
            if one not in self._open
        ]
        #: The rounds whose dates are fixed. One that never got a date of its own can still be given one.
        self.played = [one.number for one in event.rounds[: len(event.dates)] if one.has_results]
        #: Tells whether a form that is sent had the same fields.
        self.locks = f"{bool(event.rounds)}:{len(self.played)}"
        fields = {"name": StringField(_("Name"), [DataRequired()]), "place": StringField(_("Place"))}
        fields |= self._date_fields()
        for setting in self._open:
            fields |= self._tie_break_fields() if setting is TIE_BREAKS else {_name(setting): self._field(setting)}
        days = {f"day-{number}": day.isoformat() for number, day in enumerate(event.dates, 1)}
        self.form: Form = type("SettingsForm", (Form,), fields)(data={"name": row.name, "place": row.place, **days})

    def fields(self, kind: str) -> list[Field]:
        """Of the kind "set", "tie" or "day"."""
        return [field for field in self.form if field.name.startswith(f"{kind}-")]

    def values(self) -> dict[str, Any]:
        return {setting.key: self._typed(setting) for setting in self._open}

    def dates(self) -> list[date]:
        """A round that is left empty is on the day of the one before it."""
        given = {int(field.name[4:]): field.value for field in self.fields("day") if field.value}  # type: ignore[attr-defined]
        given |= {number: self._event.day(number) for number in self.played}
        if 1 not in given:
            return []
        dates = [given[1]]
        for number in range(2, max(given) + 1):
            dates.append(given.get(number, dates[-1]))
        return dates

    def explained(self, error: PresetError) -> UserError:
        """With the labels of the page in place of the keys."""
        labels = {setting.key: _(setting.label) for setting in self._all}
        causes = (f"{labels.get(key.partition('[')[0], key)}: {cause}." for key, cause in error.problems)
        return UserError(" ".join(dict.fromkeys(causes)))

    def _value(self, setting: EventSetting) -> Any:
        return value_of(self._event.preset, setting.key)

    def _field(self, setting: EventSetting) -> Any:
        value, label = self._value(setting), _(setting.label)
        about = _(setting.explanation) if setting.explanation else ""
        if setting.choices:
            choices = [SelectChoice(str(key), _(text)) for key, text in setting.choices.items()]
            return SelectField(label, description=about, choices=choices, default=_text(value))
        if isinstance(value, bool):
            return BooleanField(label, description=about, default=value)
        hints = {"inputmode": "numeric"} if isinstance(value, int) else {}
        return StringField(label, description=about, default=_text(value), render_kw=hints)

    def _typed(self, setting: EventSetting) -> Any:
        if setting is TIE_BREAKS:
            return [field.data for field in self.fields("tie") if field.data]
        typed, value = self.form[_name(setting)].data, self._value(setting)
        if isinstance(typed, bool):
            return typed
        if typed == _text(value):
            return value
        if setting.choices:
            chosen = next(key for key in setting.choices if str(key) == typed)
            return None if chosen == "" and not isinstance(value, str) else chosen
        typed = (typed or "").strip()
        if isinstance(value, list):
            return [word for word in re.split(r"[\s,;]+", typed) if word]
        return typed or ("" if isinstance(value, str) else None)

    def _tie_break_fields(self) -> dict[str, Any]:
        known, chosen = self._system.tie_breaks, [*self._event.preset.tie_breaks, *[""] * SPARE]
        choices = [SelectChoice("", "\N{EN DASH}"), *(SelectChoice(one.key, _(one.name)) for one in known)]
        return {
            f"tie-{place}": SelectField(_("Tie-break %(number)d", number=place), choices=choices, default=key)
            for place, key in enumerate(chosen[: len(known)], 1)
        }

    def _date_fields(self) -> dict[str, Any]:
        event, count = self._event, self._system.round_count(self._event)
        if event.preset.rounds is None:
            count = min(max(len(event.dates) + SPARE, count if count < MAX_ROUNDS else 0), MAX_ROUNDS)
        numbers = (number for number in range(1, count + 1) if number not in self.played)
        return {f"day-{number}": day_field(_("Round %(number)s", number=number)) for number in numbers}


def _name(setting: EventSetting) -> str:
    return f"set-{setting.key}"


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def setting_text(system: System, setting: EventSetting, value: Any) -> str:
    if setting.key == TIE_BREAKS.key:
        names = {column.key: _(column.name) for column in system.tie_breaks}
        value = [names.get(key, key) for key in value]
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if label := next((text for key, text in setting.choices.items() if str(key) == str(value)), None):
        return _(label)
    return "" if value is None else str(value)
