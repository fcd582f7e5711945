"""The screen in the playing hall."""

from functools import lru_cache

from flask import request

from interclub.core.links import link
from interclub.core.web.access import anyone
from interclub.core.web.responses import qr_code
from interclub.events.queries import public
from interclub.events.queries.standings import outcome_of
from interclub.events.views.public import blueprint, page
from interclub.rules.events.event import Entrant
from interclub.rules.events.hall import screens

SECONDS = 15
#: The letters that fit on one side of a pairing.
MAX_NAME_LENGTH = 19
_qr_code = lru_cache(maxsize=16)(qr_code)


@blueprint.app_template_filter()
def hall_name(entrant: Entrant) -> str:
    """A player's long name loses the first name before the last."""
    if entrant.team_name or len(entrant.players) != 1 or len(entrant.name) <= MAX_NAME_LENGTH:
        return entrant.name
    [player] = entrant.players
    return f"{player.first_name[0]}. {player.last_name}" if player.first_name else player.last_name


@blueprint.get("/<int:event_id>/hall")
@anyone
def hall(event_id: int) -> str:
    """Each screen names the next, so the cycle needs no script."""
    row, event = public.published(event_id)
    latest = event.rounds[-1] if event.rounds else None
    show = request.args.get("show")
    wanted = show == "pairings" or (show != "standings" and not row.finished_at)
    pairings = len(latest.pairings) if latest and wanted else 0
    tables = outcome_of(row, event).tables if latest and show != "pairings" else ()
    awards = row.outcome.awards if row.outcome and show != "pairings" else ()
    every = screens(pairings, tables, teams=event.preset.teams, awards=len(awards))
    number = (request.args.get("screen", 1, type=int) - 1) % len(every) + 1
    address = link("events.event", event_id=event_id)
    return page(
        "hall",
        row,
        event,
        round=latest,
        tables=tables,
        columns=every[number - 1],
        screen=number,
        screens=len(every),
        show=show,
        stopped=request.args.get("refresh") == "off",
        seconds=SECONDS,
        address=address,
        code=_qr_code(address),
    )
