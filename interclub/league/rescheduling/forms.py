"""The calendar's forms."""

from collections.abc import Sequence
from datetime import date

from flask_wtf.file import FileField, FileRequired
from wtforms import SelectChoice, SelectField, SelectMultipleField, StringField, TextAreaField
from wtforms.validators import InputRequired
from wtforms.widgets import CheckboxInput

from interclub.core.files import cells
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import day_field
from interclub.core.web.forms import Form
from interclub.errors import UserError
from interclub.seasons.fields import MomentField


class Ticks(SelectMultipleField):
    option_widget = CheckboxInput()


class ProposalForm(Form):
    starts_at = MomentField(lazy_gettext("Start"))
    venue = StringField(lazy_gettext("Venue"), description=lazy_gettext("Leave it empty for the home club's own."))
    note = TextAreaField(lazy_gettext("A word for the other club"))


class PostponementForm(Form):
    event = StringField(lazy_gettext("Tournament"), [InputRequired()])
    entered_on = day_field(lazy_gettext("Day on which they were entered"))
    players = Ticks(lazy_gettext("Players on national duty"))


class ChangeReasonForm(Form):
    reason = TextAreaField(lazy_gettext("Reason"), [InputRequired()])


class AnyDayForm(Form):
    day = day_field(lazy_gettext("New date"))

    @property
    def chosen(self) -> date:
        return given(self.day.value)


class ReserveDayForm(Form):
    day = SelectField(lazy_gettext("New date"))

    @property
    def chosen(self) -> date:
        return cells.day(self.day.data)


def given(day: date | None) -> date:
    if day is None:
        raise UserError(_("Give a date."))
    return day


def day_form(reserve_dates: Sequence[date]) -> AnyDayForm | ReserveDayForm:
    if not reserve_dates:
        return AnyDayForm()
    form = ReserveDayForm()
    form.day.choices = [SelectChoice(day.isoformat(), figures.day(day)) for day in reserve_dates]
    return form


class CentralForm(Form):
    divisions = Ticks(lazy_gettext("{Divisions}"), coerce=int)
    venue = StringField(lazy_gettext("Venue"))
    starts_at = MomentField(lazy_gettext("Start"))


class GamesForm(Form):
    file = FileField(lazy_gettext("PGN file"), [FileRequired()])
