"""What the members' pages share."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template
from flask.typing import ResponseReturnValue

from interclub.language import _, lazy_gettext
from interclub.services.members import register
from interclub.store.accounts import CLUB_ROLES, Role
from interclub.store.members import Office
from interclub.store.seasons import SeasonRow
from interclub.web.access import current_actor, roles
from interclub.web.forms import Form

blueprint = Blueprint("members", __name__, url_prefix="/members")
for_editors = roles(*register.EDITORS)
for_managers = roles(*register.EDITORS, Role.CLUB)
for_readers = roles(*register.EDITORS, *CLUB_ROLES)

OFFICES = {
    Office.PRESIDENT: lazy_gettext("President"),
    Office.VICE_PRESIDENT: lazy_gettext("Vice-president"),
    Office.SECRETARY: lazy_gettext("Secretary"),
    Office.TREASURER: lazy_gettext("Treasurer"),
    Office.TOURNAMENT_DIRECTOR: lazy_gettext("Tournament director"),
    Office.INTERCLUB: lazy_gettext("Interclub officer"),
}
LABELS = {
    "name": lazy_gettext("Name"),
    "postcode": lazy_gettext("Postcode"),
    "season": lazy_gettext("Season"),
    "email": lazy_gettext("Email address"),
    "phone": lazy_gettext("Phone"),
    "last_name": lazy_gettext("Last name"),
    "first_name": lazy_gettext("First name"),
    "club_id": lazy_gettext("Club"),
    "national_rating": lazy_gettext("National rating"),
    "fide_rating": lazy_gettext("FIDE rating"),
    "foreign_rating": lazy_gettext("Foreign rating"),
    "fide_id": lazy_gettext("FIDE id"),
    "birth_date": lazy_gettext("Date of birth"),
    "birth_year": lazy_gettext("Year of birth"),
    "sex": lazy_gettext("Sex"),
    "nationality": lazy_gettext("Nationality"),
    "first_affiliated": lazy_gettext("First affiliated on"),
    "affiliated_until": lazy_gettext("Affiliated until"),
    "suspended_from": lazy_gettext("Suspended from"),
    "suspended_until": lazy_gettext("Suspended until"),
    "reason": lazy_gettext("Reason"),
    "rows": lazy_gettext("Rows"),
    "players": lazy_gettext("Players added or changed"),
    "clubs": lazy_gettext("New clubs"),
}


def render(template: str, season: SeasonRow | None, **values: object) -> str:
    editor = current_actor().has(*register.EDITORS)
    may_edit = editor and season is not None and register.is_open(season)
    shared = {"season": season, "editor": editor, "may_edit": may_edit, "labels": LABELS}
    return render_template(f"members/{template}.html", **shared, **values)


def form_page(
    season: SeasonRow, form: Form, save: Callable[[], object], back: str, title: str, about: str = "", note: str = ""
) -> ResponseReturnValue:
    if form.saved_by(save):
        flash(_("Saved."), "success")
        return redirect(back)
    return render("form", season, form=form, name=title, about=about, note=note, back=back), 400 if form.errors else 200
