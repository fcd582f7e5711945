"""The organiser's report on an event, and the list of those that are missing or sent."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import TextAreaField

from interclub.core import clock
from interclub.core.confirmation import fingerprint
from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import EditForm, tried, was_sent
from interclub.core.web.history import labelled, register
from interclub.core.web.paging import page_of
from interclub.events.models import EventRow
from interclub.events.reports import operations
from interclub.events.reports.queries import (
    EventReport,
    has_event_reports,
    missing_reports,
    report_of,
    reports_of,
    sent_reports_query,
)
from interclub.events.views.organise import blueprint, for_organisers, opened, page

register("event.report-sent", lazy_gettext("Organiser's report sent"), labelled(text=lazy_gettext("Report")))
register("event.report-waived", lazy_gettext("Organiser's report waived"), labelled())
register("event.report-asked", lazy_gettext("Organiser's report asked for again"), labelled())


class EventReportForm(EditForm):
    text = TextAreaField(
        lazy_gettext("How the event went"),
        description=lazy_gettext("The venue, the arbiters' work, and any incident. It is not public."),
        render_kw={"rows": 10, "required": True},
    )


@blueprint.app_template_global()
def event_report(row: EventRow) -> EventReport:
    return report_of(row, clock.now())


@blueprint.app_template_global()
def missing_event_reports() -> list[EventReport]:
    """Of the events that the reader runs."""
    return missing_reports(clock.now(), current_actor())


blueprint.add_app_template_global(has_event_reports)


@blueprint.route("/<int:event_id>/report", methods=["GET", "POST"])
@for_organisers
def report(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    found = event_report(row)
    stored = {"text": found.stored.text if found.stored else ""}
    form = EventReportForm(data=stored | {"opened": fingerprint(stored)})

    def send() -> None:
        operations.send_report(current_actor(), event_id, form.text.data or "", form.opened.data or "")

    if form.saved_by(send, _("The report is sent.")):
        return redirect(url_for(".report", event_id=event_id))
    return page("report", row, event, report=found, form=form)


@blueprint.post("/<int:event_id>/report/waive")
@roles(Role.RTN)
def waive_report(event_id: int) -> ResponseReturnValue:
    tried(lambda: operations.waive_report(current_actor(), event_id, waived=not was_sent("ask")), _("Saved."))
    return redirect(url_for(".report", event_id=event_id))


@blueprint.get("/reports")
@roles(Role.RTN)
def reports() -> ResponseReturnValue:
    sent = page_of(sent_reports_query())
    return render_template("events/organise/reports.html", page=sent, sent=reports_of(sent.items, clock.now()))
