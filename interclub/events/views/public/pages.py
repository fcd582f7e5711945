"""The list of events, and the pages and report file of one."""

from typing import Any

from flask import Response, render_template, request, url_for

from interclub.core.actor import VISITOR
from interclub.core.web.access import anyone, current_actor
from interclub.core.web.paging import page_of
from interclub.core.web.responses import attachment
from interclub.events.models import EventRow
from interclub.events.queries import public
from interclub.events.queries.access import organises_for
from interclub.events.queries.standings import outcome_of
from interclub.events.queries.trf_export import report_file
from interclub.events.systems.base import system_of
from interclub.events.views.public import blueprint, page
from interclub.rules.common.ids import club_number
from interclub.rules.events import cross
from interclub.rules.events.event import Event
from interclub.rules.events.keizer.ladder import Ladder, ended

MAX_QUERY_LENGTH = 100

blueprint.add_app_template_global(public.first_events, "public_events")
blueprint.add_app_template_global(organises_for)


@blueprint.get("")
@anyone
def index() -> str:
    club = request.args.get("club", type=club_number)
    chosen: dict[str, Any] = {"club": club, "member": request.args.get("member")}
    found = page_of(public.events_query(**chosen))
    runs_events = organises_for(actor := current_actor(), None) or any(
        organises_for(actor, club_id) for _, club_id in actor.grants
    )
    return render_template(
        "events/index.html", page=found, events=public.listed(found.items), chosen=chosen, runs_events=runs_events
    )


@blueprint.get("/<int:event_id>")
@anyone
def event(event_id: int) -> str:
    row, event = public.published(event_id)
    if not event.rounds:
        return page("event", row, event, entrants=public.start_list(event))
    return page("event", row, event, outcome=outcome_of(row, event), **_round(event, len(event.rounds)))


@blueprint.get("/<int:event_id>/entrants")
@anyone
def entrants(event_id: int) -> str:
    row, event = public.published(event_id)
    return page("entrants", row, event, entrants=public.start_list(event))


@blueprint.get("/<int:event_id>/rounds/<int:event_round>", endpoint="round")
@anyone
def one_round(event_id: int, event_round: int) -> str:
    return _round_page(*public.published(event_id), event_round)


@blueprint.get("/<int:event_id>/pairings")
@anyone
def latest_round(event_id: int) -> str:
    """An address that a player can keep open from round to round."""
    row, event = public.published(event_id)
    return _round_page(row, event, len(event.rounds))


def _round_page(row: EventRow, event: Event, number: int) -> str:
    return page("round", row, event, **_round(event, number), reasons=public.reasons(event, number))


def _round(event: Event, number: int) -> dict[str, Any]:
    """Narrowed to the name that the reader looks for."""
    one, text = public.round_of(event, number), request.args.get("q", "").strip()[:MAX_QUERY_LENGTH]
    wanted = public.named(event, text) if text else set(event.by_id)
    return {
        "round": one,
        "text": text,
        "pairings": [(table, p) for table, p in enumerate(one.pairings, 1) if wanted.intersection(p.entrants)],
        "absentees": [entrant for entrant in public.absentees(event, number) if entrant.id in wanted],
    }


@blueprint.get("/<int:event_id>/standings")
@anyone
def standings(event_id: int) -> str:
    row, event = public.published(event_id)
    after, outcome = public.standings(row, event, request.args.get("after", type=int))
    return page("standings", row, event, after=after, outcome=outcome)


@blueprint.get("/<int:event_id>/cross-table")
@anyone
def cross_table(event_id: int) -> str:
    row, event = public.published(event_id)
    _after, outcome = public.standings(row, event)
    if not outcome.tables or system_of(event.preset).all_play_all:
        return page("grids", row, event, grids=cross.grids(event, outcome))
    addresses = {one.number: url_for(".round", event_id=event_id, event_round=one.number) for one in event.rounds}
    return page("cross_table", row, event, table=outcome.tables[0], meetings=cross.meetings(event), addresses=addresses)


@blueprint.get("/<int:event_id>/entrants/<int:entrant_id>")
@anyone
def entrant(event_id: int, entrant_id: int) -> str:
    row, event = public.published(event_id)
    one = public.entrant_of(event, entrant_id)
    _after, outcome = public.standings(row, event)
    places = [(table, line) for table in outcome.tables for line in table.lines if line.entrant == entrant_id]
    return page("entrant", row, event, entrant=one, places=places, meetings=cross.meetings(event))


@blueprint.get("/<int:event_id>/report.trf")
@anyone
def trf(event_id: int) -> Response:
    return attachment(*report_file(*public.published(event_id), VISITOR))


@blueprint.app_template_global()
def keizer_ladder(row: EventRow, event: Event) -> Ladder:
    shown = event.after(len(event.rounds))
    return Ladder(ended(shown) if row.finished_at else shown)
