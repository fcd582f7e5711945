"""The forms of cases. A league's disputes share the first two."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from wtforms import (
    BooleanField,
    DateTimeLocalField,
    EmailField,
    SelectChoice,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.validators import DataRequired, InputRequired, Optional, ValidationError

from interclub.core.files import cells
from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import day_field, euros_field
from interclub.core.web.forms import Form, optional_id
from interclub.rules.common.cases import DisputeOutcome


class PostedForm(Form):
    """Only an official is shown `posted`, and the operations refuse it from anybody else."""

    posted = DateTimeLocalField(
        lazy_gettext("If it came by post: when it was sent"),
        [Optional()],
        format="%Y-%m-%dT%H:%M",
        description=lazy_gettext("The deadline is judged by this time. If it is empty, the present time counts."),
    )

    def validate_posted(self, field: DateTimeLocalField) -> None:
        if field.data and field.data.year not in cells.YEARS:
            raise ValidationError(_("That year is not possible."))

    def posted_at(self, zone: ZoneInfo) -> datetime | None:
        value: datetime | None = self.posted.data
        return value and value.replace(tzinfo=zone).astimezone(UTC)


class VerdictForm(Form):
    outcome = SelectField(
        lazy_gettext("Outcome"),
        [InputRequired()],
        choices=[
            SelectChoice("", lazy_gettext("Choose")),
            SelectChoice(DisputeOutcome.ALLOWED.value, lazy_gettext("Allowed")),
            SelectChoice(DisputeOutcome.REJECTED.value, lazy_gettext("Rejected")),
        ],
    )
    reason = TextAreaField(lazy_gettext("Reason"), [DataRequired()])


class CaseReasonForm(Form):
    reason = TextAreaField(lazy_gettext("Reason"), [DataRequired()])


class CaseAppealForm(PostedForm):
    text = TextAreaField(lazy_gettext("What happened, and what you ask for"), [DataRequired()])


class CaseForm(CaseAppealForm):
    name = StringField(lazy_gettext("Name"), [DataRequired()])
    email = EmailField(lazy_gettext("Email"))
    attested_by = StringField(lazy_gettext("Tournament director who can attest the results"))


class CaseStatementForm(Form):
    statement = TextAreaField(lazy_gettext("Written statement"), [DataRequired()])
    speaker = StringField(lazy_gettext("Whose it is, if not yours"))
    for_party = BooleanField(lazy_gettext("It is the party's own view"))


class CaseSanctionForm(Form):
    respondent = SelectField(lazy_gettext("Player or team"), [InputRequired()], coerce=optional_id)
    sanction = SelectField(lazy_gettext("Sanction"), [InputRequired()])
    fine = euros_field(lazy_gettext("If it is a fine: the amount, in {currency}"))
    until = day_field(lazy_gettext("If it is a suspension for part of the event: its last day"))
    text = TextAreaField(lazy_gettext("What happened, and which rule it breaks"), [DataRequired()])
    email = EmailField(
        lazy_gettext("Email of the player or the captain"),
        description=lazy_gettext("Without one, you get a link to pass on."),
    )
    language = SelectField(lazy_gettext("Language"))
    no_hearing = BooleanField(lazy_gettext("No hearing: it is a sporting measure, or I was the game's arbiter"))
