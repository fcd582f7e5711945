"""A ladder's own pages: no-shows, cup games, hiding, and the players' personal links."""

from flask import redirect, request, url_for
from werkzeug import Response
from wtforms import IntegerField, SelectField
from wtforms.validators import Optional

from interclub.core.language import _, figures, lazy_gettext, ngettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, notify, optional_id, seen, sent_text
from interclub.core.web.history import labelled, register
from interclub.core.web.responses import qr_code
from interclub.errors import NotFoundError, UserError
from interclub.events.models import EventRow
from interclub.events.operations import ladder, ladder_reports
from interclub.events.queries import ladder_places
from interclub.events.queries.entrants import entrant_in
from interclub.events.queries.ladder_places import require_ladder
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.events.views.organise.history import pairings_in_words
from interclub.people.personal_links import personal_address
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind, Event
from interclub.rules.events.keizer.evenings import unreliable

PATH = "/<int:event_id>/ladder"
MARKS = {"missing": AbsenceKind.UNANNOUNCED, "late": AbsenceKind.NOTIFIED, "here": None}

blueprint.add_app_template_global(unreliable, "keizer_unreliable")
blueprint.add_app_template_global(ladder_places.markable, "keizer_markable")
blueprint.add_app_template_global(ladder_places.is_tonight, "keizer_is_tonight")

_named = labelled(name=lazy_gettext("Name"))
register("event.cup-arranged", lazy_gettext("Cup game arranged"), pairings_in_words)
register("event.cup-cancelled", lazy_gettext("Cup game cancelled"), pairings_in_words)
register("event.paired-again", lazy_gettext("Paired again after no-shows"), pairings_in_words)
register("event.hidden", lazy_gettext("Hidden from the standings"), _named)
register("event.shown", lazy_gettext("Shown in the standings"), _named)
_link_details = labelled(name=lazy_gettext("Name"), count=lazy_gettext("Number"))
register("event.links-made", lazy_gettext("Players' links made"), _link_details)
register("event.link-replaced", lazy_gettext("Player's link replaced"), _link_details)
register("event.link-revoked", lazy_gettext("Player's link revoked"), _link_details)


class LadderCupForm(Form):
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
        self.round.choices = [
            (one, f"{one} · {figures.day(event.day(one))}") for one in ladder_places.open_rounds(event)
        ]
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
    words = {one.id: word for one in event.entrants if (word := sent_text(f"mark-{one.id}"))}
    if not set(words.values()) <= MARKS.keys():
        raise UserError(_("Choose one of the options for each player."))
    ladder.settle(current_actor(), event_id, event_round, {one: MARKS[word] for one, word in words.items()})
    notify(_("Those without a game were paired as far as the limits allow. Check the table numbers."))
    return redirect(url_for(".round", event_id=event_id, event_round=event_round))


@blueprint.route(f"{PATH}/cup", methods=["GET", "POST"])
@for_organisers
def ladder_cup(event_id: int) -> str | Response:
    row, event = opened_ladder(event_id)
    form = LadderCupForm()
    form.offer(event)

    def arrange() -> None:
        game = form.player.data, Side(form.side.data), form.opponent.data, form.rating.data
        ladder.arrange(current_actor(), event_id, form.round.data, *game)

    if form.saved_by(arrange, _("The cup game is arranged.")):
        return redirect(url_for(".ladder_cup", event_id=event_id))
    return page("keizer/cup", row, event, form=form)


@blueprint.post(f"{PATH}/cup/<int:event_round>/<int:entrant_id>/cancel")
@for_organisers
def ladder_cancel_cup(event_id: int, event_round: int, entrant_id: int) -> Response:
    ladder.cancel(current_actor(), event_id, event_round, entrant_id)
    return redirect(url_for(".ladder_cup", event_id=event_id))


@blueprint.post(f"{PATH}/hide/<int:entrant_id>")
@for_organisers
def ladder_hide(event_id: int, entrant_id: int) -> Response:
    opened_ladder(event_id)
    ladder.hide(current_actor(), event_id, entrant_id, hidden=bool(sent_text("hidden")))
    return redirect(url_for(".event", event_id=event_id))


@blueprint.route(f"{PATH}/links", methods=["GET", "POST"])
@for_organisers
def ladder_links(event_id: int) -> str | Response:
    row, event = opened_ladder(event_id)
    if request.method == "POST":
        count = ladder_reports.make_links(current_actor(), event_id)
        notify(ngettext("%(num)d link was made.", "%(num)d links were made.", count))
        return redirect(url_for(".ladder_links", event_id=event_id))
    addresses = {one: personal_address(token) for one, token in ladder_places.tokens_of(event_id).items()}
    return _private(page("keizer/links", row, event, addresses=addresses))


@blueprint.route(f"{PATH}/links/<int:entrant_id>", methods=["GET", "POST"])
@for_organisers
def ladder_link(event_id: int, entrant_id: int) -> Response:
    row, event = opened_ladder(event_id)
    entrant = entrant_in(event, entrant_id)
    if request.method == "POST":
        renew = bool(sent_text("renew"))
        ladder_reports.end_link(current_actor(), event_id, entrant_id, seen(), renew=renew)
        notify(_("The old link no longer works."))
        return redirect(request.path if renew else url_for(".ladder_links", event_id=event_id))
    if (token := ladder_places.tokens_of(event_id).get(entrant_id)) is None:
        raise NotFoundError(_("That player has no link."))
    code = qr_code(address := personal_address(token))
    return _private(page("keizer/link", row, event, entrant=entrant, token=token, address=address, code=code))


def _private(html: str) -> Response:
    """The links stand in for a password."""
    return Response(html, mimetype="text/html", headers={"Cache-Control": "no-store"})
