"""The forms of the ratings officer, and of organisers who register a tournament."""

import re
from datetime import date

from flask_wtf.file import FileField, FileRequired
from wtforms import BooleanField, SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired, Length
from wtforms.widgets import TextArea

from interclub.core.files import cells
from interclub.core.language import lazy_gettext
from interclub.core.web.fields import Parsed, day_field, time_control_field
from interclub.core.web.forms import Form, optional_id
from interclub.rating.queries.returns import Particulars
from interclub.rules.rating.lists import Basis

BASES = {
    Basis.FIDE.value: lazy_gettext("FIDE rating: of another federation, or living abroad"),
    Basis.NATIONAL.value: lazy_gettext("National rating, whatever the nationality"),
    "": lazy_gettext("By nationality"),
}

MAX_LENGTH = 120


class StartingListForm(Form):
    day = SelectField(lazy_gettext("Date of the list"), description=lazy_gettext("Games count from this day on."))
    file = FileField(
        lazy_gettext("File"),
        description=lazy_gettext(
            "The federation's SQLite file or PLAYER.DBF, or a CSV or .xlsx file with the columns IdNumber, Name, "
            "Club, Elo and Games. Without a file, the list is made of the members held here."
        ),
    )


class TournamentForm(Form):
    file = FileField(lazy_gettext("Tournament report (TRF)"), [FileRequired()])
    minutes = Parsed(
        lazy_gettext("Minutes per player for 60 moves"),
        cells.whole(1, 9999),
        lazy_gettext("Give a whole number of minutes."),
        validators=[InputRequired()],
        description=lazy_gettext(
            "90 minutes with 30 seconds a move make 120. Blitz, rapid and bughouse are not rated."
        ),
        render_kw={"inputmode": "numeric"},
    )


def _round_days(text: str) -> tuple[date, ...]:
    """A comma parts two dates, unless it follows the day or the weekday, as in "July 3, 2026"."""
    parts = re.split(r"[\r\n;]+|(?<=[0-9]{4}),|(?<=[-/.][0-9]{2}),", text)
    return tuple(cells.day(part.strip()) for part in parts if part.strip())


class EventReturnForm(Form):
    responsible = StringField(
        lazy_gettext("Responsible person"),
        [InputRequired()],
        description=lazy_gettext("Who answers for the results. The name is not public."),
    )
    fide_rated = BooleanField(
        lazy_gettext("Also rated by FIDE"), description=lazy_gettext("Every player then needs a FIDE id.")
    )

    def particulars(self) -> Particulars | None:
        return None


class ReturnForm(EventReturnForm):
    name = StringField(lazy_gettext("Name"), [InputRequired()])
    # The operation refuses a club that was not offered.
    club = SelectField(lazy_gettext("Organised for"), coerce=optional_id, validate_choice=False)
    days = Parsed(
        lazy_gettext("Date of each round"),
        _round_days,
        lazy_gettext("Give one date on each line, such as 2026-07-11 or 11/07/2026."),
        validators=[InputRequired(), Length(max=50 * MAX_LENGTH)],
        description=lazy_gettext("One line for each round, such as 11/07/2026. Repeat a day that has several rounds."),
        widget=TextArea(),
        render_kw={"rows": 7},
    )
    time_control = time_control_field(lazy_gettext("Time control"))
    arbiter = StringField(lazy_gettext("Chief arbiter"), [InputRequired()])
    youth = BooleanField(lazy_gettext("A youth championship"), description=lazy_gettext("Its results are due sooner."))

    def particulars(self) -> Particulars:
        name, arbiter = self.name.data or "", self.arbiter.data or ""
        return Particulars(name, self.days.value, arbiter, self.time_control.value, self.youth.data)


class ResultsForm(Form):
    file = FileField(
        lazy_gettext("Tournament report (TRF)"),
        [FileRequired()],
        description=lazy_gettext("Every pairing program exports one. Its players need member numbers or FIDE ids."),
    )


class BasisForm(Form):
    number = StringField(lazy_gettext("Member number"), [InputRequired()], render_kw={"inputmode": "numeric"})
    basis = SelectField(lazy_gettext("Rating"), choices=[SelectChoice(*one) for one in BASES.items()])


class ReportForm(Form):
    """What the officer states about a report. The league stores none of it, so it is sent with GET."""

    class Meta:
        csrf = False

    event = StringField(lazy_gettext("Name of the event"), [Length(max=MAX_LENGTH)])
    place = StringField(lazy_gettext("City"), [Length(max=MAX_LENGTH)])
    federation = StringField(lazy_gettext("Federation"), [Length(max=3)])
    officer = StringField(lazy_gettext("Responsible officer"), [Length(max=MAX_LENGTH)])
    sender = StringField(lazy_gettext("Sender's mail address"), [Length(max=MAX_LENGTH)])
    club = StringField(lazy_gettext("Sending club's number"), [Length(max=MAX_LENGTH)])
    deputies = StringField(
        lazy_gettext("Other arbiters"),
        [Length(max=10 * MAX_LENGTH)],
        description=lazy_gettext("Separate them with semicolons. The arbiters of the matches are added."),
    )
    time_control = StringField(lazy_gettext("Time control"), [Length(max=MAX_LENGTH)])
    series = SelectField(lazy_gettext("{Series_plural}"), choices=[], validate_choice=False, default="")
    since = day_field(lazy_gettext("Only games played from"))
    until = day_field(lazy_gettext("Only games played until"))
    by_player = BooleanField(
        lazy_gettext("One line for each player, without teams"),
        description=lazy_gettext("Otherwise whoever played for two teams has a line in each."),
    )
