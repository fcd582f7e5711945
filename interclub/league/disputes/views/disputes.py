"""Listing and filing reserves, complaints and appeals, and each step on one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.cases.labels import outcome_name
from interclub.core import clock
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_captains, for_rtn, own_club
from interclub.core.web.forms import notify, seen, sent_value
from interclub.core.web.history import labelled, register
from interclub.core.web.paging import page_of
from interclub.core.web.parts import needs
from interclub.errors import UserError
from interclub.league.disputes import queries
from interclub.league.disputes.forms import FilingForm, OutcomeForm, SignatureForm
from interclub.league.disputes.labels import deposit_name, kind_name
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.disputes.queries import DisputeGround, openings_of
from interclub.league.disputes.queries.cases import fine_at_stake, may_set_result, to_countersign, visible
from interclub.league.models.disputes import (
    DisputeRow,
    appeals_against,
    concerning,
    dispute_by_id,
    disputes_query,
    disputes_where,
)
from interclub.league.models.matches import match_by_id
from interclub.league.rulings.queries.rulings import ruling_numbered
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import Deposit, DisputeOutcome
from interclub.rules.league.offences import ROUTINE
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import season_named

ADDRESS = "/disputes/<int:dispute_id>"
METHODS = ["GET", "POST"]

blueprint = Blueprint("disputes", __name__)
needs(Part.DISPUTES)(blueprint)


@blueprint.get("/desk/disputes")
@for_rtn
def index() -> str:
    ended = disputes_query(DisputeRow.outcome.is_not(None)).order_by(DisputeRow.ended_at.desc(), DisputeRow.id)
    pending = sorted(disputes_where(DisputeRow.outcome.is_(None)), key=lambda row: row.at)
    return render_template("disputes/index.html", pending=pending, page=page_of(ended))


@blueprint.get("/me/clubs/<club:club_id>/disputes")
@for_captains
def club(club_id: int) -> str:
    row = own_club(club_id)
    query = disputes_query(concerning(club_id)).order_by(DisputeRow.outcome.is_not(None), -DisputeRow.id)
    return render_template(
        "disputes/club.html", club=row, page=page_of(query), openings=openings_of(club_id, clock.now())
    )


@blueprint.route("/matches/<int:match_id>/disputes", methods=METHODS)
@for_captains
def start(match_id: int) -> ResponseReturnValue:
    earlier = disputes_where(DisputeRow.match_id == match_id)
    return _filing_page(_("Reserve or appeal"), queries.on_match(match_by_id(match_id)), list(earlier))


@blueprint.route("/disputes/seasons/<season>/rulings/<int:number>/appeal", methods=METHODS)
@for_captains
def appeal(season: str, number: int) -> ResponseReturnValue:
    ruling = ruling_numbered(season_named(season), number)
    earlier = appeals_against(ruling.season_id, ruling=number)
    return _filing_page(_("Appeal against ruling %(number)s", number=number), queries.on_ruling(ruling), list(earlier))


@blueprint.route("/matches/<int:match_id>/<side:side>/fines/<offence>/<int:board>/appeal", methods=METHODS)
@for_captains
def appeal_fine(match_id: int, side: Side, offence: str, board: int) -> ResponseReturnValue:
    """Board 0 stands for the whole team."""
    match = match_by_id(match_id)
    if offence not in ROUTINE or board > match.series.rules.boards:
        abort(404)
    ground = queries.on_fine(match, match.teams[side], Code(offence), board or None)
    return _filing_page(_("Appeal against a fine"), [ground], ground.standing())


@blueprint.route("/disputes/<int:dispute_id>/appeal", methods=METHODS)
@for_captains
def appeal_decision(dispute_id: int) -> ResponseReturnValue:
    row = visible(current_actor(), dispute_id)
    title = _("Appeal against the decision in case %(number)s", number=row.number)
    return _filing_page(title, queries.on_decision(row), [row, *appeals_against(row.season_id, dispute=row.number)])


@blueprint.route("/me/clubs/<club:club_id>/disputes/<season>/complaint", methods=METHODS)
@for_captains
def complain(club_id: int, season: str) -> ResponseReturnValue:
    own_club(club_id)
    ground = queries.on_competition(season_named(season), club_id)
    return _filing_page(kind_name(ground.kind), [ground], [])


def _filing_page(title: str, all_grounds: list[DisputeGround], earlier: list[DisputeRow]) -> ResponseReturnValue:
    """One page for every kind, which offers what the reader may file."""
    actor = current_actor()
    offered = {_key(ground): ground for ground in queries.own(actor, all_grounds)}
    obstacles = {key: ground.obstacle(clock.now()) for key, ground in offered.items()}
    possible = [key for key in offered if not obstacles[key]]
    form = FilingForm(ground=possible[0] if len(possible) == 1 else None)
    form.ground.choices = [SelectChoice(key, key) for key in offered]

    def save() -> DisputeRow:
        ground = replace(offered[form.ground.data], facts_on=form.facts_on.value)
        return filing.file(actor, ground, form.text.data or "", form.posted_at(ground.season.rulebook.timezone))

    if filed := form.saved_by(save, _("It is filed. Everybody concerned gets a mail.")):
        return redirect(url_for(".case", dispute_id=filed.value.id))
    # A text that came too late stays on the page, so that it is not lost.
    show_form = bool(possible) or actor.has(Role.RTN) or form.is_submitted()
    context = {"offered": offered, "obstacles": obstacles, "earlier": earlier, "show_form": show_form}
    return render_template("disputes/file.html", title=title, form=form, **context)


def _key(ground: DisputeGround) -> str:
    return f"{ground.kind}-{ground.team.id if ground.team else ground.club_id}"


@blueprint.get(ADDRESS)
@for_captains
def case(dispute_id: int) -> str:
    return _page(visible(current_actor(), dispute_id))


@blueprint.post(f"{ADDRESS}/countersign")
@for_captains
def countersign(dispute_id: int) -> ResponseReturnValue:
    actor = current_actor()
    row, form = to_countersign(actor, dispute_id), SignatureForm()
    zone = row.season.rulebook.timezone
    if form.saved_by(lambda: filing.countersign(actor, dispute_id, form.version.data or "", form.posted_at(zone))):
        return _done(dispute_id, _("The reserve is countersigned."))
    return _page(row, signature=form)


@blueprint.post(f"{ADDRESS}/withdraw")
@for_captains
def withdraw(dispute_id: int) -> ResponseReturnValue:
    filing.withdraw(current_actor(), dispute_id)
    return _done(dispute_id, _("It is withdrawn."))


@blueprint.post(f"{ADDRESS}/outcome")
@for_rtn
def decide(dispute_id: int) -> ResponseReturnValue:
    row = dispute_by_id(dispute_id)
    form = _with_boards(OutcomeForm(), row)

    def save() -> None:
        outcome, reason, repeated = DisputeOutcome(form.outcome.data), form.reason.data or "", bool(row.outcome)
        if outcomes.decide(current_actor(), dispute_id, outcome, reason, form.remedy(), seen()):
            notify(_("The outcome is recorded and applied."))
        elif not repeated:
            notify(_("The outcome is recorded. It changes no finding, result or amount."))

    if form.saved_by(save):
        return redirect(url_for(".case", dispute_id=dispute_id))
    return _page(row, outcome=form)


@blueprint.post(f"{ADDRESS}/deposit")
@for_rtn
def deposit(dispute_id: int) -> ResponseReturnValue:
    state = sent_value("deposit", Deposit)
    if state is None:
        raise UserError(_("Say whether the deposit was received or refunded."))
    outcomes.record_deposit(current_actor(), dispute_id, state)
    return _done(dispute_id, _("The deposit is recorded."))


def _done(dispute_id: int, message: str) -> ResponseReturnValue:
    notify(message)
    return redirect(url_for(".case", dispute_id=dispute_id))


def _with_boards(form: OutcomeForm, row: DisputeRow) -> OutcomeForm:
    form.offer(row.match.series.rules.boards if row.match else 0)
    return form


def _may_sign(row: DisputeRow) -> bool:
    """The RTN may still record a countersignature that came by post."""
    actor, deadline = current_actor(), row.signature_deadline
    if deadline is None or row.opponent is None or row.outcome or row.version:
        return False
    return actor.has(Role.RTN) or (actor.acts_for(row.opponent.club_id) and deadline.met_by(clock.now()))


def _page(row: DisputeRow, signature: SignatureForm | None = None, outcome: OutcomeForm | None = None) -> str:
    """A form that was refused is shown again, even if its step is no longer possible."""
    ground = DisputeGround.of(row)
    if signature is None and _may_sign(row):
        signature = SignatureForm(formdata=None)
    if outcome is None and current_actor().has(Role.RTN) and not row.outcome:
        outcome = _with_boards(OutcomeForm(formdata=None), row)
    return render_template(
        "disputes/case.html",
        dispute=row,
        ground=ground,
        signature=signature,
        outcome=outcome,
        sets_result=may_set_result(ground),
        fine=fine_at_stake(ground),
        applied=[ruling_numbered(row.season, number) for number in row.applied],
        appeals=appeals_against(row.season_id, dispute=row.number),
    )


def _describe(values: Mapping[str, Any]) -> dict[str, str | datetime]:
    readers: dict[str, tuple[str, Callable[[str], str | datetime]]] = {
        "posted_at": (_("Sent by post"), datetime.fromisoformat),
        "facts_on": (_("Day of the facts"), lambda value: figures.day(date.fromisoformat(value))),
        "closed_at": (_("Since"), datetime.fromisoformat),
        "outcome": (_("Outcome"), lambda value: outcome_name(DisputeOutcome(value))),
        "deposit": (_("Deposit"), lambda value: deposit_name(Deposit(value))),
    }
    return {label: read(values[key]) for key, (label, read) in readers.items() if key in values}


register("dispute-filed", lazy_gettext("Filed"), _describe)
register("dispute-countersigned", lazy_gettext("Countersigned"), _describe)
register("dispute-referred", lazy_gettext("Passed to the {director} without a countersignature"), _describe)
register("dispute-withdrawn", lazy_gettext("Withdrawn"), _describe)
register("dispute-decided", lazy_gettext("Decided"), _describe)
register("dispute-deposit", lazy_gettext("Deposit recorded"), _describe)
register("became-final", lazy_gettext("Final: the time to appeal is over"), _describe)
register("appeal-window-closed", lazy_gettext("The time to appeal is over"), _describe)
register(
    "circular-sent", lazy_gettext("Sent"), labelled(clubs=lazy_gettext("Clubs"), recipients=lazy_gettext("Recipients"))
)
