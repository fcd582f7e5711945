"""The pages on which an organiser writes an event's notice, and says which championship it is."""

from collections.abc import Mapping
from typing import Any

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, IntegerField, SelectChoice, SelectField, StringField, TextAreaField, TimeField
from wtforms.validators import Optional

from interclub.core.confirmation import fingerprint
from interclub.core.files import countries
from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.fields import Parsed, time_control_field
from interclub.core.web.forms import EditForm, Form
from interclub.core.web.history import register
from interclub.errors import ForbiddenError, UserError
from interclub.events.models import EventRow
from interclub.events.notice_labels import CHAMPIONSHIPS, LEVELS, championship_name, notice_doubts
from interclub.events.operations.notices import set_championship, set_notice
from interclub.events.queries.access import organises_for
from interclub.events.queries.notices import notice_values
from interclub.events.queries.presets import PresetError
from interclub.events.queries.trf_export import usual_federation
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.people.queries.regions import region_names
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.play import PlayRules

blueprint.add_app_template_filter(championship_name)
blueprint.add_app_template_filter(notice_doubts)
LABELS = {
    "start": lazy_gettext("Play starts at"),
    "last_day_start": lazy_gettext("On the last day it starts at"),
    "end": lazy_gettext("Play ends at about"),
    "time_control": lazy_gettext("Time control"),
    "default_minutes": lazy_gettext("Minutes that a player may be late"),
    "young_under": lazy_gettext("Players under this age may choose another time control"),
    "young_time_control": lazy_gettext("Time control for young players"),
    "minutes_without_notation": lazy_gettext("Minutes less for a player who cannot keep score"),
    "draw_moves": lazy_gettext("Moves before a draw may be offered"),
    "draw_minutes": lazy_gettext("Minutes of play before a draw may be offered"),
    "no_draw_offers": lazy_gettext("No draw offers in the whole game"),
    "draw_by_arbiter": lazy_gettext("The arbiter may allow an offer all the same"),
    "house_rules": lazy_gettext("House rules"),
    "federation": lazy_gettext("Federation"),
}


def time_field(name: str) -> Any:
    return TimeField(LABELS[name], [Optional()], format=["%H:%M", "%H:%M:%S"])


def _number(name: str) -> Any:
    return IntegerField(LABELS[name], [Optional()])


class EventNoticeForm(EditForm):
    start, last_day_start, end = map(time_field, ("start", "last_day_start", "end"))
    time_control = time_control_field(LABELS["time_control"])
    default_minutes = _number("default_minutes")
    young_under = _number("young_under")
    young_time_control = time_control_field(LABELS["young_time_control"], description="")
    minutes_without_notation = _number("minutes_without_notation")
    draw_moves, draw_minutes = map(_number, ("draw_moves", "draw_minutes"))
    no_draw_offers = BooleanField(LABELS["no_draw_offers"])
    draw_by_arbiter = BooleanField(LABELS["draw_by_arbiter"])
    house_rules = TextAreaField(
        LABELS["house_rules"],
        description=lazy_gettext("Such as what holds for phones. Everybody can read them."),
        render_kw={"rows": 8},
    )
    federation = Parsed(
        LABELS["federation"],
        countries.nationality,
        lazy_gettext("Give the country's code of three letters, such as {country}."),
        description=lazy_gettext("For the report file (TRF), if the event is played in another country."),
    )

    def values(self) -> dict[str, Any]:
        typed = {name: field.value if isinstance(field := self[name], Parsed) else field.data for name in LABELS}
        empty = PlayRules().model_dump() | {"house_rules": "", "federation": ""}
        return {name: empty[name] if value is None else value for name, value in typed.items()}


class ChampionshipForm(Form):
    championship = SelectField(lazy_gettext("Championship"), default="")
    region: Any = StringField(lazy_gettext("Regional federation"), description=lazy_gettext("For a qualifier only."))
    level = SelectField(lazy_gettext("Level"), choices=[SelectChoice(one.value, name) for one, name in LEVELS.items()])


class RegionalChampionshipForm(ChampionshipForm):
    """Where the clubs name their regional federations."""

    region = SelectField(
        lazy_gettext("Regional federation"), description=lazy_gettext("For a qualifier only."), default=""
    )


def _notice_form(row: EventRow) -> EventNoticeForm:
    stored, play = notice_values(row), row.preset.play
    times = {name: getattr(play, name) for name in ("start", "last_day_start", "end")}
    zeros = {name: None for name in ("minutes_without_notation", "draw_moves", "draw_minutes") if not stored[name]}
    form = EventNoticeForm(data=stored | times | zeros | {"opened": fingerprint(stored)})
    form.federation.render_kw = {"placeholder": usual_federation()}
    return form


def _save_notice(event_id: int, form: EventNoticeForm) -> None:
    try:
        set_notice(current_actor(), event_id, form.values(), form.opened.data or "")
    except PresetError as error:
        causes = (f"{LABELS.get(key.removeprefix('play.'), key)}: {cause}." for key, cause in error.problems)
        raise UserError(" ".join(causes)) from error


@blueprint.route("/<int:event_id>/notice", methods=["GET", "POST"])
@for_organisers
def notice(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    form = _notice_form(row)
    if form.saved_by(lambda: _save_notice(event_id, form), _("Saved.")):
        return redirect(url_for(".notice", event_id=event_id))
    return page("notice", row, event, form=form)


@blueprint.route("/<int:event_id>/championship", methods=["GET", "POST"])
@for_organisers
def championship(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    if not organises_for(current_actor(), None):
        raise ForbiddenError(_("Only an organiser of the {organiser} says which championship an event is."))
    regions = region_names()
    stored = {"championship": row.championship or "", "region": row.region, "level": row.level}
    form = (RegionalChampionshipForm if regions else ChampionshipForm)(data=stored)
    fitting = (
        SelectChoice(one.value, name) for one, name in CHAMPIONSHIPS.items() if one.has_teams == row.preset.teams
    )
    form.championship.choices = [SelectChoice("", _("None")), *fitting]
    if regions:
        names = sorted({"", *regions, row.region})
        form.region.choices = [SelectChoice(name, name or "\N{EN DASH}") for name in names]

    def save() -> None:
        kind = Championship(form.championship.data) if form.championship.data else None
        set_championship(current_actor(), event_id, kind, level=EventLevel(form.level.data), **form.texts("region"))

    if form.saved_by(save, _("Saved.")):
        return redirect(url_for(".championship", event_id=event_id))
    return page("championship", row, event, form=form)


def _notice_history(values: Mapping[str, Any]) -> dict[str, str]:
    def text(name: str, value: Any) -> str:
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if value and name.endswith(("start", "end")):
            return str(value)[:5]
        return "" if value is None else str(value)

    return {str(LABELS[name]): text(name, value) for name, value in values.items() if name in LABELS}


def _championship_history(values: Mapping[str, Any]) -> dict[str, str]:
    return {
        _("Championship"): str(CHAMPIONSHIPS.get(values["championship"], "")),
        _("Regional federation"): values["region"],
        _("Level"): str(LEVELS[values["level"]]),
    }


register("event.notice", lazy_gettext("Notice changed"), _notice_history)
register("event.championship", lazy_gettext("Championship changed"), _championship_history)
