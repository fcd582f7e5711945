"""Form fields for days and amounts."""

from collections.abc import Callable
from datetime import date
from typing import Any

from wtforms import StringField
from wtforms.validators import ValidationError
from wtforms.widgets import DateInput

from interclub.core.files import cells
from interclub.core.language import lazy_gettext


class Parsed(StringField):
    """Read as in a season folder; `value` is None if it is left empty."""

    value: Any = None

    def __init__(self, label: str, read: Callable[[str], Any], problem: str, **options: Any) -> None:
        super().__init__(label, **options)
        self._read, self._problem = read, problem

    def pre_validate(self, form: Any) -> None:
        text = (self.data or "").strip()
        try:
            self.value = self._read(text) if text else None
        except ValueError as error:
            raise ValidationError(str(self._problem)) from error
        if self.flags.required and not text:
            # InputRequired takes spaces for input.
            raise ValidationError(str(self._problem))


def day_field(label: str) -> Parsed:
    read: Callable[[str], date] = cells.day
    return Parsed(label, read, lazy_gettext("Give a date."), widget=DateInput())


def euros_field(label: str) -> Parsed:
    return Parsed(
        label, cells.cents, lazy_gettext("Give an amount, such as 12.50."), render_kw={"inputmode": "decimal"}
    )
