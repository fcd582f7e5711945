"""The calendar's forms."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from flask_wtf.file import FileField, FileRequired
from wtforms import IntegerField, SelectChoice, SelectField, SelectMultipleField, StringField, TextAreaField
from wtforms.validators import InputRequired
from wtforms.widgets import CheckboxInput

from interclub.errors import UserError
from interclub.formats import cells
from interclub.language import _, figures, lazy_gettext
from interclub.store.accounts import Role, users_with
from interclub.store.calendar import DutyRow
from interclub.store.matches import MatchRow
from interclub.web.fields import day_field, moment_field
from interclub.web.forms import Form
from interclub.web.templating import league_zone

#: The choice that leaves an arbiter in place who has no account, or no longer has the role.
KEEP = "keep"


def typed(moment: datetime) -> str:
    return f"{moment.astimezone(league_zone()):%Y-%m-%dT%H:%M}"


class Ticks(SelectMultipleField):
    option_widget = CheckboxInput()


class ProposalForm(Form):
    starts_at = moment_field(lazy_gettext("Start"))
    venue = StringField(lazy_gettext("Venue"), description=lazy_gettext("Leave it empty for the home club's own."))
    note = TextAreaField(lazy_gettext("A word for the other club"))


class PostponementForm(Form):
    event = StringField(lazy_gettext("Tournament"), [InputRequired()])
    entered_on = day_field(lazy_gettext("Day on which they were entered"))
    players = Ticks(lazy_gettext("Players on national duty"))


class ReasonForm(Form):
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
    divisions = Ticks(lazy_gettext("Divisions"), coerce=int)
    venue = StringField(lazy_gettext("Venue"))
    starts_at = moment_field(lazy_gettext("Start"))


class ReportForm(Form):
    report = TextAreaField(lazy_gettext("Playing conditions and decisions"), [InputRequired()], render_kw={"rows": 8})
    kilometres = IntegerField(lazy_gettext("Kilometres, there and back"), [InputRequired()])


class GamesForm(Form):
    file = FileField(lazy_gettext("PGN file"), [FileRequired()])


def arbiters_form(matches: Sequence[MatchRow], duties: Mapping[int, DutyRow]) -> Form:
    """A choice for each match, named `match-<id>`."""
    offered = {str(user.id): user.label for user in users_with([Role.ARBITER])}
    fields = {}
    for match in matches:
        choices, chosen = {"": _("Nobody"), **offered}, ""
        if duty := duties.get(match.id):
            chosen = str(duty.user_id) if str(duty.user_id) in offered else KEEP
            choices.setdefault(chosen, duty.label or _("No name"))
        label = f"{match.home.name} – {match.away.name}"
        options = [SelectChoice(value, text) for value, text in choices.items()]
        fields[f"match-{match.id}"] = SelectField(label, choices=options, default=chosen)
    form: Form = type("ArbitersForm", (Form,), fields)()
    return form
