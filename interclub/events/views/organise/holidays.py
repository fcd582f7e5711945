"""The page on which an organiser frees a ladder's evenings."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectChoice

from interclub.core import clock
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, seen, sent_values
from interclub.core.web.history import register
from interclub.events.operations.holidays import set_free_evenings
from interclub.events.views.organise import blueprint, for_organisers, page
from interclub.events.views.organise.keizer import PATH, opened_ladder
from interclub.rules.events.keizer.holidays import coming_evenings, free_evenings, is_weekly


class FreeEveningsForm(Form):
    keep = RadioField(
        lazy_gettext("What stays the same"),
        choices=[
            SelectChoice("rounds", lazy_gettext("The number of rounds: the last evening moves")),
            SelectChoice("end", lazy_gettext("The last evening: the number of rounds changes")),
        ],
        default="rounds",
    )


@blueprint.route(f"{PATH}/holidays", methods=["GET", "POST"])
@for_organisers
def ladder_holidays(event_id: int) -> ResponseReturnValue:
    row, event = opened_ladder(event_id)
    form = FreeEveningsForm()
    free = set(sent_values("free", date.fromisoformat) if form.is_submitted() else free_evenings(event))

    def save() -> None:
        set_free_evenings(current_actor(), event_id, free, keep_rounds=form.keep.data == "rounds", seen=seen())

    if form.saved_by(save, _("Saved.")):
        return redirect(url_for(".ladder_holidays", event_id=event_id))
    soon = clock.now().astimezone(event.preset.timezone).date() + timedelta(event.preset.keizer.holiday_notice_days)
    evenings = coming_evenings(event) if is_weekly(event) else None
    return page("keizer/holidays", row, event, form=form, evenings=evenings, free=free, soon=soon)


def _history(values: Mapping[str, Any]) -> dict[str, str]:
    return {
        _("No play"): figures.days(map(date.fromisoformat, values["free"])),
        _("Last evening"): figures.day(date.fromisoformat(values["last"])),
        _("Number of rounds"): str(values["rounds"]),
    }


register("event.free-evenings", lazy_gettext("Free evenings changed"), _history)
