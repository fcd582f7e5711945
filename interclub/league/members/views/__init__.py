"""Clubs, officers and players, and the lists that they are imported from."""

from collections.abc import Callable

from flask import Blueprint, Flask, redirect, render_template
from flask.typing import ResponseReturnValue

from interclub.core.language import _
from interclub.core.users import CLUB_ROLES, Role
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import Form
from interclub.core.web.pages import import_pages
from interclub.league.members.labels import AUTHORITIES, BARS, LABELS
from interclub.league.members.queries import register
from interclub.people.queries.clearance import scope_names
from interclub.seasons.models import SeasonRow

blueprint = Blueprint("members", __name__, url_prefix="/members")
for_editors = roles(*register.EDITORS)
for_managers = roles(*register.EDITORS, Role.CLUB)
for_readers = roles(*register.EDITORS, *CLUB_ROLES)


def render(template: str, season: SeasonRow | None, **values: object) -> str:
    editor = current_actor().has(*register.EDITORS)
    may_edit = editor and season is not None and season.is_open
    shared = {"season": season, "editor": editor, "may_edit": may_edit, "labels": LABELS, "bar_names": BARS}
    return render_template(f"members/{template}.html", **shared, **values)


def form_page(
    season: SeasonRow, form: Form, save: Callable[[], object], back: str, title: str, about: str = "", note: str = ""
) -> ResponseReturnValue:
    if form.saved_by(save, _("Saved.")):
        return redirect(back)
    return render("form", season, form=form, name=title, about=about, note=note, back=back), 400 if form.errors else 200


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(authority_names=AUTHORITIES, scope_names=scope_names)
