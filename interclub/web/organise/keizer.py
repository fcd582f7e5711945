"""A ladder's own pages: no-shows, cup games and hiding."""

from flask import flash, redirect, request, url_for
from werkzeug import Response
from wtforms import IntegerField, SelectField
from wtforms.validators import Optional

from interclub.errors import UserError
from interclub.language import _, figures, lazy_gettext
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind, Event
from interclub.rules.events.keizer.evenings import unreliable
from interclub.services.events.ladder import cups, hiding, no_shows
from interclub.services.events.ladder.access import require_ladder
from interclub.store.events import EventRow
from interclub.web.access import current_actor
from interclub.web.forms import Form, optional_id
from interclub.web.history import labelled, register
from interclub.web.organise.blueprint import blueprint, for_organisers, opened, page
from interclub.web.organise.round_history import pairings_in_words

PATH = "/<int:event_id>/ladder"
MARKS = {"missing": AbsenceKind.UNANNOUNCED, "late": AbsenceKind.NOTIFIED, "here": None}

blueprint.add_app_template_global(unreliable, "keizer_unreliable")
blueprint.add_app_template_global(no_shows.markable, "keizer_markable")
blueprint.add_app_template_global(no_shows.is_tonight, "keizer_is_tonight")

_named = labelled(name=lazy_gettext("Name"))
register("event.cup-arranged", lazy_gettext("Cup game arranged"), pairings_in_words)
register("event.cup-cancelled", lazy_gettext("Cup game cancelled"), pairings_in_words)
register("event.paired-again", lazy_gettext("Paired again after no-shows"), pairings_in_words)
register("event.hidden", lazy_gettext("Hidden from the standings"), _named)
register("event.shown", lazy_gettext("Shown in the standings"), _named)


class CupForm(Form):
    round = SelectField(lazy_gettext("Round"), coerce=int)
    player = SelectField(lazy_gettext("Player"), coerce=int)
    side = SelectField(lazy_gettext("That player's colour"), coerce=int)
    opponent = SelectField(lazy_gettext("Opponent"), coerce=optional_id)
    rating = IntegerField(
        lazy_gettext("The outsider's rating"),
        [Optional()],
        description=lazy_gettext("Only for somebody from outside the ladder; 0 if they have none."),
    )

    def offer(self, event: Event) -> None:
        players = [(one.id, one.name) for one in sorted(event.entrants, key=lambda one: one.players[0].last_name)]
        self.round.choices = [(one, f"{one} · {figures.day(event.day(one))}") for one in cups.open_rounds(event)]
        self.player.choices, self.opponent.choices = players, [("", _("Somebody from outside")), *players]
        self.side.choices = [(Side.HOME.value, _("White")), (Side.AWAY.value, _("Black"))]


def opened_ladder(event_id: int) -> tuple[EventRow, Event]:
    row, event = opened(event_id)
    require_ladder(event)
    return row, event


@blueprint.post(f"{PATH}/no-shows/<int:event_round>")
@for_organisers
def ladder_no_shows(event_id: int, event_round: int) -> Response:
    _row, event = opened_ladder(event_id)
    words = {one.id: word for one in event.entrants if (word := request.form.get(f"mark-{one.id}"))}
    if not set(words.values()) <= MARKS.keys():
        raise UserError(_("Choose one of the options for each player."))
    no_shows.settle(current_actor(), event_id, event_round, {one: MARKS[word] for one, word in words.items()})
    flash(_("Those without a game were paired as far as the limits allow. Check the table numbers."), "success")
    return redirect(url_for(".round", event_id=event_id, event_round=event_round))


@blueprint.route(f"{PATH}/cup", methods=["GET", "POST"])
@for_organisers
def ladder_cup(event_id: int) -> str | Response:
    row, event = opened_ladder(event_id)
    form = CupForm()
    form.offer(event)

    def arrange() -> None:
        game = form.player.data, Side(form.side.data), form.opponent.data, form.rating.data
        cups.arrange(current_actor(), event_id, form.round.data, *game)

    if form.saved_by(arrange):
        flash(_("The cup game is arranged."), "success")
        return redirect(url_for(".ladder_cup", event_id=event_id))
    return page("keizer/cup", row, event, form=form)


@blueprint.post(f"{PATH}/cup/<int:event_round>/<int:entrant_id>/cancel")
@for_organisers
def ladder_cancel_cup(event_id: int, event_round: int, entrant_id: int) -> Response:
    cups.cancel(current_actor(), event_id, event_round, entrant_id)
    return redirect(url_for(".ladder_cup", event_id=event_id))


@blueprint.post(f"{PATH}/hide/<int:entrant_id>")
@for_organisers
def ladder_hide(event_id: int, entrant_id: int) -> Response:
    opened_ladder(event_id)
    hiding.hide(current_actor(), event_id, entrant_id, hidden=bool(request.form.get("hidden")))
    return redirect(url_for(".event", event_id=event_id))
