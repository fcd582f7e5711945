"""What can be done by hand with one entrant's place in a round."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from interclub.core.confirmation import fingerprint
from interclub.core.language import _
from interclub.core.web.access import current_actor
from interclub.core.web.forms import attempt, notify, seen, sent_value, was_sent
from interclub.errors import ConflictError
from interclub.events.operations import adjusting, rounds
from interclub.events.operations.adjusting import Move
from interclub.events.queries.entrants import entrant_in
from interclub.events.queries.rounds import (
    is_adjustable,
    leaves_no_shows_to_system,
    no_show_kind,
    pairing_terms,
    renumbered,
    round_of,
)
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.events.views.organise.rounds import ROUND, to_round
from interclub.rules.events.adjusting import is_played
from interclub.rules.events.event import Entrant, Event


@blueprint.route(f"{ROUND}/entrants/<int:entrant_id>", methods=["GET", "POST"])
@for_organisers
def adjust(event_id: int, event_round: int, entrant_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(event_id, event_round, entrant_id)
    _row, before = opened(event_id)
    move, other = sent_value("move", Move), sent_value("other", int)
    if move is None:
        return _page(event_id, event_round, entrant_id, error=_("Choose what to change."))
    what = (current_actor(), event_id, event_round, move, entrant_id, other)
    if result := attempt(lambda: adjusting.adjust(*what, seen=seen(), confirmed=was_sent("confirmed"))):
        notify(_("The pairings are changed."))
        _tell_of_moves(before, opened(event_id)[1], event_round)
    elif isinstance(result.error, rounds.WarningsError):
        return _page(event_id, event_round, entrant_id, breaches=result.error.warnings)
    elif isinstance(result.error, ConflictError):
        notify(result.message, "warning")
    else:
        return _page(event_id, event_round, entrant_id, error=result.message)
    return to_round(event_id, event_round)


def _tell_of_moves(before: Event, after: Event, number: int) -> None:
    for pairing, old, new in renumbered(round_of(before, number), round_of(after, number)):
        values = {"names": " – ".join(after.by_id[one].name for one in pairing.entrants), "old": old, "new": new}
        notify(_("Table %(old)s (%(names)s) is now table %(new)s. Tell its players.", **values), "warning")


def _page(event_id: int, number: int, entrant_id: int, **context: Any) -> str:
    row, event = opened(event_id)
    one, entrant = round_of(event, number), entrant_in(event, entrant_id)
    places = {who: (table, pairing) for table, pairing in enumerate(one.pairings, 1) for who in pairing.entrants}
    table, pairing = places.get(entrant_id, (None, None))
    free: list[tuple[int, str]] = []
    seated: list[tuple[int, str]] = []
    for other in sorted(event.entrants, key=lambda other: other.name.casefold()):
        at, theirs = places.get(other.id, (None, None))
        if other is entrant or not event.takes_part(other, number):
            continue
        if theirs is None or theirs.is_bye:
            free.append((other.id, _free_label(other, bye=bool(theirs), absent=(other.id, number) in event.absent)))
        elif not is_played(theirs) and not theirs.cup and theirs is not pairing:
            seated.append((other.id, _("%(name)s (table %(number)s)", name=other.name, number=at)))
    return page(
        "adjust",
        row,
        event,
        round=one,
        entrant=entrant,
        table=table,
        pairing=pairing,
        free=free,
        seated=seated,
        mark=fingerprint(pairing_terms(one)),
        fixed=bool(row.finished_at) or not is_adjustable(event, one) or bool(pairing and is_played(pairing)),
        takes_no_shows=no_show_kind(event) is not None and not leaves_no_shows_to_system(event, one),
        **context,
    )


def _free_label(entrant: Entrant, *, bye: bool, absent: bool) -> str:
    if bye:
        return _("%(name)s (bye)", name=entrant.name)
    return _("%(name)s (absent)", name=entrant.name) if absent else _("%(name)s (unpaired)", name=entrant.name)
