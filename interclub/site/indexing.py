"""Keeps what is about players, and about children's events, out of search engines.

No robots.txt bars these addresses: a crawler that may not fetch a page never learns that it must not list it.
"""

from flask import Flask, g, request
from werkzeug import Response

from interclub.events.queries.public import is_youth_event

#: An address with one of these arguments is about one player, or one entrant of an event, or complaints.
PLAYER_ARGUMENTS = frozenset({"player_id", "entrant_id", "member", "about"})
#: These list players.
PLAYER_LISTS = {
    "public": "scorers search",
    "api": "scorers search squad lists club_list ranking",
    "federation_api": "icclub",
    "lists": "published published_club",
    "paper": "lists club_list",
    "rating": "latest published download",
    "reports": "players",
    "exports": "lists lists_csv club_list",
}
ENDPOINTS = frozenset(f"{part}.{name}" for part, names in PLAYER_LISTS.items() for name in names.split())


def install(app: Flask) -> None:
    app.before_request(_decide)
    app.after_request(_add_header)


def _decide() -> None:
    """Templates read `g.noindex` for their meta tag."""
    arguments = request.view_args or {}
    g.noindex = (
        request.endpoint in ENDPOINTS
        or not PLAYER_ARGUMENTS.isdisjoint([*arguments, *request.args])
        or ("event_id" in arguments and is_youth_event(arguments["event_id"]))
    )


def _add_header(response: Response) -> Response:
    if g.get("noindex"):
        response.headers.setdefault("X-Robots-Tag", "noindex")
    return response
