"""A club's pages on its teams, venues and wishes, and the RTN's on who has entered and on closing the entries."""

from collections import Counter

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub.core import clock
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_captains, for_managers, for_rtn
from interclub.core.web.forms import Form, notify, seen, sent_text, tried
from interclub.finance.queries.ledgers import debts
from interclub.league.amendments.queries.teams import bye_places, fillings, reasons_to_stay_published
from interclub.league.entries import forms
from interclub.league.entries.models import entries_of, site_rows
from interclub.league.entries.operations import closing, teams, venues, wishes
from interclub.league.entries.queries import club as access
from interclub.league.entries.queries import progress
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.club import club_in, managed_club, subject, why_shut
from interclub.league.entries.queries.outlook import DivisionsPreview
from interclub.rules.league.rulebook import Part
from interclub.rules.league.site import Wish, WishKind
from interclub.seasons.models import SeasonClub, SeasonRow, Stage, any_season_named, club_names, teams_of
from interclub.seasons.zones import local_today

blueprint = Blueprint("entries", __name__)
blueprint.add_app_template_global(access.why_overdue)


ADDRESS = "/me/clubs/<club:club_id>/entry/<season_name>"
SEASON = "/desk/entries/<season_name>"


@blueprint.get(ADDRESS)
@for_captains
def club(club_id: int, season_name: str) -> str:
    actor, now = current_actor(), clock.now()
    actor.require_club(club_id)
    season = any_season_named(season_name)
    own, entry = club_in(season, club_id), access.entry_of(season, club_id)
    is_open = season.stage is Stage.ENTRIES
    return render_template(
        "entries/club.html",
        season=season,
        club=own,
        entry=entry,
        terms=access.EntryTerms.of(Allowances.load(season, now).of(club_id), entry.requests, entry)
        if entry and is_open
        else None,
        rows=teams_of(season),
        labels=access.team_labels(season, club_id),
        shut=why_shut(season, now, for_rtn=actor.has(Role.RTN)),
        sites=site_rows(season, club_id),
        has_given=any(row.record.is_complete for row in site_rows(season, club_id)),
        proposed=access.proposed(season, club_id),
        homes=access.homes_of(season, club_id),
        wishes=access.club_wishes(season, club_id),
        overdue=access.blocking_returns(season, now, club_id).get(club_id, ()),
        manages=actor.acts_for(club_id, Role.CLUB),
        subject=subject(season, club_id),
    )


@blueprint.get(f"{ADDRESS}/start")
@for_captains
def start(club_id: int, season_name: str) -> Response:
    """Where the checklist leads: to the form for a manager, and to the overview for a captain."""
    actor = current_actor()
    actor.require_club(club_id)
    return redirect(
        url_for(".enter" if actor.acts_for(club_id, Role.CLUB) else ".club", club_id=club_id, season_name=season_name)
    )


@blueprint.route(f"{ADDRESS}/teams", methods=["GET", "POST"])
@for_managers
def enter(club_id: int, season_name: str) -> ResponseReturnValue:
    """The first time that a choice is sent, the page shows its fees. Only what it has shown can be confirmed."""
    actor, now = current_actor(), clock.now()
    season, own = _managed(club_id, season_name)
    if shut := why_shut(season, now, for_rtn=actor.has(Role.RTN)):
        notify(shut, "error")
        return redirect(_home(season, own))
    allowances = Allowances.load(season, now)
    form = forms.entry_form(allowances.of(club_id), access.entry_of(season, club_id))
    waiver = form.waiver.data or ""
    if form.saved_by(lambda: teams.enter(actor, season, club_id, form.requests(), seen=seen(), waiver=waiver)):
        return _saved(season, own, _("The entry is saved."))
    if form.unconfirmed and not seen():
        form.form_errors.clear()
    values = {"allowances": allowances, "terms": form.unconfirmed, "debt": access.debt_of(season, club_id, now)}
    overdue = access.blocking_returns(season, now, club_id).get(club_id, ())
    return render_template("entries/enter.html", season=season, club=own, form=form, overdue=overdue, **values)


@blueprint.route(f"{ADDRESS}/venues/new", methods=["GET", "POST"], endpoint="add_venue")
@blueprint.route(f"{ADDRESS}/venues/<int:site_id>", methods=["GET", "POST"])
@for_managers
def venue(club_id: int, season_name: str, site_id: int | None = None) -> ResponseReturnValue:
    season, own = _managed(club_id, season_name)
    row = None if site_id is None else access.venue_of(season, club_id, site_id)
    form = forms.VenueForm.showing(
        row,
        "" if row is None and site_rows(season, club_id) else own.postcode,
        by_postcode=season.rulebook.has(Part.BELGIUM),
    )
    if form.saved_by(lambda: venues.save_venue(current_actor(), season, form.site(club_id), site_id)):
        return _saved(season, own, _("The venue is saved."))
    return _form_page(season, own, form, _("Change the venue") if row else _("Add a venue"))


@blueprint.post(f"{ADDRESS}/venues/<int:site_id>/remove")
@for_managers
def remove_venue(club_id: int, season_name: str, site_id: int) -> Response:
    season, own = _managed(club_id, season_name)
    tried(lambda: venues.remove_venue(current_actor(), season, club_id, site_id), _("The venue is removed."))
    return redirect(_home(season, own))


@blueprint.post(f"{ADDRESS}/venues/as-before")
@for_managers
def same_venues(club_id: int, season_name: str) -> Response:
    season, own = _managed(club_id, season_name)
    tried(
        lambda: venues.take_proposed(current_actor(), season, club_id, seen()),
        _("Last season's venues are taken over."),
    )
    return redirect(_home(season, own))


@blueprint.route(f"{ADDRESS}/homes", methods=["GET", "POST"])
@for_managers
def homes(club_id: int, season_name: str) -> ResponseReturnValue:
    season, own = _managed(club_id, season_name)
    current = access.homes_of(season, club_id)
    form = forms.homes_form(access.team_labels(season, club_id), current, site_rows(season, club_id))

    def save() -> None:
        chosen = {key: int(form[forms.field_name(key)].data) for key in current}
        venues.set_homes(current_actor(), season, club_id, chosen)

    if form.saved_by(save):
        return _saved(season, own, _("Each team has its venue."))
    return _form_page(season, own, form, _("Choose each team's venue"))


@blueprint.route(f"{ADDRESS}/wishes/new", methods=["GET", "POST"])
@for_managers
def add_wish(club_id: int, season_name: str) -> ResponseReturnValue:
    season, own = _managed(club_id, season_name)
    form = forms.WishForm.among(access.team_labels(season, club_id))

    def save() -> None:
        wish = Wish(WishKind(form.kind.data), (form.first.data, form.second.data))
        wishes.add_wish(current_actor(), season, club_id, wish)

    if form.saved_by(save):
        return _saved(season, own, _("The wish is saved."))
    return _form_page(season, own, form, _("Add a wish"))


@blueprint.post(f"{ADDRESS}/wishes/<int:wish_id>/remove")
@for_managers
def remove_wish(club_id: int, season_name: str, wish_id: int) -> Response:
    season, own = _managed(club_id, season_name)
    tried(lambda: wishes.remove_wish(current_actor(), season, club_id, wish_id), _("The wish is removed."))
    return redirect(_home(season, own))


def _managed(club_id: int, name: str) -> tuple[SeasonRow, SeasonClub]:
    season = any_season_named(name)
    return season, managed_club(current_actor(), season, club_id)


def _home(season: SeasonRow, own: SeasonClub) -> str:
    return url_for("entries.club", club_id=own.id, season_name=season.name)


def _saved(season: SeasonRow, own: SeasonClub, message: str) -> Response:
    notify(message)
    return redirect(_home(season, own))


def _form_page(season: SeasonRow, own: SeasonClub, form: Form, title: str) -> str:
    return render_template("entries/form.html", season=season, club=own, form=form, title=title)


@blueprint.get(SEASON)
@for_rtn
def index(season_name: str) -> str:
    season = any_season_named(season_name)
    entries, is_open = entries_of(season), season.stage is Stage.ENTRIES
    counts = Counter(team.club_id for team in teams_of(season).values())
    return render_template(
        "entries/index.html",
        season=season,
        clubs=club_names(season),
        entries=entries,
        counts={club_id: len(entry.requests) for club_id, entry in entries.items()} if is_open else counts,
        silent=progress.silent_clubs(season) if is_open else (),
        homeless=progress.homeless_clubs(season),
        debts=debts(local_today(season)),
        overdue=access.blocking_returns(season, clock.now()),
        subject=subject(season),
    )


@blueprint.get(f"{SEASON}/divisions")
@for_rtn
def divisions(season_name: str) -> str:
    season = any_season_named(season_name)
    if season.stage is not Stage.ENTRIES:
        return _teams(season)
    outlook = DivisionsPreview.load(season, clock.now())
    values = {"room": outlook.room, "silent": progress.silent_clubs(season), "subject": subject(season)}
    return render_template("entries/divisions.html", season=season, outlook=outlook, **values)


def _teams(season: SeasonRow) -> str:
    running, now = season.stage is Stage.RUNNING, clock.now()
    return render_template(
        "entries/settled.html",
        season=season,
        teams=teams_of(season).values(),
        fillings={} if running else fillings(season, now),
        may_add=not running or bye_places(season),
        stays_published=next(reasons_to_stay_published(season, now), None),
        subject=subject(season),
    )


@blueprint.post(f"{SEASON}/lot")
@for_rtn
def lot(season_name: str) -> ResponseReturnValue:
    season, winner, reason = any_season_named(season_name), sent_text("winner"), sent_text("reason")
    if tried(lambda: closing.record_lot(current_actor(), season, winner, reason, seen()), _("The lot is recorded.")):
        return redirect(url_for(".divisions", season_name=season_name))
    return divisions(season_name), 400


@blueprint.post(f"{SEASON}/close")
@for_rtn
def close(season_name: str) -> Response:
    season = any_season_named(season_name)
    if tried(lambda: closing.close_entries(current_actor(), season, seen()), _("The entries are closed.")):
        return redirect(url_for("checklist.index", season=season_name))
    return redirect(url_for(".divisions", season_name=season_name))
