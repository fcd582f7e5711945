"""Choosing the first groups of a youth interclubs."""

from flask import redirect, url_for
from werkzeug import Response
from wtforms import SelectChoice, SelectField

from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, attempt, notify, was_sent
from interclub.events.labels import sentence
from interclub.events.operations.grouping import choose_groups
from interclub.events.queries.entrants import require_open_groups
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.rules.events.event import Event
from interclub.rules.events.groups.allocation import allocation
from interclub.rules.events.groups.stages import FIRST_GROUPS, title

history.register("event.groups-chosen", lazy_gettext("Groups chosen"), history.labelled(groups=lazy_gettext("Groups")))
history.register("event.groups-proposed", lazy_gettext("Groups left to the proposal"), history.labelled())


def _form(event: Event) -> tuple[Form, dict[int, str]]:
    """With the name of each team's field."""

    class GroupsForm(Form):
        pass

    current = allocation(event)
    choices = [
        SelectChoice(str(index), sentence(title(label), event))
        for index, label in enumerate(FIRST_GROUPS[: len(current)])
    ]
    names = {}
    for index, teams in enumerate(current):
        for team in teams:
            names[team] = f"team_{team}"
            setattr(
                GroupsForm, names[team], SelectField(event.by_id[team].name, choices=choices, coerce=int, default=index)
            )
    return GroupsForm(), names


@blueprint.route("/<int:event_id>/groups", methods=["GET", "POST"])
@for_organisers
def groups(event_id: int) -> str | Response:
    row, event = opened(event_id)
    if not (result := attempt(lambda: require_open_groups(event))):
        notify(result.message, "warning")
        return redirect(url_for("organise.entries", event_id=event_id))
    form, names = _form(event)

    def save() -> None:
        # A team that entered after the page was shown has no field in it, and must not be placed unseen.
        chosen = {team: form[name].data for team, name in names.items() if was_sent(name)}
        choose_groups(current_actor(), event_id, None if was_sent("propose") else chosen)

    if form.saved_by(save, _("The groups are saved.")):
        return redirect(url_for("organise.entries", event_id=event_id, _anchor="groups"))
    return page("groups", row, event, form=form, names=names)
