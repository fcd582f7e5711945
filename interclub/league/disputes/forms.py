"""The forms of disputes and circulars."""

from wtforms import (
    HiddenField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
)
from wtforms.validators import DataRequired, InputRequired, Optional

from interclub.cases.forms import PostedForm, VerdictForm
from interclub.core.files import cells
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import day_field
from interclub.core.web.forms import Form, optional_id
from interclub.errors import UserError
from interclub.league.disputes.operations.outcomes import Remedy
from interclub.rules.common.results import Result


class FilingForm(PostedForm):
    ground = RadioField(lazy_gettext("What to file"), [InputRequired()])
    text = TextAreaField(lazy_gettext("What happened, and what you ask for"), [DataRequired()])
    facts_on = day_field(lazy_gettext("Day of the facts"))


class SignatureForm(PostedForm):
    version = TextAreaField(lazy_gettext("Your version of the facts (optional)"))


class OutcomeForm(VerdictForm):
    # The operation refuses a board that the match does not have, and says so.
    board = SelectField(lazy_gettext("Board"), [Optional()], coerce=optional_id, validate_choice=False)
    result = SelectField(lazy_gettext("New result, home first"), [Optional()])
    fine = StringField(
        lazy_gettext("Lower fine, in {currency}"),
        description=lazy_gettext("With an amount, the sanction stands and only its fine is lowered."),
    )

    def offer(self, boards: int) -> None:
        blank = SelectChoice("", "–")
        self.board.choices = [blank, *(SelectChoice(str(board), str(board)) for board in range(1, boards + 1))]
        self.result.choices = [blank, *(SelectChoice(result.value, figures.result(result)) for result in Result)]

    def remedy(self) -> Remedy:
        typed = (self.fine.data or "").strip()
        try:
            fine = cells.cents(typed) if typed else None
        except ValueError as error:
            raise UserError(_("Write the fine as an amount in {currency}, such as 12.50.")) from error
        return Remedy(self.board.data, Result(self.result.data) if self.result.data else None, fine)


class CircularForm(Form):
    title = StringField(lazy_gettext("Subject"), [DataRequired()])
    body = TextAreaField(lazy_gettext("Text"), [DataRequired()])
    divisions = SelectMultipleField(lazy_gettext("Only to the clubs with a team in"), coerce=int)
    #: The recipients whose number the RTN was shown.
    shown = HiddenField()
