"""The forms of an arbiter's file."""

from dataclasses import fields

from wtforms import BooleanField, IntegerField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.validators import InputRequired, Optional
from wtforms.widgets import DateInput

from interclub.core.files import cells
from interclub.core.language import lazy_gettext
from interclub.core.web.fields import Parsed
from interclub.core.web.forms import Form
from interclub.grades.labels import grade_name, outside_kinds
from interclub.grades.models import OutsideKind, OutsideRow
from interclub.grades.operations import OutsideWork
from interclub.rules.league.grades import ArbiterGrade


def _day(label: str) -> Parsed:
    return Parsed(label, cells.day, lazy_gettext("Give a date."), widget=DateInput(), validators=[InputRequired()])


class GradeForm(Form):
    grade = SelectField(lazy_gettext("Grade"))
    since = _day(lazy_gettext("Held since"))
    note = StringField(lazy_gettext("Given by"), description=lazy_gettext("Such as the federation and its minutes."))

    def offer_grades(self) -> None:
        self.grade.choices = [SelectChoice(grade.value, grade_name(grade)) for grade in ArbiterGrade]


class GradeStepForm(Form):
    step = SelectField(lazy_gettext("Next step"))
    day = _day(lazy_gettext("Date"))
    reason = TextAreaField(lazy_gettext("Reason"), description=lazy_gettext("The arbiter reads it."))


class ArbiterAddressForm(Form):
    address = StringField(
        lazy_gettext("Postal address"), description=lazy_gettext("It is only printed in the dossier.")
    )


def as_typed(row: OutsideRow) -> dict[str, object]:
    values = {one.name: getattr(row, one.name) for one in fields(OutsideWork)}
    return values | {"first_day": row.first_day.isoformat(), "last_day": row.last_day.isoformat()}


class OutsideMatchesForm(Form):
    name = StringField(lazy_gettext("Which matches"), [InputRequired()])
    size = IntegerField(lazy_gettext("Matches led without trouble"), [InputRequired()])
    first_day = _day(lazy_gettext("First day"))
    last_day = _day(lazy_gettext("Last day"))
    appeals = StringField(lazy_gettext("Appeals against the arbiter's decisions"))

    def work(self) -> OutsideWork:
        days = (self.first_day.value, self.last_day.value)
        name, appeals = self.name.data or "", self.appeals.data or ""
        return OutsideWork(OutsideKind.LEAGUE, name, *days, self.size.data or 0, appeals=appeals)


class OutsideEventForm(Form):
    name = StringField(lazy_gettext("Name"), [InputRequired()])
    kind = SelectField(lazy_gettext("Kind of event"))
    first_day = _day(lazy_gettext("First day"))
    last_day = _day(lazy_gettext("Last day"))
    place = StringField(lazy_gettext("Place"))
    organiser = StringField(lazy_gettext("Organiser"))
    chief = BooleanField(lazy_gettext("As chief arbiter"))
    time_control = StringField(lazy_gettext("Time control"))
    nationally_rated = BooleanField(lazy_gettext("It counted for the national rating"))
    fide_rated = BooleanField(lazy_gettext("It counted for FIDE's rating"))
    size = IntegerField(lazy_gettext("Players"), [InputRequired()])
    fide_average = IntegerField(lazy_gettext("Average FIDE rating"), [Optional()])
    winners = StringField(lazy_gettext("Winners"))
    appeals = StringField(lazy_gettext("Appeals against the arbiter's decisions"))

    def offer_kinds(self) -> None:
        self.kind.choices = [SelectChoice(kind.value, name) for kind, name in outside_kinds().items()]

    def work(self) -> OutsideWork:
        return OutsideWork(
            OutsideKind(self.kind.data),
            first_day=self.first_day.value,
            last_day=self.last_day.value,
            size=self.size.data or 0,
            chief=self.chief.data,
            nationally_rated=self.nationally_rated.data,
            fide_rated=self.fide_rated.data,
            fide_average=self.fide_average.data,
            **self.texts("name", "place", "organiser", "time_control", "winners", "appeals"),
        )
