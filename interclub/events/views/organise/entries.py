"""The list of an event's entrants, and the ways to enter: from the member list, as a guest, or from a file."""

from collections.abc import Sequence
from itertools import starmap
from typing import Any

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from interclub.core import uploads
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, notify, seen, sent_text, sent_values
from interclub.core.web.paging import is_turning
from interclub.errors import UserError
from interclub.events.formats.entry_list import ListedEntry
from interclub.events.forms import EntryFileForm, EventTeamForm, GuestForm
from interclub.events.labels import namesake_hint
from interclub.events.models import EventRow
from interclub.events.operations import entries as entry_operations
from interclub.events.operations import entry_files
from interclub.events.queries import applicants, roster
from interclub.events.queries.entrants import entrant_in
from interclub.events.queries.entry_files import applicants as listed_applicants
from interclub.events.queries.entry_files import preview_entry_file
from interclub.events.queries.rounds import outdated_draft
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.rules.common.ids import club_number
from interclub.rules.events import honours
from interclub.rules.events.event import Entrant, Event, EventPlayer

#: An entry file's name and lines.
_LINES = TypeAdapter(tuple[str, list[ListedEntry]])


def entry_page(template: str, row: EventRow, event: Event, **context: Any) -> str:
    """No page is given an age: a member's birth is not for another club's organiser to see."""

    def category(player: EventPlayer, chosen: str = "") -> str:
        allowed = honours.categories_for(event, player)
        own = "" if honours.age_of(event, player) is None else next(iter(allowed), "")
        return chosen if chosen in allowed else own

    return page(
        f"entries/{template}",
        row,
        event,
        category=category,
        named_teams=applicants.has_named_teams(event),
        outdated=outdated_draft(event),
        **context,
    )


@blueprint.route("/<int:event_id>/entries", methods=["GET", "POST"])
@for_organisers
def entries(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    form = EventTeamForm()
    if made := form.saved_by(lambda: entry_operations.enter_team(current_actor(), event_id, form.name.data or "")):
        return redirect(url_for(".entrant", event_id=event_id, entrant_id=made.value))
    return entry_page(
        "index",
        row,
        event,
        form=form,
        entrants=sorted(event.entrants, key=lambda one: (one.number is None, one.number, -event.strength(one))),
        places=applicants.places(event),
        closed=applicants.AdmissionCheck(event).why_no_place(),
        next_round=applicants.next_round(event),
    )


@blueprint.route("/<int:event_id>/entries/members", methods=["GET", "POST"])
@for_organisers
def enter_members(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    team, form, ticked = _team(event), Form(), sent_values("member", str)

    def enter() -> None:
        if not ticked:
            raise UserError(_("Tick at least one member."))
        if count := entry_operations.enter_members(current_actor(), event_id, ticked, team.id if team else None):
            notify(ngettext("%(num)d player is entered.", "%(num)d players are entered.", count))

    if form.saved_by(enter):
        if team:
            return redirect(url_for(".entrant", event_id=event_id, entrant_id=team.id))
        return redirect(url_for(".entries", event_id=event_id))
    clubs, text = roster.clubs(), request.args.get("q", "").strip()[:100]
    own = next((one.club for one in team.players if one.club), "") if team else ""
    wanted = request.args.get("club", next((one.id for one in clubs if one.name == own), row.club_id), type=club_number)
    club = next((one for one in clubs if one.id == wanted), None)
    found, more = (
        roster.search(text, event.day(1)) if text else (roster.of_club(club.id, event.day(1)) if club else [], False)
    )
    entered = {one.person_id for one in event.players.values()}
    admission = applicants.AdmissionCheck(event)
    members = [(one, one.person_id in entered, admission.why_barred(one)) for one in found]
    context = {"members": members, "more": more, "clubs": clubs, "club": club, "text": text, "ticked": ticked}
    return entry_page("members", row, event, form=form, team=team, **context)


@blueprint.route("/<int:event_id>/entries/guest", methods=["GET", "POST"])
@for_organisers
def enter_guest(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    team = _team(event)
    form, team_id = GuestForm(club=team.players[0].club if team and team.players else ""), team.id if team else None

    def enter() -> None:
        guest = EventPlayer(0, **form.values())
        entry_operations.enter_guest(current_actor(), event_id, guest, team_id)
        notify(_("%(name)s is entered.", name=guest.name))
        for hint in starmap(namesake_hint, roster.namesakes([guest]).items()):
            notify(hint, "warning")

    if form.saved_by(enter):
        return redirect(url_for(".enter_guest", event_id=event_id, team=team_id))
    return entry_page("guest", row, event, form=form, team=team)


@blueprint.route("/<int:event_id>/entries/file", methods=["GET", "POST"])
@for_organisers
def entry_file(event_id: int) -> str:
    row, event = opened(event_id)
    form, problems = EntryFileForm(), ValidationProblems()
    file = form.file.data
    if not (read := form.saved_by(lambda: preview_entry_file(event, file.read(), file.filename, problems))):
        return entry_page("file", row, event, form=form)
    listed, found = read.value
    token = uploads.keep(f"entries:{event_id}", _LINES.dump_json((file.filename, listed)))
    return _preview(event_id, token, found, problems.notes)


def _preview(event_id: int, token: str, found: list[applicants.Applicant], notes: Sequence[str] = ()) -> str:
    hints = list(starmap(namesake_hint, roster.namesakes(one.player for one in found).items()))
    return entry_page("preview", *opened(event_id), token=token, found=found, hints=hints, notes=notes)


@blueprint.post("/<int:event_id>/entries/file/enter")
@for_organisers
def enter_file(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    form, token = Form(), sent_text("upload")

    def kept() -> tuple[str, list[ListedEntry]]:
        return _LINES.validate_json(uploads.content_of(f"entries:{event_id}", token))

    if is_turning():
        name, listed = kept()
        return _preview(event_id, token, listed_applicants(event, listed, name, ValidationProblems()))

    def enter() -> int:
        name, listed = kept()
        return entry_files.enter_listed(current_actor(), event_id, listed, name, seen())

    if entered := form.saved_by(enter):
        if entered.value:
            notify(ngettext("%(num)d player is entered.", "%(num)d players are entered.", entered.value))
        return redirect(url_for(".entries", event_id=event_id))
    if entered.unconfirmed:
        notify(entered.message, "error")
        return _preview(event_id, token, entered.unconfirmed.facts)
    again = EntryFileForm(formdata=None)
    again.form_errors = form.form_errors
    return entry_page("file", row, event, form=again)


def _team(event: Event) -> Entrant | None:
    team_id = request.args.get("team", type=int)
    return entrant_in(event, team_id) if team_id and applicants.has_named_teams(event) else None
