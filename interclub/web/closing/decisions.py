"""Recording and reversing decisions; closing, finalising and reopening."""

from collections.abc import Callable

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.language import closing as words
from interclub.rules.league.decision import ON_A_TEAM, DecisionKind
from interclub.services.actor import Actor
from interclub.services.closing import decisions, seasons
from interclub.store.closing import decisions_of
from interclub.store.seasons import SeasonRow, season_named, teams_of
from interclub.web.access import current_actor, for_rtn
from interclub.web.closing.blueprint import blueprint, to_closing
from interclub.web.closing.forms import DecisionForm, ReasonForm
from interclub.web.forms import tried

ADDRESS = "/desk/closing/<season>"
#: What a kind of decision asks, between its team and its reason.
EXTRA = {
    DecisionKind.STEP_DOWN: ["division"],
    DecisionKind.OVERRIDE: ["division"],
    DecisionKind.EARLIER_STEP_DOWN: ["seasons_ago"],
}


@blueprint.route(f"{ADDRESS}/decide/<decision_kind>", methods=["GET", "POST"])
@for_rtn
def decide(season: str, decision_kind: str) -> ResponseReturnValue:
    """`team` in the address narrows the choice to those teams."""
    row = season_named(season)
    if decision_kind not in ON_A_TEAM:
        raise NotFoundError(_("There is no such decision."))
    kind, form, teams = DecisionKind(decision_kind), DecisionForm(), teams_of(row)
    form.offer(row.rulebook, [team for team in request.args.getlist("team") if team in teams] or sorted(teams))

    def save() -> None:
        values = {"division": form.division.data, "seasons_ago": form.seasons_ago.data}
        decisions.decide(current_actor(), row, kind, form.team.data, form.reason.data or "", **values)

    if form.saved_by(save):
        return to_closing(row, _("The decision is recorded."))
    fields = ["team", *EXTRA.get(kind, ()), "reason"]
    return render_template("closing/decide.html", season=row, form=form, kind=kind, fields=fields)


@blueprint.route(f"{ADDRESS}/decisions/<int:decision_number>/reverse", methods=["GET", "POST"])
@for_rtn
def reverse(season: str, decision_number: int) -> ResponseReturnValue:
    row, form = season_named(season), ReasonForm()
    about = words.decision(decisions.numbered(decisions_of(row), decision_number), row.rulebook)
    if form.saved_by(lambda: decisions.reverse(current_actor(), row, decision_number, form.reason.data or "")):
        return to_closing(row, _("The decision is reversed."))
    title = _("Reverse decision %(number)s", number=decision_number)
    return render_template("closing/reason.html", season=row, form=form, title=title, about=about)


@blueprint.route(f"{ADDRESS}/reopen", methods=["GET", "POST"])
@for_rtn
def reopen(season: str) -> ResponseReturnValue:
    row, form = season_named(season), ReasonForm()
    if form.saved_by(lambda: seasons.reopen(current_actor(), row, form.reason.data or "")):
        return to_closing(row, _("The season is open again."))
    about = _("Cards and rulings can change again, and the movements are no longer public. The clubs get your reason.")
    return render_template("closing/reason.html", season=row, form=form, title=_("Reopen the season"), about=about)


@blueprint.post(f"{ADDRESS}/close")
@for_rtn
def close(season: str) -> ResponseReturnValue:
    return _confirmed(season_named(season), seasons.close, _("The season is closed."))


@blueprint.post(f"{ADDRESS}/finalise")
@for_rtn
def finalise(season: str) -> ResponseReturnValue:
    return _confirmed(season_named(season), seasons.finalise, _("The movements are final."))


def _confirmed(row: SeasonRow, confirm: Callable[[Actor, SeasonRow, str], None], done: str) -> ResponseReturnValue:
    tried(lambda: confirm(current_actor(), row, request.form.get("seen", "")), done)
    return redirect(url_for(".index", season=row.name))
