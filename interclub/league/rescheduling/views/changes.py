"""Proposing, asking for and deciding on another time or place for one match."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core import clock
from interclub.core.language import _
from interclub.core.web.access import current_actor, for_captains, for_managers, for_rtn
from interclub.core.web.forms import notify, seen, sent_text, tried
from interclub.league.access import named_or_latest
from interclub.league.models.matches import WITH_SERIES, MatchRow, match_by_id, matches_where, of_club_in
from interclub.league.models.rescheduling import change_by_id
from interclub.league.rescheduling import forms, queries
from interclub.league.rescheduling.operations import agreements, changes, postponements
from interclub.league.rescheduling.views import blueprint, form_page, to_changes
from interclub.people.models.people import members
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import day_in_season, notice_days
from interclub.seasons.models import all_seasons, club_names

CHANGE = "/calendar/changes/<int:calendar_change>"


@blueprint.get("/matches/<int:match_id>/calendar")
@for_captains
def match(match_id: int) -> str:
    actor, row = current_actor(), match_by_id(match_id)
    actor.require_club(row.home.club_id if actor.acts_for(row.home.club_id) else row.away.club_id)
    now = clock.now()
    no_proposal = queries.proposal_obstacle(actor, row, queries.standings(now, MatchRow.id == row.id), now)
    return render_template("rescheduling/match.html", match=row, no_proposal=no_proposal)


@blueprint.get("/me/clubs/<club:club_id>/calendar")
@for_captains
def club(club_id: int) -> str:
    current_actor().require_club(club_id)
    season, now = named_or_latest(request.args.get("season")), clock.now()
    own = of_club_in(season, club_id)
    return render_template(
        "rescheduling/club.html",
        season=season,
        seasons=all_seasons(),
        club_id=club_id,
        name=club_names(season, club_id).get(club_id, ""),
        standings=queries.standings(now, own),
        matches=[row for row in matches_where(own, also=[WITH_SERIES]) if not queries.obstacle(row, now)],
    )


@blueprint.route("/matches/<int:match_id>/<side:side>/propose", methods=["GET", "POST"])
@for_captains
def propose(match_id: int, side: Side) -> ResponseReturnValue:
    actor = current_actor()
    row = queries.managed_match(actor, match_id, side)
    form = forms.ProposalForm(starts_at=row.starts_at, venue=row.venue, meta={"season": row.season})
    texts = form.texts("venue", "note") | {"warned": sent_text("warned")}
    if form.saved_by(lambda: agreements.propose(actor, match_id, side, form.starts_at.value, **texts)):
        if row.series.rules.moving.consent == "director":
            notify(_("Your proposal is sent. The match moves once it is approved."))
        else:
            notify(_("The other club gets your proposal by mail. The match moves once it agrees."))
        return to_changes(match_id)
    moving, rulebook = row.series.rules.moving, row.season.rulebook
    latest = day_in_season(moving.latest, row.season.first_day) if moving.latest else None
    return form_page("propose", form, match=row, moving=moving, notice=notice_days(rulebook, moving), latest=latest)


@blueprint.route("/matches/<int:match_id>/<side:side>/postpone", methods=["GET", "POST"])
@for_managers
def postpone(match_id: int, side: Side) -> ResponseReturnValue:
    actor = current_actor()
    row, form = queries.managed_match(actor, match_id, side), forms.PostponementForm()
    listed = queries.listed_players(row, side)
    people = members(row.season_id, listed)
    form.players.choices = [SelectChoice(player, people[player].name) for player in listed]

    def save() -> None:
        day = forms.given(form.entered_on.value)
        postponements.ask(actor, match_id, side, form.players.data or (), day, **form.texts("event"))
        notify(_("The {director} gets your request by mail."))

    return to_changes(match_id) if form.saved_by(save) else form_page("postpone", form, match=row)


@blueprint.post(f"{CHANGE}/answer")
@for_captains
def answer(calendar_change: int) -> ResponseReturnValue:
    actor, change = current_actor(), change_by_id(calendar_change)
    queries.require_answerer(actor, change)
    if (word := sent_text("answer")) not in ("agree", "decline"):
        abort(400)
    agree = word == "agree"
    done = _("The match is moved, and the {director} is told.") if agree else _("The match stays as it is.")
    tried(lambda: agreements.answer(actor, calendar_change, agree=agree), done)
    return to_changes(change.match_id)


@blueprint.post(f"{CHANGE}/withdraw")
@for_captains
def withdraw(calendar_change: int) -> ResponseReturnValue:
    tried(lambda: changes.withdraw(current_actor(), calendar_change), _("It is withdrawn."))
    return to_changes(change_by_id(calendar_change).match_id)


@blueprint.route(f"{CHANGE}/object", methods=["GET", "POST"])
@for_rtn
def object_to(calendar_change: int) -> ResponseReturnValue:
    change, form = change_by_id(calendar_change), forms.ChangeReasonForm()
    if form.saved_by(lambda: agreements.object_to(current_actor(), change.id, **form.texts("reason"))):
        notify(_("The match is moved back, and both clubs get a mail."))
        return to_changes(change.match_id)
    return form_page("decide", form, match=change.match, change=change, name=_("Object"))


@blueprint.route(f"{CHANGE}/refuse", methods=["GET", "POST"])
@for_rtn
def refuse(calendar_change: int) -> ResponseReturnValue:
    change, form = change_by_id(calendar_change), forms.ChangeReasonForm()
    if form.saved_by(lambda: postponements.refuse(current_actor(), change.id, **form.texts("reason"))):
        notify(_("The request is refused, and both clubs get a mail."))
        return to_changes(change.match_id)
    return form_page("decide", form, match=change.match, change=change, name=_("Refuse"))


@blueprint.route(f"{CHANGE}/grant", methods=["GET", "POST"])
@for_rtn
def grant(calendar_change: int) -> ResponseReturnValue:
    change = change_by_id(calendar_change)
    form = forms.day_form(queries.reserve_dates(change.match, clock.now()))
    if form.saved_by(lambda: postponements.grant(current_actor(), change.id, form.chosen, seen())):
        notify(_("The match is postponed, and both clubs get a mail."))
        return to_changes(change.match_id)
    facts = queries.appointments([change.match])
    return form_page("decide", form, match=change.match, change=change, name=_("Postpone the match"), facts=facts)
