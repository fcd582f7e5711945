"""What the installed app needs of the server: its service worker, the offline page, and who is logged in."""

from urllib.parse import urlencode

from flask import Blueprint, Flask, jsonify, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from interclub.core.web.access import anyone, current_actor
from interclub.core.web.languages import current_language
from interclub.site.templating import asset

WORKER = "service-worker.js"
#: What a card and the offline page load, besides the outbox's script.
ASSETS = ("interclub.css", "app.js", "matchday.js", "icon.svg", "white.svg", "black.svg")

blueprint = Blueprint("offline", __name__)


@blueprint.get("/offline")
@anyone
def page() -> str:
    return render_template("offline/page.html")


@blueprint.get("/session")
@anyone
def session() -> Response:
    """For a card that has waited on a phone, perhaps beyond the login in which it was typed."""
    user_id = current_actor().user_id
    response = jsonify({"user": str(user_id), "csrf_token": generate_csrf()} if user_id else {})
    response.cache_control.no_store = True
    return response


@blueprint.app_template_global()
def worker_address() -> str:
    settings = [("outbox", asset("outbox.js")), ("offline", url_for("offline.page", lang=current_language()))]
    return f"{asset(WORKER)}&{urlencode([*settings, *(('asset', asset(name)) for name in ASSETS)])}"


def _add_headers(response: Response) -> Response:
    if request.endpoint == "static" and request.view_args == {"filename": WORKER}:
        response.headers["Service-Worker-Allowed"] = f"{request.script_root}/"
    elif request.endpoint == "security.logout" and response.location:
        # Drafts, unsent cards and the copies of their pages: the next user of the phone must find none.
        response.headers["Clear-Site-Data"] = '"storage"'
    return response


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.after_request(_add_headers)
