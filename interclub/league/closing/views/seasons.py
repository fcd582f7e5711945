"""Closing a season: its overview, the decisions, the promotion counts, and the public movements."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.confirmation import fingerprint
from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import anyone, current_actor, for_rtn
from interclub.core.web.forms import EditForm, notify, seen, sent_text, sent_values, tried
from interclub.core.web.paging import page_of
from interclub.core.web.parts import needs
from interclub.errors import NotFoundError
from interclub.league.closing import queries
from interclub.league.closing.forms import ClosingDecisionForm, ClosingReasonForm
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations import counts, decisions, seasons
from interclub.league.closing.queries import (
    Closing,
    misfits,
    play_off_subject,
    play_offs_of,
    subject,
    waivable,
)
from interclub.league.labels import closing
from interclub.league.season_setup.labels.settings import setting_names
from interclub.league.season_setup.queries import setups
from interclub.league.season_setup.queries.numbers import label
from interclub.people.queries.initials import Initials
from interclub.rules.league import balance
from interclub.rules.league.decision import (
    ON_A_TEAM,
    Decision,
    DecisionKind,
    Revision,
    is_final,
    published,
    reversible,
    standing,
)
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import (
    SeasonRow,
    Stage,
    all_seasons,
    any_season_named,
    club_names,
    latest_season,
    season_named,
    teams_of,
)

blueprint = Blueprint("closing", __name__)
ADDRESS = "/desk/closing/<season>"
#: On a page. The public one is cached.
SERIES_AT_THE_DESK, SERIES_IN_PUBLIC = 15, 60
#: What a kind of decision asks, between its team and its reason.
EXTRA = {
    DecisionKind.STEP_DOWN: ["division"],
    DecisionKind.OVERRIDE: ["division"],
    DecisionKind.EARLIER_STEP_DOWN: ["seasons_ago"],
}


def to_closing(season: SeasonRow, message: str) -> Response:
    notify(message)
    return redirect(url_for("closing.index", season=season.name))


@blueprint.get("/desk/closing")
@for_rtn
def index() -> str:
    name = request.args.get("season")
    row = season_named(name) if name else latest_season()
    if row is None:
        return render_template("rulings/unstarted.html", title=_("Closing"), club_id=None)
    closing = Closing.load(row, clock.now())
    play_offs = play_offs_of(row)
    return render_template(
        "closing/index.html",
        closing=closing,
        seasons=all_seasons(),
        play_offs=play_offs,
        flagged=queries.with_breaches(row, play_offs),
        misfits=misfits(closing),
        waivable=waivable(closing),
        reversible=reversible(closing.decisions),
        subjects=[subject(row), *map(play_off_subject, play_offs)],
        **_tables(row, closing.revision, closing.decisions, SERIES_AT_THE_DESK),
    )


@blueprint.get("/seasons/<season>/movements")
@anyone
@needs(Part.MOVEMENTS, Part.CLOSING, Part.PRIZES)
def movements(season: str) -> str:
    row = season_named(season)
    decisions = decisions_of(row)
    revision = published(decisions)
    if revision is None:
        raise NotFoundError(_("The movements of season %(name)s are published once it is closed.", name=row.name))
    revisions = [decision for decision in decisions if decision.revision]
    context = _tables(row, revision, decisions, SERIES_IN_PUBLIC)
    return render_template("closing/movements.html", final=is_final(decisions), revisions=revisions, **context)


def _tables(row: SeasonRow, revision: Revision, decisions: Sequence[Decision], per_page: int) -> dict[str, Any]:
    by_series, initials = queries.by_series(row, revision), Initials()
    return {
        "season": row,
        "revision": revision,
        "by_series": by_series,
        "series_page": page_of(list(by_series), per_page),
        "phases": list(queries.second_phases(row)),
        "clubs": club_names(row),
        "cup": queries.club_cup_of(row),
        "overrides": {one.team: initials.text(one.reason) for one in standing(decisions, DecisionKind.OVERRIDE)},
    }


@blueprint.route(f"{ADDRESS}/decide/<decision_kind>", methods=["GET", "POST"])
@for_rtn
@needs(Part.MOVEMENTS, Part.CLOSING)
def decide(season: str, decision_kind: str) -> ResponseReturnValue:
    """`team` in the address narrows the choice to those teams."""
    row = season_named(season)
    if decision_kind not in ON_A_TEAM:
        raise NotFoundError(_("There is no such decision."))
    kind, form, teams = DecisionKind(decision_kind), ClosingDecisionForm(), teams_of(row)
    offered = sorted(teams.keys() & (sent_values("among", str) or request.args.getlist("team")))
    form.offer(row.rulebook, offered or sorted(teams))

    def save() -> None:
        values = {"division": form.division.data, "seasons_ago": form.seasons_ago.data}
        decisions.decide(current_actor(), row, kind, form.team.data, form.reason.data or "", seen=seen(), **values)

    if form.saved_by(save):
        return to_closing(row, _("The decision is recorded."))
    if isinstance(form.unconfirmed, list):
        offered = form.unconfirmed
        form.offer(row.rulebook, offered)
    fields = ["team", *EXTRA.get(kind, ()), "reason"]
    return render_template("closing/decide.html", season=row, form=form, kind=kind, fields=fields, offered=offered)


@blueprint.route(f"{ADDRESS}/decisions/<int:decision_number>/reverse", methods=["GET", "POST"])
@for_rtn
def reverse(season: str, decision_number: int) -> ResponseReturnValue:
    row, form = season_named(season), ClosingReasonForm()
    about = closing.decision(queries.decision_numbered(decisions_of(row), decision_number), row.rulebook)
    if form.saved_by(lambda: decisions.reverse(current_actor(), row, decision_number, form.reason.data or "")):
        return to_closing(row, _("The decision is reversed."))
    title = _("Reverse decision %(number)s", number=decision_number)
    return render_template("closing/reason.html", season=row, form=form, title=title, about=about)


@blueprint.route(f"{ADDRESS}/reopen", methods=["GET", "POST"])
@for_rtn
def reopen(season: str) -> ResponseReturnValue:
    row, form = season_named(season), ClosingReasonForm()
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
    tried(lambda: confirm(current_actor(), row, seen()), done)
    return redirect(url_for(".index", season=row.name))


class CountsForm(EditForm, ClosingReasonForm):
    pass


@blueprint.route("/desk/closing/<season>/counts", methods=["GET", "POST"], endpoint="counts")
@for_rtn
@needs(Part.MOVEMENTS, Part.CLOSING)
def page(season: str) -> ResponseReturnValue:
    row = any_season_named(season)
    stored = setups.texts(setups.setup_of(row))
    form, keys = CountsForm(opened=fingerprint(stored)), queries.count_settings(row.rulebook)
    typed = {key: sent_text(key, stored[key]) for own in keys.values() for key in own.values()}
    if form.saved_by(lambda: counts.set_counts(current_actor(), row, typed, **form.texts("reason", "opened"))):
        notify(_("The counts are recorded."))
        return redirect(url_for(".counts", season=row.name))
    shapes = queries.shapes(row)
    plan = balance.planned(row.rulebook, shapes) if shapes else []
    closing = Closing.load(row, clock.now()) if row.stage is Stage.RUNNING else None
    return render_template(
        "closing/counts.html",
        season=row,
        form=form,
        keys=keys,
        typed=typed,
        names=setting_names(),
        plan=plan,
        plan_problems=balance.of_counts(plan),
        flows=balance.actual(closing.season, closing.revision.placings) if closing else [],
        problems=list(balance.imbalances(closing.season, closing.revision.placings)) if closing else [],
        decisions=standing(decisions_of(row), DecisionKind.COUNTS),
        subject=queries.counts_subject(row),
    )


def _play_off(values: Mapping[str, Any]) -> dict[str, str | datetime]:
    start = datetime.fromisoformat(values["starts_at"])
    return {_("Start of %(teams)s", teams=values["teams"]): start, _("Venue"): values["venue"]}


def _counts(values: Mapping[str, Any]) -> dict[str, str]:
    return {label(key): text for key, text in values.items()}


history.register("counts-set", lazy_gettext("Promotion counts set"), _counts)
history.register("closing-decision", lazy_gettext("Decision recorded"), history.labelled(number=lazy_gettext("Number")))
history.register("play-off-ordered", lazy_gettext("Play-off ordered"), _play_off)
history.register("hutton-ordered", lazy_gettext("Hutton event ordered"), _play_off)
history.register("play-off-moved", lazy_gettext("Play-off moved"), _play_off)
history.register("play-off-cancelled", lazy_gettext("Play-off cancelled"), _play_off)
