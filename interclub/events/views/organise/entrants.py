"""An event's entrants one by one: a player's details, a team's list, and bughouse duos and reserves."""

from dataclasses import asdict

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import SelectChoice

from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import notify, seen, sent_text, sent_value, sent_values, tried, was_sent
from interclub.events.forms import ELIGIBLE, EditGuestForm, EditMemberForm, EventTeamForm
from interclub.events.models import EventRow
from interclub.events.operations import duos, entrants, team_lists
from interclub.events.queries import applicants
from interclub.events.queries.entrants import can_be_removed, entrant_in, player_in, why_listed, why_order_holds
from interclub.events.views.organise import blueprint, for_organisers, opened
from interclub.events.views.organise.entries import entry_page
from interclub.rules.events import honours
from interclub.rules.events.event import Event

ENTRANT_STEPS = {
    "withdraw": entrants.withdraw,
    "return": entrants.bring_back,
    "backdate": entrants.start_earlier,
    "remove": entrants.remove,
}
PLAYER_STEPS = {"confirm": team_lists.confirm, "remove": team_lists.take_off}


@blueprint.route("/<int:event_id>/entrants/<int:entrant_id>", methods=["GET", "POST"])
@for_organisers
def entrant(event_id: int, entrant_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    one = entrant_in(event, entrant_id)
    if not event.preset.teams:
        return _player_page(row, event, one.players[0].id)
    form = EventTeamForm(name=one.team_name)
    if form.saved_by(lambda: team_lists.rename(current_actor(), event_id, entrant_id, form.name.data or "")):
        return _back(event_id, entrant_id)
    ids = [player.id for player in one.players]
    return entry_page(
        "team",
        row,
        event,
        form=form,
        entrant=one,
        removable=can_be_removed(event, one),
        order_holds=why_order_holds(event, one),
        closed=applicants.why_fixed(event, one),
        moved_up={ids[at]: [*ids[: at - 1], ids[at], ids[at - 1], *ids[at + 1 :]] for at in range(1, len(ids))},
    )


@blueprint.post(f"/<int:event_id>/entrants/<int:entrant_id>/<any({', '.join(ENTRANT_STEPS)}):entrant_step>")
@for_organisers
def change_entrant(event_id: int, entrant_id: int, entrant_step: str) -> ResponseReturnValue:
    done = tried(lambda: ENTRANT_STEPS[entrant_step](current_actor(), event_id, entrant_id))
    return _back(event_id, None if done and entrant_step == "remove" else entrant_id)


@blueprint.post("/<int:event_id>/entrants/<int:entrant_id>/order")
@for_organisers
def reorder_team(event_id: int, entrant_id: int) -> ResponseReturnValue:
    """The button holds the whole new order, so that a double tap moves nobody twice."""
    opened(event_id)
    order = [int(one) for one in sent_text("order").split() if one.isdecimal() and len(one) < 20]
    tried(lambda: team_lists.reorder(current_actor(), event_id, entrant_id, order))
    return _back(event_id, entrant_id)


@blueprint.post("/<int:event_id>/entrants/<int:entrant_id>/school")
@for_organisers
def set_school(event_id: int, entrant_id: int) -> ResponseReturnValue:
    shown, linked = was_sent("certified"), sent_text("linked_school")
    tried(
        lambda: team_lists.set_school(current_actor(), event_id, entrant_id, certified=shown, linked_school=linked),
        _("Saved."),
    )
    return _back(event_id, entrant_id)


@blueprint.route("/<int:event_id>/players/<int:event_player_id>", methods=["GET", "POST"])
@for_organisers
def event_player(event_id: int, event_player_id: int) -> ResponseReturnValue:
    return _player_page(*opened(event_id), event_player_id)


@blueprint.post(f"/<int:event_id>/players/<int:event_player_id>/<any({', '.join(PLAYER_STEPS)}):player_step>")
@for_organisers
def change_player(event_id: int, event_player_id: int, player_step: str) -> ResponseReturnValue:
    _row, event = opened(event_id)
    team = player_in(event, event_player_id)[1] if event_player_id in event.players else None
    tried(lambda: PLAYER_STEPS[player_step](current_actor(), event_id, event_player_id))
    return _back(event_id, team.id if team else None)


def _player_page(row: EventRow, event: Event, player_id: int) -> ResponseReturnValue:
    player, one = player_in(event, player_id)
    team = one if event.preset.teams else None
    categories = [] if event.preset.teams else list(honours.categories_for(event, player))
    known = ("national_rating", "fide_rating") if player.person_id else entrants.OF_GUESTS
    data = {name: str(value or "") for name, value in asdict(player).items() if name in known}
    data["eligible"] = next(word for word, value in ELIGIBLE.items() if value is player.eligible)
    data["category"] = one.category if one and one.category in categories else ""
    form = (EditMemberForm if player.person_id else EditGuestForm)(data=data)
    form.category.choices = [SelectChoice("", _("By age")), *(SelectChoice(name, name) for name in categories)]

    def save() -> None:
        category = form.category.data if categories else None
        entrants.edit_player(current_actor(), row.id, player_id, category, **form.values())

    if form.saved_by(save, _("Saved.")):
        return _back(row.id, team.id if team else None)
    return entry_page(
        "player",
        row,
        event,
        form=form,
        player=player,
        entrant=one,
        team=team,
        removable=one and can_be_removed(event, one),
        listed=why_listed(event, player_id),
    )


def _back(event_id: int, entrant_id: int | None) -> ResponseReturnValue:
    if entrant_id is None:
        return redirect(url_for(".entries", event_id=event_id))
    return redirect(url_for(".entrant", event_id=event_id, entrant_id=entrant_id))


@blueprint.post("/<int:event_id>/duos")
@for_organisers
def draw_duos(event_id: int) -> Response:
    drawn = tried(lambda: duos.draw(current_actor(), event_id, sent_values("reserve", int), seen=seen()))
    if drawn and drawn.value:
        notify(ngettext("%(num)d duo was drawn.", "%(num)d duos were drawn.", drawn.value))
    return redirect(url_for("organise.entries", event_id=event_id))


@blueprint.post("/<int:event_id>/duos/substitute")
@for_organisers
def substitute(event_id: int) -> Response:
    leaver, reserve = (sent_value(name, int) or 0 for name in ("leaver", "reserve"))
    tried(lambda: duos.substitute(current_actor(), event_id, leaver, reserve), _("The reserve has joined the duo."))
    return redirect(url_for("organise.entries", event_id=event_id))
