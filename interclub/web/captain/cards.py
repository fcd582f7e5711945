"""Entering, correcting and signing a card."""

from functools import partial

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.errors import ConflictError, UserError
from interclub.language import _
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.forfeits import may_stay_home
from interclub.rules.league.match import EMPTY_BOARD
from interclub.services import cards
from interclub.services.matchday import Fixture, authorised_match, playable_match
from interclub.store.matches import MatchRow, sent_scores
from interclub.web.access import current_actor, for_captains, for_rtn
from interclub.web.captain.blueprint import blueprint, require_valid, to_match
from interclub.web.captain.forms import CardForm, RevisionForm, ScoreForm
from interclub.web.forms import tried
from interclub.web.guards import status_of
from interclub.web.public.matches import card_context


@blueprint.route("/matches/<int:match_id>/<side:side>/card", methods=["GET", "POST"])
@for_captains
def card(match_id: int, side: Side) -> ResponseReturnValue:
    return _edit(match_id, side)


@blueprint.route("/matches/<int:match_id>/rtn/card", methods=["GET", "POST"])
@for_rtn
def correct(match_id: int) -> ResponseReturnValue:
    return _edit(match_id, None)


def _edit(match_id: int, side: Side | None) -> ResponseReturnValue:
    row = playable_match(current_actor(), match_id, side)
    if request.method != "POST":
        return _show(row, side, None)
    try:
        _save(row, side)
    except UserError as error:
        return _show(playable_match(current_actor(), match_id, side), side, error)
    return to_match(match_id)


def _save(row: MatchRow, side: Side | None) -> None:
    """It loads nothing of the match itself, since saving must do that under the lock."""
    form = CardForm((EMPTY_BOARD,) * row.series.rules.boards, 0, request.form)
    require_valid(form)
    entries = form.entries()
    cards.save_card(current_actor(), row.id, side, entries, form["revision"].data)
    _report_saved(side, complete=all(entry.result for entry in entries))
    if any(typed.strip() for entry in entries for typed in entry.typed):
        _warn_of_unlisted(Fixture.load(row))


def _show(row: MatchRow, side: Side | None, error: UserError | None) -> ResponseReturnValue:
    fixture = Fixture.load(row)
    if reason := cards.refusal(fixture, side, clock.now()):
        flash(reason, "warning")
        return to_match(row.id)
    form = CardForm(cards.prefilled(fixture), len(fixture.match.cards), request.form if error else None)
    if error:
        require_valid(form)
    form.offer(fixture)
    if conflict := isinstance(error, ConflictError):
        form["revision"].raw_data = [str(len(fixture.match.cards))]
    page = render_template(
        "captain/card.html",
        form=form,
        side=side,
        error=error,
        conflict=conflict,
        may_stay_home=partial(may_stay_home, fixture.season, fixture.match),
        faults=error.faults if isinstance(error, cards.CardError) else (),
        complete=fixture.match.has_complete_card,
        **card_context(fixture, cards.prefilled(fixture), set()),
    )
    return page, status_of(error) if error else 200


def _warn_of_unlisted(fixture: Fixture) -> None:
    """A typing error would otherwise pass for an unqualified player, perhaps the opponent's."""
    shown = card_context(fixture, cards.prefilled(fixture), set())
    for side in SIDES:
        for player in (board.players[side] for board in shown["boards"]):
            if player and player not in shown["ratings"][side]:
                values = {"player": shown["people"][player].name, "team": fixture.match.teams[side]}
                flash(_("%(player)s is not on the list of %(team)s. Mistyped? Correct the card.", **values), "warning")


def _report_saved(side: Side | None, *, complete: bool) -> None:
    if not complete:
        flash(_("Saved so far. The card is not confirmed until every board has a result."), "warning")
    else:
        flash(_("The card is saved.") if side is None else _("The card is saved and signed."), "success")


@blueprint.post("/matches/<int:match_id>/<side:side>/signature")
@for_captains
def sign(match_id: int, side: Side) -> ResponseReturnValue:
    authorised_match(current_actor(), match_id, side)
    form = RevisionForm(request.form)
    require_valid(form)
    tried(lambda: cards.sign_card(current_actor(), match_id, side, form.revision.data or 0), _("The card is signed."))
    return to_match(match_id)


@blueprint.route("/matches/<int:match_id>/score", methods=["GET", "POST"])
@for_captains
def score(match_id: int) -> ResponseReturnValue:
    match = authorised_match(current_actor(), match_id, Side.HOME)
    sent = sent_scores(match.series_id).get(match.id)
    form = ScoreForm(match.series.rules.boards, request.form, sent and {"home": sent[0], "away": sent[1]})
    if request.method == "POST" and form.validate():
        try:
            cards.send_score(current_actor(), match_id, (form.home.data, form.away.data))
        except UserError as error:
            form.form_errors.append(str(error))
        else:
            flash(_("The team score is sent. The boards are still to be entered."), "success")
            return to_match(match_id)
    return render_template("captain/score.html", match=match, form=form), 400 if form.errors else 200
