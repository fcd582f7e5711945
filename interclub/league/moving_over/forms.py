"""The forms of a pull and of a takeover."""

from collections.abc import Iterable, Mapping
from datetime import date

from flask_wtf.file import FileField
from werkzeug.datastructures import FileStorage
from wtforms import BooleanField, SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired

from interclub.core.files import cells
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.web.forms import Form, sent_rows
from interclub.errors import UserError
from interclub.league.moving_over.formats.sheets import read_balances, read_managers, signed_cents
from interclub.league.moving_over.queries.takeover import Choices


class PullForm(Form):
    address = StringField(
        lazy_gettext("Address of the present system"),
        [InputRequired()],
        description=lazy_gettext("Its public API is read, and nothing is sent to it."),
        render_kw={"inputmode": "url", "placeholder": "https://"},
    )
    name = StringField(
        lazy_gettext("Season"),
        [InputRequired()],
        description=lazy_gettext("The name of an earlier season, such as 2024-25, is looked up in its archive."),
    )
    rulebook = SelectField(lazy_gettext("Rulebook"))


class ScheduleForm(Form):
    hours = SelectField(lazy_gettext("Pull by itself"), coerce=int)

    def offer(self, current: int | None) -> None:
        usual = {0: _("Never"), 1: _("Every hour"), 24: _("Every day")}
        own = {current: _("Every %(hours)s hours", hours=current)} if current else {}
        self.hours.choices = [SelectChoice(str(hours), label) for hours, label in sorted((own | usual).items())]


class SettledForm(Form):
    settled_round = SelectField(
        lazy_gettext("Settled up to and including"),
        coerce=int,
        description=lazy_gettext(
            "No entry fee is charged here, and no fine for these rounds. Their offences still count towards a repeat."
        ),
    )

    def offer(self, dates: Iterable[date], today: date) -> None:
        started = [(number, day) for number, day in enumerate(dates, 1) if day <= today]
        self.settled_round.choices = [
            SelectChoice("0", _("The entry fees only")),
            *(
                SelectChoice(str(n), _("Round %(number)s, %(day)s", number=n, day=figures.day(day)))
                for n, day in started
            ),
        ]
        if self.settled_round.data is None and not self.is_submitted():
            self.settled_round.data = len(started)


class TakeoverForm(SettledForm):
    """Its page also has a field for each club's balance, and for each date that is estimated."""

    balances = FileField(
        lazy_gettext("Sheet of opening balances"),
        description=lazy_gettext(
            "CSV or .xlsx with the columns club and balance. It replaces what is typed for a club."
        ),
    )
    managers = FileField(
        lazy_gettext("Sheet of managers"),
        description=lazy_gettext("CSV or .xlsx with the columns club and email, and perhaps name and language."),
    )
    keep_managers = BooleanField(lazy_gettext("Keep the managers of the earlier sheet"), default=True)
    language = SelectField(
        lazy_gettext("Language of the invitations, unless the sheet gives one"),
        choices=[SelectChoice(*one) for one in LANGUAGES.items()],
    )
    source_is_gone = BooleanField(lazy_gettext("Do not pull a last time: the source is switched off"))

    def choices(self, clubs: Mapping[int, str], estimated: Iterable[date], earlier: Choices | None) -> Choices:
        problems, balances = ValidationProblems(), _typed_balances(clubs)
        managers = earlier.managers if earlier and self.keep_managers.data else ()
        if sheet := self.balances.data:
            balances |= read_balances(*_content(sheet), clubs, problems)
        if sheet := self.managers.data:
            managers = read_managers(*_content(sheet), clubs, self.language.data, problems)
        problems.raise_if_any()
        return Choices(
            self.settled_round.data,
            _typed_dates(estimated),
            {club: cents for club, cents in balances.items() if cents},
            managers,
            last_pull=not self.source_is_gone.data,
            notes=problems.notes,
        )


def _content(sheet: FileStorage) -> tuple[bytes, str]:
    return sheet.read(), sheet.filename or ""


def _typed_balances(clubs: Mapping[int, str]) -> dict[int, int]:
    balances = {}
    for club, text in sent_rows("balance", clubs).items():
        try:
            balances[club] = signed_cents(text) if text.strip() else 0
        except ValueError as error:
            raise UserError(_("The balance of %(club)s %(cause)s.", club=clubs[club], cause=error)) from error
    return balances


def _typed_dates(estimated: Iterable[date]) -> dict[date, date]:
    try:
        return {day: cells.day(text.strip()) for day, text in sent_rows("date", estimated).items()}
    except ValueError as error:
        raise UserError(_("Give each round its date.")) from error
