"""An event's PDFs."""

from typing import Any

from flask import request
from werkzeug import Response

from interclub.core.web.access import anyone
from interclub.core.web.pdf_responses import pdf_response
from interclub.events.models import EventRow
from interclub.events.queries import public
from interclub.events.views.public import blueprint, facts
from interclub.people.queries.search import spellings
from interclub.rules.common.text import listed_name
from interclub.rules.events import cross
from interclub.rules.events.event import Entrant, Event


def _document(name: str, row: EventRow, event: Event, number: int, **context: Any) -> Response:
    filename = f"{row.name}-{name}-{number}.pdf"
    return pdf_response(f"events/paper_{name}.html", filename, **facts(row, event), **context)


@blueprint.get("/<int:event_id>/rounds/<int:event_round>/pairings.pdf")
@anyone
def pairings_pdf(event_id: int, event_round: int) -> Response:
    row, event = public.published(event_id)
    one, absentees = public.round_of(event, event_round), public.absentees(event, event_round)
    return _document("pairings", row, event, event_round, round=one, absentees=absentees)


@blueprint.get("/<int:event_id>/rounds/<int:event_round>/names.pdf")
@anyone
def names_pdf(event_id: int, event_round: int) -> Response:
    row, event = public.published(event_id)
    one = public.round_of(event, event_round)
    names = sorted(((_filed_as(entrant), entrant.id) for entrant in event.entrants), key=lambda n: spellings(n[0])[-1])
    return _document("names", row, event, event_round, round=one, names=names, meetings=cross.meetings(event))


def _filed_as(entrant: Entrant) -> str:
    return entrant.team_name or " & ".join(map(listed_name, entrant.players))


@blueprint.get("/<int:event_id>/rounds/<int:event_round>/slips.pdf")
@anyone
def slips_pdf(event_id: int, event_round: int) -> Response:
    row, event = public.published(event_id)
    return _document("slips", row, event, event_round, round=public.round_of(event, event_round))


@blueprint.get("/<int:event_id>/standings.pdf")
@anyone
def standings_pdf(event_id: int) -> Response:
    row, event = public.published(event_id)
    after, outcome = public.standings(row, event, request.args.get("after", type=int))
    return _document("standings", row, event, after, after=after, outcome=outcome)
