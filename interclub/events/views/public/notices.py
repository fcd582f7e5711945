"""An event's notice and its prize list, as pages and as PDFs."""

from typing import Any

from werkzeug import Response

from interclub.core.language import _
from interclub.core.web.access import anyone
from interclub.core.web.pdf_responses import pdf_response
from interclub.errors import NotFoundError
from interclub.events import notice_labels
from interclub.events.models import EventRow
from interclub.events.prizes import labels
from interclub.events.prizes.queries import PrizePlan, has_prize_list, public_prize_plan
from interclub.events.queries import public
from interclub.events.registration.queries.terms import terms_of
from interclub.events.views.public import blueprint, facts, page
from interclub.people.queries.initials import Initials
from interclub.rules.events.event import Event

blueprint.add_app_template_filter(labels.prize_text)
blueprint.add_app_template_filter(labels.prize_name)
blueprint.add_app_template_filter(labels.pool_reasons)
blueprint.add_app_template_filter(labels.prize_rules)
blueprint.add_app_template_filter(notice_labels.notice_facts)
blueprint.add_app_template_filter(notice_labels.playing_days)
blueprint.add_app_template_global(has_prize_list)


def _notice(row: EventRow, event: Event) -> dict[str, Any]:
    house_rules = Initials().text(row.house_rules)
    return {"plan": public_prize_plan(row, event), "house_rules": house_rules, "terms": terms_of(row.id)}


def _prize_list(row: EventRow, event: Event) -> PrizePlan:
    if not has_prize_list(row):
        raise NotFoundError(_("The prize list appears once the event is finished, if it has prizes."))
    return public_prize_plan(row, event)


@blueprint.get("/<int:event_id>/notice")
@anyone
def notice(event_id: int) -> str:
    row, event = public.published(event_id)
    return page("notice", row, event, **_notice(row, event))


@blueprint.get("/<int:event_id>/notice.pdf")
@anyone
def notice_pdf(event_id: int) -> Response:
    row, event = public.published(event_id)
    return pdf_response(
        "events/paper_notice.html", f"{row.name}-notice.pdf", **facts(row, event), **_notice(row, event)
    )


@blueprint.get("/<int:event_id>/prizes")
@anyone
def prizes(event_id: int) -> str:
    row, event = public.published(event_id)
    return page("prizes", row, event, plan=_prize_list(row, event))


@blueprint.get("/<int:event_id>/prizes.pdf")
@anyone
def prizes_pdf(event_id: int) -> Response:
    row, event = public.published(event_id)
    plan = _prize_list(row, event)
    return pdf_response("events/paper_prizes.html", f"{row.name}-prizes.pdf", **facts(row, event), plan=plan)
