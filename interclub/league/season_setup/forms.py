"""The forms for a season's dates and numbers. Their fields depend on the season."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from flask import get_template_attribute
from markupsafe import Markup
from wtforms import Field, SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired, Optional

from interclub.core.confirmation import fingerprint
from interclub.core.files import cells
from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import Parsed, day_field
from interclub.core.web.forms import EditForm, Form
from interclub.errors import UserError
from interclub.league.season_setup.queries import setups
from interclub.league.season_setup.queries.numbers import InvalidValuesError, RulebookSetting
from interclub.league.season_setup.queries.setups import WINDOWS, date_texts, label
from interclub.rules.league.plan import Plan, without
from interclub.rules.league.planning import Setup, double_rounds, rounds_by_division

#: The empty fields after each list of dates.
SPARE = 2


class NewSeasonForm(Form):
    """It only leads to a proposal, so it is sent with GET."""

    source = SelectField(lazy_gettext("Start from"))
    rulebook = SelectField(lazy_gettext("Rulebook"), [Optional()])
    first = day_field(lazy_gettext("First round"))


class DatesForm(EditForm):
    def group(self, kind: str) -> list[Parsed]:
        """`kind` is "round", "reserve", "double", or "own" and a division's number."""
        return [field for field in self if field.name.rpartition("_")[0] == kind]

    def applied_to(self, setup: Setup) -> Setup:
        common, divisions = self._calendar("round"), setup.pinned.rulebook.divisions
        own = {n: days for n, division in divisions.items() if (days := self._own(n, division.name, common))}
        reserves = sorted(field.value for field in self.group("reserve") if field.value)
        plan = Plan(common, own, tuple(reserves), double_dates=self._calendar("double"))
        setup = replace(setup, name=self["name"].data.strip(), plan=plan, berger_start=self["berger_start"].value or 1)
        return setup.with_windows(*(self[key].value for key in WINDOWS))

    def _own(self, division: int, name: str, common: tuple[date, ...]) -> tuple[date, ...]:
        days, key = self._calendar(f"own{division}"), f"skips{division}"
        if not (skips := self[key].value if key in self else None):
            return days
        if days:
            raise UserError(
                _("{Division} %(name)s has both skipped rounds and own dates. Empty one of them.", name=name)
            )
        if max(skips) > len(common):
            raise UserError(_("There is no round %(number)s to skip.", number=max(skips)))
        if not (left := without(common, skips)):
            raise UserError(_("{Division} %(name)s cannot skip every round.", name=name))
        return left

    def _calendar(self, kind: str) -> tuple[date, ...]:
        fields = self.group(kind)
        days = tuple(field.value for field in fields if field.value)
        if gap := next((field for field in fields[: len(days)] if not field.value), None):
            raise UserError(_("“%(name)s” needs a date.", name=gap.label.text))
        return days


def dates_form(setup: Setup) -> DatesForm:
    plan, rulebook, texts = setup.plan, setup.pinned.rulebook, date_texts(setup)
    counts = {"round": len(plan.dates), "reserve": len(plan.reserve_dates) + 1}
    counts |= {f"own{division}": len(plan.dates_of(division)) for division in setup.pinned.rulebook.divisions}
    if doubles := max(double_rounds(rulebook), len(plan.double_dates)):
        counts["double"] = doubles - SPARE
    days = [*WINDOWS, *(f"{kind}_{n}" for kind, count in counts.items() for n in range(1, count + SPARE + 1))]
    fields = {
        "name": StringField(label("name"), [InputRequired()]),
        "berger_start": Parsed(label("berger_start"), cells.whole(1, 99), _("Give a round's number, such as 1.")),
        **{key: day_field(label(key)) for key in days},
    }
    for number, count in rounds_by_division(rulebook).items():
        if (skips := plan.skips(number)) or count < len(plan.dates):
            title = _("Rounds that {division} %(name)s skips", name=rulebook.divisions[number].name)
            fields[f"skips{number}"] = Parsed(title, _round_numbers, _("Give round numbers, such as 5; 6."))
        if skips:
            texts = {key: text for key, text in texts.items() if not key.startswith(f"own{number}_")}
            texts[f"skips{number}"] = "; ".join(map(str, skips))
    form: DatesForm = _form(DatesForm, fields, texts, setup)
    return form


def _round_numbers(text: str) -> set[int]:
    return set(map(cells.whole(1, 999), re.findall(r"[^\s,;]+", text)))


def field_name(key: str) -> str:
    return key.replace(".", "-")


class OrderedField(StringField):
    """Some of the choices, in order: a select for each, and spare ones. Its text is "first; second"."""

    def __init__(self, label: str, choices: Mapping[str, str], **options: Any) -> None:
        super().__init__(label, **options)
        self._choices = choices

    def process(self, formdata: Any, *args: Any, **options: Any) -> None:
        super().process(formdata, *args, **options)
        if formdata and f"{self.name}-1" in formdata:
            picked = (formdata.get(f"{self.name}-{place}") for place in range(1, len(self._choices) + 1))
            self.data = "; ".join(filter(None, picked))

    def __call__(self, **options: Any) -> Markup:
        picked = [*filter(None, (self.data or "").split("; ")), *[""] * (SPARE + 1)][: len(self._choices)]
        select = get_template_attribute("season_setup/parts.html", "ordered_selects")
        html: Markup = select(self, self._choices, picked, options)
        return html


class SettingsForm(EditForm):
    """A field for each of some settings. `numbers.overridden` takes what is `typed`."""

    settings: Sequence[RulebookSetting] = ()

    def field_of(self, setting: RulebookSetting) -> Field:
        field: Field = self[field_name(setting.key)]
        return field

    def typed(self) -> dict[str, str]:
        return {one.key: self.field_of(one).data or "" for one in self.settings}

    def mark(self, error: InvalidValuesError) -> None:
        for one in self.settings:
            if one.key in error.problems:
                self.field_of(one).errors = [*self.field_of(one).errors, error.problems[one.key]]


def setting_field(setting: RulebookSetting) -> Any:
    kind = setting.kind
    if kind.ordered:
        return OrderedField(setting.name, kind.choices)
    if kind.choices:
        choices = [SelectChoice(value, str(name)) for value, name in kind.choices.items()]
        return SelectField(setting.name, choices=choices, validate_choice=False)
    return StringField(setting.name, description=kind.hint)


def numbers_form(setup: Setup, settings: Sequence[RulebookSetting]) -> SettingsForm:
    fields = {field_name(one.key): setting_field(one) for one in settings}
    form: SettingsForm = _form(SettingsForm, fields, {field_name(one.key): one.text for one in settings}, setup)
    form.settings = settings
    return form


def _form(base: type[EditForm], fields: dict[str, Any], texts: Mapping[str, str], setup: Setup) -> Any:
    return type(base.__name__, (base,), fields)(data={**texts, "opened": fingerprint(setups.texts(setup))})
