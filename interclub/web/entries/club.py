"""A club's own pages: its teams, its venues and its wishes."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub import clock
from interclub.language import _
from interclub.rules.league.site import Wish, WishKind
from interclub.services.entries import teams, venues, wishes
from interclub.services.entries.access import club_in, managed_club, subject, why_shut
from interclub.services.entries.allowances import Allowances
from interclub.store.accounts import Role
from interclub.store.entries import site_rows
from interclub.store.people import SeasonClub
from interclub.store.seasons import SeasonRow, Stage, any_season_named, teams_of
from interclub.web.access import current_actor, for_captains, for_managers
from interclub.web.entries import forms
from interclub.web.entries.blueprint import blueprint
from interclub.web.forms import Form, tried

ADDRESS = "/me/clubs/<int:club_id>/entry/<coming>"


@blueprint.get(ADDRESS)
@for_captains
def club(club_id: int, coming: str) -> str:
    actor, now = current_actor(), clock.now()
    actor.require_club(club_id)
    season = any_season_named(coming)
    own, entry = club_in(season, club_id), teams.entry_of(season, club_id)
    is_open = season.stage is Stage.ENTRIES
    return render_template(
        "entries/club.html",
        season=season,
        club=own,
        entry=entry,
        allowance=Allowances.load(season, now).of(club_id) if entry and is_open else None,
        rows=teams_of(season),
        labels=teams.team_labels(season, club_id),
        shut=why_shut(season, now, for_rtn=actor.has(Role.RTN)),
        sites=site_rows(season, club_id),
        proposed=venues.proposed(season, club_id),
        homes=venues.homes_of(season, club_id),
        wishes=wishes.club_wishes(season, club_id),
        manages=actor.acts_for(club_id, Role.CLUB),
        subject=subject(season, club_id),
    )


@blueprint.get(f"{ADDRESS}/start")
@for_captains
def start(club_id: int, coming: str) -> Response:
    """Where the checklist leads: to the form for a manager, and to the overview for a captain."""
    actor = current_actor()
    actor.require_club(club_id)
    return redirect(
        url_for(".enter" if actor.acts_for(club_id, Role.CLUB) else ".club", club_id=club_id, coming=coming)
    )


@blueprint.route(f"{ADDRESS}/teams", methods=["GET", "POST"])
@for_managers
def enter(club_id: int, coming: str) -> ResponseReturnValue:
    """The first time that a choice is sent, the page shows its fees. Only what it has shown can be confirmed."""
    actor, now = current_actor(), clock.now()
    season, own = _managed(club_id, coming)
    if shut := why_shut(season, now, for_rtn=actor.has(Role.RTN)):
        flash(shut, "error")
        return redirect(_home(season, own))
    allowances = Allowances.load(season, now)
    form = forms.entry_form(allowances.of(club_id), teams.entry_of(season, club_id))
    waiver, shown = form.waiver.data or "", None
    if form.saved_by(lambda: teams.check(actor, season, club_id, form.requests(), now, waiver)):
        requests = form.requests()
        shown = forms.fingerprint([(one, form.allowance.fee(one)) for one in requests])
        if request.form.get("confirm") == shown and form.saved_by(
            lambda: teams.enter(actor, season, club_id, requests, seen=form.seen, waiver=waiver)
        ):
            return _saved(season, own, _("The entry is saved."))
    values = {"allowances": allowances, "shown": shown, "debt": teams.debt_of(season, club_id, now)}
    return render_template("entries/enter.html", season=season, club=own, form=form, **values)


@blueprint.route(f"{ADDRESS}/venues/new", methods=["GET", "POST"], endpoint="add_venue")
@blueprint.route(f"{ADDRESS}/venues/<int:site_id>", methods=["GET", "POST"])
@for_managers
def venue(club_id: int, coming: str, site_id: int | None = None) -> ResponseReturnValue:
    season, own = _managed(club_id, coming)
    row = None if site_id is None else venues.venue_of(season, club_id, site_id)
    proposal = {} if site_rows(season, club_id) else {"address": own.venue, "postcode": own.postcode}
    form = forms.VenueForm.showing(row, **proposal)
    if form.saved_by(lambda: venues.save_venue(current_actor(), season, form.site(club_id), site_id)):
        return _saved(season, own, _("The venue is saved."))
    return _form_page(season, own, form, _("Change the venue") if row else _("Add a venue"))


@blueprint.post(f"{ADDRESS}/venues/<int:site_id>/remove")
@for_managers
def remove_venue(club_id: int, coming: str, site_id: int) -> Response:
    season, own = _managed(club_id, coming)
    tried(lambda: venues.remove_venue(current_actor(), season, club_id, site_id), _("The venue is removed."))
    return redirect(_home(season, own))


@blueprint.post(f"{ADDRESS}/venues/as-before")
@for_managers
def same_venues(club_id: int, coming: str) -> Response:
    season, own = _managed(club_id, coming)
    tried(lambda: venues.take_proposed(current_actor(), season, club_id), _("Last season's venues are taken over."))
    return redirect(_home(season, own))


@blueprint.route(f"{ADDRESS}/homes", methods=["GET", "POST"])
@for_managers
def homes(club_id: int, coming: str) -> ResponseReturnValue:
    season, own = _managed(club_id, coming)
    current = venues.homes_of(season, club_id)
    form = forms.homes_form(teams.team_labels(season, club_id), current, site_rows(season, club_id))

    def save() -> None:
        chosen = {key: int(form[forms.field_name(key)].data) for key in current}
        venues.set_homes(current_actor(), season, club_id, chosen)

    if form.saved_by(save):
        return _saved(season, own, _("Each team has its venue."))
    return _form_page(season, own, form, _("Choose each team's venue"))


@blueprint.route(f"{ADDRESS}/wishes/new", methods=["GET", "POST"])
@for_managers
def add_wish(club_id: int, coming: str) -> ResponseReturnValue:
    season, own = _managed(club_id, coming)
    form = forms.WishForm.among(teams.team_labels(season, club_id))

    def save() -> None:
        wish = Wish(WishKind(form.kind.data), (form.first.data, form.second.data))
        wishes.add_wish(current_actor(), season, club_id, wish)

    if form.saved_by(save):
        return _saved(season, own, _("The wish is saved."))
    return _form_page(season, own, form, _("Add a wish"))


@blueprint.post(f"{ADDRESS}/wishes/<int:wish_id>/remove")
@for_managers
def remove_wish(club_id: int, coming: str, wish_id: int) -> Response:
    season, own = _managed(club_id, coming)
    tried(lambda: wishes.remove_wish(current_actor(), season, club_id, wish_id), _("The wish is removed."))
    return redirect(_home(season, own))


def _managed(club_id: int, name: str) -> tuple[SeasonRow, SeasonClub]:
    season = any_season_named(name)
    return season, managed_club(current_actor(), season, club_id)


def _home(season: SeasonRow, own: SeasonClub) -> str:
    return url_for("entries.club", club_id=own.id, coming=season.name)


def _saved(season: SeasonRow, own: SeasonClub, message: str) -> Response:
    flash(message, "success")
    return redirect(_home(season, own))


def _form_page(season: SeasonRow, own: SeasonClub, form: Form, title: str) -> str:
    return render_template("entries/form.html", season=season, club=own, form=form, title=title)
