"""Says that a rehearsal is unofficial, wherever it may be shown.

A page is taken to show every rehearsal, unless it is known to be about another season or about an event.
"""

from flask import Flask, g, request
from jinja2 import pass_context
from jinja2.runtime import Context
from werkzeug import Response

from interclub.seasons.models import SeasonRow, every_season

#: On answers that have no room for a sentence. It lists the seasons that are rehearsals.
HEADER = "X-Interclub-Unofficial"
BLUEPRINTS = frozenset({"api", "federation_api", "exports", "reports"})


def install(app: Flask) -> None:
    app.add_template_global(rehearsals_shown)
    app.after_request(_add_header)


def _rehearsals() -> list[SeasonRow]:
    if "rehearsals" not in g:
        g.rehearsals = [season for season in every_season() if season.rehearsal]
    found: list[SeasonRow] = g.rehearsals
    return found


@pass_context
def rehearsals_shown(context: Context, *, if_unknown: bool = True) -> list[SeasonRow]:
    """Goes by the template's `season`, or by that of its `match`, `series` or `team`."""
    owners = (context.get(name) for name in ("match", "series", "team"))
    for season in (context.get("season"), *(getattr(owner, "season", None) for owner in owners)):
        if isinstance(season, SeasonRow):
            return [season] if season.rehearsal else []
        if isinstance(name := getattr(season, "name", season), str):
            return [one for one in _rehearsals() if one.name == name]
    return _rehearsals() if if_unknown and "event" not in context else []


def _add_header(response: Response) -> Response:
    if request.blueprint in BLUEPRINTS and response.status_code == 200 and (found := _rehearsals()):
        response.headers[HEADER] = ", ".join(season.name for season in found)
    return response
