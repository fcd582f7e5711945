"""A club's own page: its accounts, its venue and the contact of each team."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField, StringField

from interclub.errors import NotFoundError
from interclub.language import _, lazy_gettext
from interclub.services import clubs, directory
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.people import ClubRow, SeasonClub
from interclub.store.seasons import TeamRow
from interclub.web.access import current_actor, for_managers
from interclub.web.forms import Form, optional_id

blueprint = Blueprint("club_admin", __name__, url_prefix="/manage/clubs")


@blueprint.get("/")
@for_managers
def index() -> ResponseReturnValue:
    actor = current_actor()
    own = [club for club in directory.clubs_managed(actor) if actor.acts_for(club.id, Role.CLUB)]
    if len(own) == 1:
        return redirect(url_for(".edit", club_id=own[0].id))
    return render_template("accounts/clubs.html", clubs=own)


@blueprint.route("/<int:club_id>", methods=["GET", "POST"])
@for_managers
def edit(club_id: int) -> ResponseReturnValue:
    current_actor().require_club(club_id, Role.CLUB)
    club = db.session.get(ClubRow, club_id)
    if club is None:
        raise NotFoundError(_("There is no club %(club)s.", club=club_id))
    entry = clubs.entry_of(club_id)
    teams = clubs.teams_of(entry) if entry else []
    form = _form(entry, teams) if entry else None
    if form and form.saved_by(lambda: _save(club_id, form, teams)):
        flash(_("The venue and the contacts are saved."), "good")
        return redirect(url_for(".edit", club_id=club_id))
    users = directory.accounts_of(club_id)
    return render_template("accounts/club.html", club=club, form=form, users=users, subject=clubs.subject(club_id))


def _form(club: SeasonClub, teams: Sequence[TeamRow]) -> Form:
    class ClubForm(Form):
        venue = StringField(lazy_gettext("Venue"), description=lazy_gettext("The hall's name and address."))

    choices = [SelectChoice("", _("Nobody yet"))]
    choices += [SelectChoice(str(user.id), user.label) for user in clubs.possible_contacts(club.id)]
    for team in teams:
        label = _("Contact for %(team)s (%(series)s)", team=team.name, series=team.series.code)
        field = SelectField(label, choices=choices, coerce=optional_id, default=team.captain_id)
        setattr(ClubForm, _field_name(team), field)
    return ClubForm(venue=club.venue)


def _field_name(team: TeamRow) -> str:
    return f"team{team.id}"


def _save(club_id: int, form: Form, teams: Sequence[TeamRow]) -> None:
    contacts = {team.id: form[_field_name(team)].data for team in teams}
    clubs.edit_club(current_actor(), club_id, form["venue"].data or "", contacts)
