"""A club's own page: its accounts, its venue and the contact of each team."""

from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField

from interclub.accounts import queries
from interclub.accounts.queries.invitations import awaited_by
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_managers
from interclub.core.web.forms import Form, notify, optional_id
from interclub.league.entries.models import site_rows
from interclub.league.entries.operations.contacts import set_contacts
from interclub.league.entries.queries.contacts import entry_of, possible_contacts, season_of, teams_of
from interclub.seasons.models import SeasonClub, Stage, TeamRow

blueprint = Blueprint("club_admin", __name__, url_prefix="/manage/clubs")


@blueprint.get("/")
@for_managers
def index() -> ResponseReturnValue:
    actor = current_actor()
    own = [club for club in queries.clubs_managed(actor) if actor.acts_for(club.id, Role.CLUB)]
    if len(own) == 1:
        return redirect(url_for(".edit", club_id=own[0].id))
    return render_template("entries/contacts_index.html", clubs=own)


@blueprint.route("/<club:club_id>", methods=["GET", "POST"])
@for_managers
def edit(club_id: int) -> ResponseReturnValue:
    current_actor().require_club(club_id, Role.CLUB)
    club = queries.club_by_id(club_id)
    entry = entry_of(club_id)
    season = season_of(entry) if entry else None
    teams = teams_of(entry) if entry else []
    form = _form(entry, teams) if entry else None
    if form and form.saved_by(lambda: _save(club_id, form, teams)):
        notify(_("The contacts are saved."))
        return redirect(url_for(".edit", club_id=club_id))
    people = {
        "users": queries.accounts_of(club_id),
        "offers": awaited_by(current_actor(), club_id=club_id),
    }
    return render_template(
        "entries/contacts.html",
        club=club,
        form=form,
        season=season,
        teams=teams,
        sites=site_rows(season, club_id) if season else (),
        subject=queries.club_subject(club_id),
        **people,
    )


def _form(club: SeasonClub, teams: Sequence[TeamRow]) -> Form:
    class ClubForm(Form):
        pass

    choices = [SelectChoice("", _("Nobody yet"))]
    choices += [SelectChoice(str(user.id), user.label) for user in possible_contacts(club.id)]
    for team in teams:
        label = _("Contact for %(team)s (%(series)s)", team=team.name, series=team.series.code)
        if season_of(club).stage is not Stage.RUNNING:
            label = _("Contact for %(team)s", team=team.name)
        field = SelectField(label, choices=choices, coerce=optional_id, default=team.captain_id)
        setattr(ClubForm, _field_name(team), field)
    return ClubForm()


def _field_name(team: TeamRow) -> str:
    return f"team{team.id}"


def _save(club_id: int, form: Form, teams: Sequence[TeamRow]) -> None:
    contacts = {team.id: form[_field_name(team)].data for team in teams}
    set_contacts(current_actor(), club_id, contacts)
