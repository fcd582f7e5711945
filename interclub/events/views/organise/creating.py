"""The organiser's list of events, and making one from a preset."""

import re
from datetime import date
from typing import Any

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import IntegerField, RadioField, SelectChoice, SelectField, StringField, TimeField
from wtforms.validators import DataRequired, InputRequired, NumberRange, Optional

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.files import cells
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.fields import Parsed, day_field, time_control_field
from interclub.core.web.forms import Form, optional_id
from interclub.core.web.paging import page_of
from interclub.errors import NotFoundError, UserError
from interclub.events.models import rounds_published
from interclub.events.operations.creating import create_event
from interclub.events.queries import progress
from interclub.events.queries.access import organises_for
from interclub.events.queries.dates import spread
from interclub.events.queries.presets import installed, offer_of, offers, preset_title
from interclub.events.views.organise import blueprint, for_organisers
from interclub.rules.common.time_control import notation
from interclub.rules.events.keizer.settings import A_LEAP_YEAR
from interclub.rules.events.preset import Preset
from interclub.rules.events.settings import MAX_ROUNDS

blueprint.add_app_template_filter(preset_title)
#: A preset with more rounds than a day holds is offered as weekly.
MAX_IN_A_DAY = 11


def _days(text: str) -> set[date]:
    return {cells.day(word) for word in re.split(r"[\s,;]+", text) if word}


class CreateForm(Form):
    name = StringField(lazy_gettext("Name"), [DataRequired()])
    place = StringField(lazy_gettext("Place"))
    # The operation refuses a club that was not offered.
    club = SelectField(lazy_gettext("Organised for"), coerce=optional_id, validate_choice=False)
    rounds = IntegerField(lazy_gettext("Number of rounds"), [InputRequired(), NumberRange(1, MAX_ROUNDS)])
    first_day = day_field(lazy_gettext("Date of round 1"))
    start = TimeField(lazy_gettext("Play starts at"), [Optional()], format=["%H:%M", "%H:%M:%S"])
    time_control = time_control_field(lazy_gettext("Time control"))
    days_apart = RadioField(
        lazy_gettext("The rounds are played"),
        coerce=int,
        choices=[
            SelectChoice("0", lazy_gettext("All on one day")),
            SelectChoice("1", lazy_gettext("One each day")),
            SelectChoice("7", lazy_gettext("One each week")),
        ],
    )
    skipped = Parsed(
        lazy_gettext("Days to skip"),
        _days,
        lazy_gettext("Give dates with commas between them, such as 22/12/2026, 29/12/2026."),
        description=lazy_gettext("Such as 22/12/2026, 29/12/2026. You can change each round's date afterwards."),
    )


@blueprint.get("/")
@for_organisers
def index() -> ResponseReturnValue:
    actor = current_actor()
    events = page_of(progress.own_events(actor))
    published = rounds_published([row.id for row in events.items])
    return render_template(
        "events/organise/index.html", page=events, published=published, clubs=progress.club_names(actor)
    )


@blueprint.get("/new")
@for_organisers
def presets() -> ResponseReturnValue:
    return render_template("events/organise/presets.html", offers=list(offers()))


@blueprint.route("/new/<preset_name>", methods=["GET", "POST"])
@for_organisers
def create(preset_name: str) -> ResponseReturnValue:
    if preset_name not in installed():
        raise NotFoundError(_("There is no such preset."))
    actor, offer = current_actor(), offer_of(preset_name)
    assert offer.preset
    preset = offer.preset
    form = _form(actor, preset)
    if made := form.saved_by(lambda: _create(actor, preset_name, preset, form)):
        return redirect(url_for(".event", event_id=made.value))
    return render_template("events/organise/create.html", offer=offer, form=form)


def host_choices(actor: Actor) -> list[SelectChoice]:
    federation = [SelectChoice("", _("The {organiser}"))] if organises_for(actor, None) else []
    return federation + [SelectChoice(str(key), name) for key, name in progress.club_names(actor).items()]


def _form(actor: Actor, preset: Preset) -> CreateForm:
    today = clock.now().astimezone(preset.timezone).date()
    weekly = (preset.rounds or 0) > MAX_IN_A_DAY
    form = CreateForm(
        rounds=preset.rounds or 9,
        first_day=today.isoformat(),
        days_apart=7 if weekly else 0,
        start=preset.play.start,
        time_control=preset.play.time_control and notation(preset.play.time_control),
    )
    if holidays := [date.fromisoformat(f"{A_LEAP_YEAR}-{day}") for day in preset.keizer.holidays]:
        always = _("These are skipped in any case: %(days)s.", days=", ".join(map(figures.short_day, holidays)))
        form.skipped.description = f"{form.skipped.description} {always}"
    form.club.choices = host_choices(actor)
    if preset.rounds is None:
        form.rounds.label.text = _("Number of dates to plan")
        form.rounds.description = _("The entries decide the number of rounds. Any further round gets the last date.")
    return form


def _create(actor: Actor, preset_name: str, preset: Preset, form: CreateForm) -> int:
    if not form.first_day.value:
        raise UserError(_("Give the date of the first round at least."))
    rounds = form.rounds.data or 1
    dates = spread(
        form.first_day.value, rounds, form.days_apart.data, form.skipped.value or (), preset.keizer.is_holiday
    )
    name, place = form.texts("name", "place").values()
    overrides: dict[str, Any] = {"play": {"start": form.start.data, "time_control": form.time_control.value}}
    if preset.rounds:
        overrides["rounds"] = rounds
    return create_event(actor, preset_name, name, dates, form.club.data, place, **overrides).id
