"""Form fields for days, amounts and time controls."""

from collections.abc import Callable
from datetime import date
from typing import Any

from wtforms import StringField
from wtforms.validators import ValidationError
from wtforms.widgets import DateInput

from interclub.core.files import cells
from interclub.core.language import lazy_gettext
from interclub.rules.common.time_control import read_time_control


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


def time_control_field(label: str, **options: Any) -> Parsed:
    example = lazy_gettext("Such as 15 min + 10 s, or 90 min/40 + 30 min + 30 s.")
    problem = lazy_gettext("Give the minutes, and any seconds that each move adds.")
    return Parsed(label, read_time_control, problem, **{"description": example} | options)
