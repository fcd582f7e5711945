"""The forms for a season's dates and numbers. Their fields depend on the season."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from wtforms import HiddenField, SelectField, StringField
from wtforms.validators import InputRequired

from interclub.errors import UserError
from interclub.formats import cells
from interclub.language import _, lazy_gettext
from interclub.rules.league.plan import Plan
from interclub.rules.league.planning import Setup
from interclub.services.planning.numbers import Setting
from interclub.services.planning.setups import WINDOWS, date_texts, label, version
from interclub.web.fields import Parsed, day_field
from interclub.web.forms import Form

#: The empty fields after each list of dates.
SPARE = 2


class StartForm(Form):
    """It only leads to a proposal, so it is sent with GET."""

    source = SelectField(lazy_gettext("Start from"))
    first = day_field(lazy_gettext("First round"))


class SetupForm(Form):
    #: The version of the setup on which the form was opened.
    seen = HiddenField()


class DatesForm(SetupForm):
    def group(self, kind: str) -> list[Parsed]:
        """`kind` is "round", "reserve", or "own" and a division's number."""
        return [field for field in self if field.name.rpartition("_")[0] == kind]

    def applied_to(self, setup: Setup) -> Setup:
        own = {n: days for n in setup.pinned.rulebook.divisions if (days := self._calendar(f"own{n}"))}
        reserves = sorted(field.value for field in self.group("reserve") if field.value)
        plan = Plan(self._calendar("round"), own, tuple(reserves))
        setup = replace(setup, name=self["name"].data.strip(), plan=plan, berger_start=self["berger_start"].value or 1)
        return setup.with_windows(*(self[key].value for key in WINDOWS))

    def _calendar(self, kind: str) -> tuple[date, ...]:
        fields = self.group(kind)
        days = tuple(field.value for field in fields if field.value)
        if gap := next((field for field in fields[: len(days)] if not field.value), None):
            raise UserError(_("“%(name)s” needs a date.", name=gap.label.text))
        return days


def dates_form(setup: Setup) -> DatesForm:
    plan = setup.plan
    counts = {"round": len(plan.dates), "reserve": len(plan.reserve_dates) + 1}
    counts |= {f"own{division}": len(plan.dates_of(division)) for division in setup.pinned.rulebook.divisions}
    days = [*WINDOWS, *(f"{kind}_{n}" for kind, count in counts.items() for n in range(1, count + SPARE + 1))]
    fields = {
        "name": StringField(label("name"), [InputRequired()]),
        "berger_start": Parsed(label("berger_start"), cells.whole(1, 99), _("Give a round's number, such as 1.")),
        **{key: day_field(label(key)) for key in days},
    }
    form: DatesForm = _form(DatesForm, fields, date_texts(setup), setup)
    return form


def field_name(key: str) -> str:
    return key.replace(".", "-")


def numbers_form(setup: Setup, settings: Sequence[Setting]) -> SetupForm:
    fields = {field_name(one.key): StringField(one.name, description=one.kind.hint) for one in settings}
    form: SetupForm = _form(SetupForm, fields, {field_name(one.key): one.text for one in settings}, setup)
    return form


def _form(base: type[SetupForm], fields: dict[str, Any], texts: Mapping[str, str], setup: Setup) -> Any:
    return type(base.__name__, (base,), fields)(data={**texts, "seen": version(setup)})
