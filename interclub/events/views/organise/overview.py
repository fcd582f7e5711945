"""An event's overview and settings, and its end: finishing, reopening and deleting."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, StringField
from wtforms.validators import DataRequired

from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, notify, seen, sent_text
from interclub.errors import ConflictError
from interclub.events.forms import SettingsSheet
from interclub.events.operations import finishing
from interclub.events.operations.configuring import configure
from interclub.events.queries import progress
from interclub.events.queries.presets import PresetError
from interclub.events.queries.progress import next_step
from interclub.events.systems.base import system_of
from interclub.events.views.organise import blueprint, for_organisers, opened, page


class FinishForm(Form):
    early = BooleanField(lazy_gettext("End the event now; the remaining rounds will not be played"))


class ReopenForm(Form):
    reason = StringField(lazy_gettext("Reason"), [DataRequired()], description=lazy_gettext("The history keeps it."))


@blueprint.get("/<int:event_id>/")
@for_organisers
def event(event_id: int) -> ResponseReturnValue:
    row, record = opened(event_id)
    return page(
        "overview",
        row,
        record,
        step=next_step(record),
        may_finish=not progress.obstacle(record),
        may_delete=progress.may_delete(record),
    )


@blueprint.route("/<int:event_id>/finish", methods=["GET", "POST"])
@for_organisers
def finish(event_id: int) -> ResponseReturnValue:
    row, record = opened(event_id)
    form = FinishForm()
    if row.finished_at:
        return _overview(event_id)
    if form.saved_by(lambda: finishing.finish(current_actor(), event_id, early=form.early.data, seen=seen())):
        notify(_("The event is finished."))
        return _overview(event_id)
    obstacle = progress.obstacle(record)
    outcome = None if obstacle else row.outcome or system_of(record.preset).final_outcome(record)
    return page("finish", row, record, form=form, obstacle=obstacle, outcome=outcome, left=progress.rounds_left(record))


@blueprint.route("/<int:event_id>/reopen", methods=["GET", "POST"])
@for_organisers
def reopen(event_id: int) -> ResponseReturnValue:
    row, record = opened(event_id)
    form = ReopenForm()
    if not row.finished_at or form.saved_by(
        lambda: finishing.reopen(current_actor(), event_id, form.reason.data or "")
    ):
        return _overview(event_id)
    return page("reopen", row, record, form=form)


@blueprint.route("/<int:event_id>/delete", methods=["GET", "POST"])
@for_organisers
def delete(event_id: int) -> ResponseReturnValue:
    row, record = opened(event_id)
    form = Form()
    if form.saved_by(lambda: finishing.delete_event(current_actor(), event_id), _("The event is deleted.")):
        return redirect(url_for(".index"))
    return page("delete", row, record, form=form, may_delete=progress.may_delete(record))


def _overview(event_id: int) -> ResponseReturnValue:
    return redirect(url_for(".event", event_id=event_id))


@blueprint.route("/<int:event_id>/settings", methods=["GET", "POST"])
@for_organisers
def settings(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    sheet = SettingsSheet(row, event)
    if sheet.form.saved_by(lambda: _save(event_id, sheet), _("The settings are saved.")):
        return redirect(url_for(".settings", event_id=event_id))
    return page("settings", row, event, sheet=sheet, form=sheet.form)


def _save(event_id: int, sheet: SettingsSheet) -> None:
    if sent_text("locks") != sheet.locks:
        raise ConflictError(_("The rounds changed meanwhile, so nothing was saved. Check the settings again."))
    texts = sheet.form.texts("name", "place")
    try:
        configure(current_actor(), event_id, dates=sheet.dates(), settings=sheet.values(), **texts)
    except PresetError as error:
        raise sheet.explained(error) from error
