"""The administrator's page with the league's settings, and the logo."""

import json

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import NotFound

from interclub.core import paths
from interclub.core.language import _, lazy_gettext, wording
from interclub.core.models import identity
from interclub.core.pictures import MAX_PICTURE_BYTES
from interclub.core.users import Role
from interclub.core.web import history
from interclub.core.web.access import anyone, current_actor, roles, uploads
from interclub.site.identity import labels, operations, queries
from interclub.site.identity.forms import identity_form

blueprint = Blueprint("identity", __name__)


@blueprint.route("/league-settings", methods=["GET", "POST"])
@roles(Role.ADMIN)
@uploads(MAX_PICTURE_BYTES + 100_000)
def edit() -> ResponseReturnValue:
    form = identity_form(identity())
    saved = form.saved_by(lambda: operations.change_identity(current_actor(), **form.changes()), _("Saved."))
    if saved:
        return redirect(url_for(".edit"))
    status = max(saved.status, 400) if form.errors else 200
    return render_template("identity/edit.html", form=form, subject=operations.SUBJECT), status


@blueprint.get("/logo.png")
@anyone
def logo() -> Response:
    if not (picture := queries.logo()):
        raise NotFound
    response = Response(picture, mimetype="image/png")
    if request.args.get("v") == identity().logo:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@blueprint.get("/app.webmanifest")
@anyone
def manifest() -> Response:
    """So that the app on a phone has the league's name."""
    usual, name = json.loads((paths.STATIC / "app.webmanifest").read_text("utf-8")), wording.current().league
    icons = [icon | {"src": url_for("static", filename=icon["src"])} for icon in usual["icons"]]
    own = {"name": name, "short_name": name, "start_url": "./", "scope": "./", "icons": icons}
    return Response(json.dumps(usual | own), mimetype="application/manifest+json")


def install(app: Flask) -> None:
    wording.league_wording.register(app, queries.wording)
    app.jinja_env.globals.update(wording=wording.current, logo_data_address=queries.logo_data_address)
    history.register(operations.CHANGED, lazy_gettext("The league's settings changed"), labels.describe)
    app.register_blueprint(blueprint)
