"""The form field for a time in a season's zone."""

from datetime import datetime
from typing import Any

from wtforms.validators import InputRequired
from wtforms.widgets import DateTimeLocalInput

from interclub.core.files import cells
from interclub.core.language import lazy_gettext
from interclub.core.web.fields import Parsed
from interclub.rules.common.deadline import UNDATED
from interclub.seasons.zones import zone_of


class MomentField(Parsed):
    """A wall-clock time in a season's zone. Its form is made with `meta={"season": season}`."""

    def __init__(self, label: str, **options: Any) -> None:
        problem = lazy_gettext("Give a date and a time that the clocks show exactly once.")
        super().__init__(
            label, self._in_utc, problem, widget=DateTimeLocalInput(), validators=[InputRequired()], **options
        )

    def process_data(self, value: datetime | None) -> None:
        self.data = (
            f"{value.astimezone(zone_of(self.meta.season)):%Y-%m-%dT%H:%M}" if value and value != UNDATED else None
        )

    def _in_utc(self, text: str) -> datetime:
        return cells.in_utc(cells.moment(text), zone_of(self.meta.season))
