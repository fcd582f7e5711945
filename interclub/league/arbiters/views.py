"""Appointing arbiters, an arbiter's own pages, and the list of allowances."""

from collections import defaultdict

from flask import Blueprint, Flask, redirect, render_template, request
from flask.typing import ResponseReturnValue

from interclub.accounts.queries import contacts_of
from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_rtn, roles
from interclub.core.web.forms import notify, optional_id, sent_text
from interclub.core.web.history import labelled, register
from interclub.core.web.parts import needs
from interclub.league.access import named_or_latest
from interclub.league.arbiters import operations
from interclub.league.arbiters.forms import KEEP, ArbiterReportForm, arbiters_form
from interclub.league.arbiters.models import DutyRow, duties_where
from interclub.league.arbiters.queries import allowance_of, appointment, clashes, own_duty
from interclub.league.models.matches import MatchRow, round_matches
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import all_seasons, season_named

blueprint = Blueprint("arbiters", __name__)
needs(Part.ARBITERS)(blueprint)

register("arbiter-appointed", lazy_gettext("Arbiter changed"), labelled(arbiter=lazy_gettext("Arbiter")))
register(
    "arbiter-reported",
    lazy_gettext("Report filed"),
    labelled(report=lazy_gettext("Report"), kilometres=lazy_gettext("Kilometres")),
)


@blueprint.get("/me/arbiter")
@roles(Role.ARBITER)
def mine() -> str:
    duties = duties_where(DutyRow.user_id == current_actor().user_id)
    ahead = [duty for duty in duties if not (duty.reported_at or duty.match.bye or duty.match.season.closed_at)]
    return render_template(
        "arbiters/mine.html",
        ahead=ahead,
        reported=[duty for duty in duties if duty.reported_at],
        contacts=contacts_of([team for duty in ahead for team in duty.match.teams]),
    )


@blueprint.route("/matches/<int:match_id>/arbiter-report", methods=["GET", "POST"])
@roles(Role.ARBITER, Role.RTN)
def report(match_id: int) -> ResponseReturnValue:
    actor = current_actor()
    duty = own_duty(actor, match_id)
    form = ArbiterReportForm(obj=duty if duty.reported_at else None)
    if form.saved_by(
        lambda: operations.file_report(actor, match_id, form.report.data or "", form.kilometres.data or 0)
    ):
        notify(_("The report is filed."))
        return redirect(request.path)
    return render_template("arbiters/report.html", form=form, match=duty.match, duty=duty), 400 if form.errors else 200


@blueprint.get("/desk/allowances")
@roles(Role.RTN, Role.TREASURER)
def allowances() -> str:
    season = named_or_latest(request.args.get("season"))
    by_arbiter: dict[tuple[str, int], list[DutyRow]] = defaultdict(list)
    for duty in duties_where(MatchRow.season_id == season.id, DutyRow.reported_at.is_not(None)):
        by_arbiter[duty.label, duty.user_id or 0].append(duty)
    groups = [by_arbiter[key] for key in sorted(by_arbiter)]
    return render_template("arbiters/allowances.html", season=season, seasons=all_seasons(), groups=groups)


@blueprint.route("/desk/calendar/<season>/rounds/<int:calendar_round>/arbiters", methods=["GET", "POST"])
@for_rtn
def appoint(season: str, calendar_round: int) -> ResponseReturnValue:
    row = season_named(season)
    matches = round_matches(row, row.rulebook.arbiters.divisions, calendar_round)
    duties = {duty.match_id: duty for duty in duties_where(MatchRow.id.in_([match.id for match in matches]))}
    form = arbiters_form(matches, duties)

    def save() -> None:
        chosen = {match.id: form[f"match-{match.id}"].data for match in matches}
        wanted = {key: optional_id(one) for key, one in chosen.items() if one != KEEP}
        operations.assign(current_actor(), wanted, {key: sent_text(f"seen-{key}") for key in wanted})
        notify(_("The arbiters are saved. Those who are concerned get a mail."))

    if form.saved_by(save):
        return redirect(request.path)
    about = {"season": row, "number": calendar_round, "matches": matches, "appointment": appointment}
    page = render_template("arbiters/appoint.html", form=form, duties=duties, clashes=clashes(duties.values()), **about)
    return page, 400 if form.errors else 200


def install(app: Flask) -> None:
    app.jinja_env.filters["allowance"] = allowance_of
    app.register_blueprint(blueprint)
