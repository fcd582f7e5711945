"""What the RTN types to put a season right."""

from wtforms import StringField, ValidationError

from interclub.core.language import _, lazy_gettext
from interclub.core.web.forms import Form


class DeleteSeasonForm(Form):
    name = StringField(lazy_gettext("To confirm, type the season's name"))

    def __init__(self, season_name: str) -> None:
        super().__init__()
        self._expected = season_name

    def validate_name(self, field: StringField) -> None:
        if (field.data or "").strip() != self._expected:
            raise ValidationError(_("Type %(name)s.", name=self._expected))
