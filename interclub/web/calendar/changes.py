"""Proposing, asking for and deciding on another time or place for one match."""

from flask import abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub import clock
from interclub.language import _
from interclub.rules.common.results import Side
from interclub.services.calendar import agreements, changes, postponements
from interclub.store.accounts import Role
from interclub.store.calendar import change_by_id
from interclub.store.matches import MatchRow, match_by_id, matches_where, of_clubs
from interclub.store.people import members
from interclub.store.seasons import all_seasons, club_names
from interclub.web.access import current_actor, for_captains, for_managers, for_rtn
from interclub.web.calendar import forms
from interclub.web.calendar.blueprint import blueprint, chosen_season, form_page, to_changes

CHANGE = "/calendar/changes/<int:calendar_change>"


@blueprint.get("/matches/<int:match_id>/calendar")
@for_captains
def match(match_id: int) -> str:
    actor, row = current_actor(), match_by_id(match_id)
    actor.require_club(row.home.club_id if actor.acts_for(row.home.club_id) else row.away.club_id)
    return render_template("calendar/match.html", match=row)


@blueprint.get("/me/clubs/<int:club_id>/calendar")
@for_captains
def club(club_id: int) -> str:
    current_actor().require_club(club_id)
    season, now = chosen_season(), clock.now()
    own = (MatchRow.season_id == season.id, of_clubs([club_id]))
    return render_template(
        "calendar/club.html",
        season=season,
        seasons=all_seasons(),
        club_id=club_id,
        name=club_names(season).get(club_id, ""),
        standings=changes.standings(now, *own),
        matches=[row for row in matches_where(*own) if not changes.obstacle(row, now)],
    )


@blueprint.route("/matches/<int:match_id>/<side:side>/propose", methods=["GET", "POST"])
@for_managers
def propose(match_id: int, side: Side) -> ResponseReturnValue:
    actor = current_actor()
    row = changes.managed_match(actor, match_id, side)
    form = forms.ProposalForm(starts_at=forms.typed(row.starts_at), venue=row.venue)
    if form.saved_by(
        lambda: agreements.propose(actor, match_id, side, form.starts_at.value, **form.texts("venue", "note"))
    ):
        flash(_("The other club gets your proposal by mail. The match moves once it agrees."), "success")
        return to_changes(match_id)
    return form_page("propose", form, match=row)


@blueprint.route("/matches/<int:match_id>/<side:side>/postpone", methods=["GET", "POST"])
@for_managers
def postpone(match_id: int, side: Side) -> ResponseReturnValue:
    actor = current_actor()
    row, form = changes.managed_match(actor, match_id, side), forms.PostponementForm()
    listed = postponements.listed_players(row, side)
    people = members(row.season_id, listed)
    form.players.choices = [SelectChoice(player, people[player].name) for player in listed]

    def save() -> None:
        day = forms.given(form.entered_on.value)
        postponements.ask(actor, match_id, side, form.players.data or (), day, **form.texts("event"))
        flash(_("The RTN gets your request by mail."), "success")

    return to_changes(match_id) if form.saved_by(save) else form_page("postpone", form, match=row)


@blueprint.post(f"{CHANGE}/answer")
@for_managers
def answer(calendar_change: int) -> ResponseReturnValue:
    actor, change = current_actor(), change_by_id(calendar_change)
    actor.require_club(change.opponent.club_id, Role.CLUB)
    if request.form.get("answer") not in ("agree", "decline"):
        abort(400)
    agree = request.form["answer"] == "agree"
    agreements.answer(actor, change.id, agree=agree)
    flash(_("The match is moved, and the RTN is told.") if agree else _("The match stays as it is."), "success")
    return to_changes(change.match_id)


@blueprint.post(f"{CHANGE}/withdraw")
@for_managers
def withdraw(calendar_change: int) -> ResponseReturnValue:
    changes.withdraw(current_actor(), calendar_change)
    flash(_("It is withdrawn."), "success")
    return to_changes(change_by_id(calendar_change).match_id)


@blueprint.route(f"{CHANGE}/object", methods=["GET", "POST"])
@for_rtn
def object_to(calendar_change: int) -> ResponseReturnValue:
    change, form = change_by_id(calendar_change), forms.ReasonForm()
    if form.saved_by(lambda: agreements.object_to(current_actor(), change.id, **form.texts("reason"))):
        flash(_("The match is moved back, and both clubs get a mail."), "success")
        return to_changes(change.match_id)
    return form_page("decide", form, match=change.match, change=change, name=_("Object"))


@blueprint.route(f"{CHANGE}/refuse", methods=["GET", "POST"])
@for_rtn
def refuse(calendar_change: int) -> ResponseReturnValue:
    change, form = change_by_id(calendar_change), forms.ReasonForm()
    if form.saved_by(lambda: postponements.refuse(current_actor(), change.id, **form.texts("reason"))):
        flash(_("The request is refused, and both clubs get a mail."), "success")
        return to_changes(change.match_id)
    return form_page("decide", form, match=change.match, change=change, name=_("Refuse"))


@blueprint.route(f"{CHANGE}/grant", methods=["GET", "POST"])
@for_rtn
def grant(calendar_change: int) -> ResponseReturnValue:
    change = change_by_id(calendar_change)
    form = forms.day_form(postponements.reserve_dates(change.match, clock.now()))
    if form.saved_by(lambda: postponements.grant(current_actor(), change.id, form.chosen)):
        flash(_("The match is postponed, and both clubs get a mail."), "success")
        return to_changes(change.match_id)
    return form_page("decide", form, match=change.match, change=change, name=_("Postpone the match"))
