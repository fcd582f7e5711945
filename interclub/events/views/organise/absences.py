"""Marking who is absent from a round, or from a run of rounds."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField

from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, sent_values
from interclub.errors import NotFoundError, UserError
from interclub.events.labels import absence_name
from interclub.events.operations import absences as absence_operations
from interclub.events.queries.applicants import next_round
from interclub.events.systems.base import system_of
from interclub.events.views.organise import blueprint, for_organisers, opened
from interclub.events.views.organise.entries import entry_page
from interclub.people.queries.search import plain
from interclub.rules.events.event import AbsenceKind

PRESENT = "present"


class AbsenceForm(Form):
    kind = SelectField(lazy_gettext("Mark as"))
    last = SelectField(lazy_gettext("Up to round"), coerce=int)


@blueprint.route("/<int:event_id>/absences", methods=["GET", "POST"])
@for_organisers
def absences(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    system, upcoming = system_of(event.preset), next_round(event)
    count = max(1, system.round_count(event))
    number = request.args.get("round", min(upcoming, count), type=int)
    if not 1 <= number <= count:
        raise NotFoundError(_("This event has no such round."))
    form, ticked = AbsenceForm(last=number), sent_values("entrant", int)
    kinds = [SelectChoice(kind.value, absence_name(kind)) for kind in system.absences]
    form.kind.choices = [*kinds, SelectChoice(PRESENT, _("Present after all"))] if number >= upcoming else kinds
    form.last.choices = [SelectChoice(str(one), str(one)) for one in range(number, count + 1)]

    def save() -> None:
        if not ticked:
            raise UserError(_("Tick at least one name."))
        kind = None if form.kind.data == PRESENT else AbsenceKind(form.kind.data)
        absence_operations.mark_run(current_actor(), event_id, ticked, number, form.last.data, kind)

    if form.saved_by(save, _("Saved.")):
        return redirect(url_for(".absences", event_id=event_id, round=number))
    played = event.rounds[number - 1].pairings if number < upcoming else ()
    paired = {one for pairing in played for one in pairing.entrants}
    by_name = sorted(event.entrants, key=lambda one: plain(one.team_name or one.players[0].last_name))
    listed = [one for one in by_name if event.takes_part(one, number) and one.id not in paired]
    return entry_page(
        "absences",
        row,
        event,
        form=form,
        number=number,
        count=count,
        published=number < upcoming,
        ticked=ticked,
        absent=[(one, absence_name(kind)) for one in listed if (kind := event.absent.get((one.id, number)))],
        others=[one for one in listed if (one.id, number) not in event.absent],
    )
