"""The pages on which an organiser sets the prizes, and checks the prize list."""

from collections.abc import Mapping
from typing import Any

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import sent_value, tried, was_sent
from interclub.core.web.history import labelled, register
from interclub.events.prizes import operations
from interclub.events.prizes.forms import PrizeTermsForm, RankingPrizesForm
from interclub.events.prizes.labels import prize_text
from interclub.events.prizes.queries import prize_plan
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.rules.events.prizes import EventPrize

blueprint.add_app_template_global(prize_plan)


@blueprint.route("/<int:event_id>/prizes", methods=["GET", "POST"])
@for_organisers
def prizes(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    plan = prize_plan(row, event)
    form = PrizeTermsForm.of(plan)
    if form.saved_by(lambda: operations.set_terms(current_actor(), event_id, form.terms()), _("Saved.")):
        return redirect(url_for(".prizes", event_id=event_id))
    return page("prizes", row, event, plan=plan, form=form)


@blueprint.route("/<int:event_id>/prizes/<prize_ranking>", methods=["GET", "POST"])
@for_organisers
def ranking_prizes(event_id: int, prize_ranking: str) -> ResponseReturnValue:
    row, event = opened(event_id)
    plan = prize_plan(row, event)
    ranking, form = plan.ranking(prize_ranking), RankingPrizesForm.of(plan, prize_ranking)

    def save() -> None:
        also, seen = form.also.data or (), form.opened.data or ""
        operations.set_prizes(current_actor(), event_id, prize_ranking, form.offers(), also=also, seen=seen)

    if form.saved_by(save, _("Saved.")):
        if was_sent("more"):
            return redirect(url_for(".ranking_prizes", event_id=event_id, prize_ranking=prize_ranking))
        return redirect(url_for(".prizes", event_id=event_id))
    if form.unconfirmed is not None:
        form.opened.data = fingerprint(form.unconfirmed)
    return page("ranking_prizes", row, event, plan=plan, ranking=ranking, form=form)


@blueprint.post("/<int:event_id>/prizes/<prize_ranking>/remove")
@for_organisers
def remove_prizes(event_id: int, prize_ranking: str) -> ResponseReturnValue:
    tried(lambda: operations.set_prizes(current_actor(), event_id, prize_ranking, ()), _("Saved."))
    return redirect(url_for(".prizes", event_id=event_id))


@blueprint.get("/<int:event_id>/prize-list")
@for_organisers
def prize_list(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    return page("prize_list", row, event, plan=prize_plan(row, event))


@blueprint.post("/<int:event_id>/prize-list")
@for_organisers
def pass_over(event_id: int) -> ResponseReturnValue:
    opened(event_id)
    if entrant_id := sent_value("entrant", int):
        passed = not was_sent("restore")
        tried(lambda: operations.pass_over(current_actor(), event_id, entrant_id, passed=passed), _("Saved."))
    return redirect(url_for(".prize_list", event_id=event_id))


def _prizes_history(values: Mapping[str, Any]) -> dict[str, str]:
    title = values["title"]
    label = _(title["text"], value=title["value"]) if title else _("Prizes")
    return {label: "; ".join(prize_text(EventPrize(**one)) for one in values["prizes"])}


def _terms_history(values: Mapping[str, Any]) -> dict[str, str]:
    ties = _("Share their cash prizes") if values["shared"] else _("Get their prizes by tie-break")
    return {
        _("Those with the same score"): ties,
        _("Entry fees collected, less refunds"): figures.euros(values["other_fees"]),
        _("Part of the prizes that a subsidy pays"): figures.euros(values["subsidy"]),
    }


_named = labelled(name=lazy_gettext("Name"))
register("event.prizes", lazy_gettext("Prizes changed"), _prizes_history)
register("event.prize-terms", lazy_gettext("Terms of the prizes changed"), _terms_history)
register("event.prize-withheld", lazy_gettext("Passed over for prizes"), _named)
register("event.prize-restored", lazy_gettext("Eligible for prizes again"), _named)
