"""Appointing arbiters, an arbiter's own pages, and the lists of appointments and allowances."""

from typing import Any

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.accounts.queries import contacts_of
from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web.access import anyone, current_actor, for_rtn, roles
from interclub.core.web.forms import notify, optional_id, sent_text, sent_value, tried, was_sent
from interclub.core.web.history import labelled, register
from interclub.core.web.parts import needs
from interclub.league.access import named_or_latest
from interclub.league.arbiters import operations, queries
from interclub.league.arbiters.forms import KEEP, ArbiterReportForm, arbiters_form
from interclub.league.arbiters.models import DutyRow, duties_where, earlier_reports_where
from interclub.league.arbiters.queries.allowances import visit_of, visits_by_arbiter, visits_of
from interclub.league.hall.queries.conditions import in_same_hall
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.people.queries.initials import Initials
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import all_seasons, season_named

blueprint = Blueprint("arbiters", __name__)
needs(Part.ARBITERS)(blueprint)

register("arbiter-appointed", lazy_gettext("Arbiter changed"), labelled(arbiter=lazy_gettext("Arbiter")))
_REPORT = labelled(report=lazy_gettext("Report"), kilometres=lazy_gettext("Kilometres"))
register("arbiter-reported", lazy_gettext("Report filed"), _REPORT)
register("arbiter-report-withdrawn", lazy_gettext("Report withdrawn"), _REPORT)


@blueprint.get("/seasons/<season>/arbiters")
@anyone
def published(season: str) -> str:
    row = season_named(season)
    rounds = queries.published_rounds(row)
    return render_template(
        "arbiters/published.html", season=row, seasons=all_seasons(), rounds=rounds, initials=Initials()
    )


@blueprint.get("/me/arbiter")
@roles(Role.ARBITER)
def mine() -> str:
    user_id = current_actor().user_id or 0
    duties = duties_where(DutyRow.user_id == user_id)
    ahead = [duty for duty in duties if not (duty.reported_at or duty.match.bye or duty.match.season.closed_at)]
    return render_template(
        "arbiters/mine.html",
        ahead=ahead,
        hindrances=queries.hindrances(ahead),
        visits=visits_of(user_id),
        contacts=contacts_of([team for duty in ahead for team in duty.match.teams]),
    )


@blueprint.route("/matches/<int:match_id>/arbiter-report", methods=["GET", "POST"])
@roles(Role.ARBITER, Role.RTN)
def report(match_id: int) -> ResponseReturnValue:
    actor = current_actor()
    duty = queries.own_duty(actor, match_id)
    visit = visit_of(duty)
    is_known = any(one.reported_at for one in visit.reports)
    form = ArbiterReportForm(report=duty.report, kilometres=visit.kilometres if is_known else None)
    if form.saved_by(
        lambda: operations.file_report(actor, match_id, form.report.data or "", form.kilometres.data or 0)
    ):
        notify(_("The report is filed."))
        return redirect(request.path)
    page = render_template("arbiters/report.html", form=form, match=duty.match, duty=duty, visit=visit)
    return page, 400 if form.errors else 200


@blueprint.post("/desk/matches/<int:match_id>/arbiter-report/withdraw")
@for_rtn
def withdraw_report(match_id: int) -> ResponseReturnValue:
    earlier_id = (sent_value("earlier", int) or 0) if was_sent("earlier") else None
    tried(lambda: operations.withdraw_report(current_actor(), match_id, earlier_id), _("The report is withdrawn."))
    return redirect(url_for(".appoint_one", match_id=match_id))


@blueprint.get("/desk/allowances")
@roles(Role.RTN, Role.TREASURER)
def allowances() -> str:
    season = named_or_latest(request.args.get("season")).main
    seasons = [one for one in all_seasons() if not one.parent_id]
    return render_template("arbiters/allowances.html", season=season, seasons=seasons, groups=visits_by_arbiter(season))


@blueprint.route("/desk/calendar/<season>/rounds/<int:calendar_round>/arbiters", methods=["GET", "POST"])
@for_rtn
def appoint(season: str, calendar_round: int) -> ResponseReturnValue:
    row = season_named(season)
    matches, others = queries.round_choices(row, calendar_round, request.args.get("also", type=int))
    return _appointing(matches, season=row, number=calendar_round, others=others)


@blueprint.route("/desk/matches/<int:match_id>/arbiter", methods=["GET", "POST"])
@for_rtn
def appoint_one(match_id: int) -> ResponseReturnValue:
    match = match_by_id(match_id)
    beside = [one for one in in_same_hall(match) if one is not match] if match.is_dated else []
    earlier = earlier_reports_where(MatchRow.id == match_id)
    return _appointing([match, *beside], season=match.season, earlier=earlier)


def _appointing(matches: list[MatchRow], **about: Any) -> ResponseReturnValue:
    duties = queries.duties_of(matches)
    form = arbiters_form(matches, duties)

    def save() -> None:
        chosen = {match.id: form[f"match-{match.id}"].data for match in matches}
        wanted = {key: optional_id(one) for key, one in chosen.items() if one != KEEP}
        operations.assign(current_actor(), wanted, {key: sent_text(f"seen-{key}") for key in wanted})
        notify(_("The arbiters are saved. Those who are concerned get a mail."))

    if form.saved_by(save):
        return redirect(request.path)
    about |= {"matches": matches, "appointment": queries.appointment}
    about["hindrances"] = queries.hindrances(duties.values())
    return render_template("arbiters/appoint.html", form=form, duties=duties, **about), 400 if form.errors else 200


def install(app: Flask) -> None:
    for helper in (queries.needs_arbiter, queries.duties_of, queries.play_offs_without_arbiter):
        app.add_template_global(helper)
    app.register_blueprint(blueprint)
