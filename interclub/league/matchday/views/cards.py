"""Entering, correcting and signing a card."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from flask import get_flashed_messages, render_template, request
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _
from interclub.core.web.access import current_actor, for_captains, for_rtn
from interclub.core.web.forms import attempt, notify, status_of, submit, tried, was_sent
from interclub.core.web.parts import needs
from interclub.errors import ConflictError, UserError
from interclub.league.access import Fixture, authorised_match, playable_match
from interclub.league.matchday.forms import CardForm, RevisionForm, ScoreForm
from interclub.league.matchday.labels import board_text
from interclub.league.matchday.operations import cards
from interclub.league.matchday.queries.cards import (
    arrival,
    card_context,
    corrections_for,
    locked,
    players_on,
    prefilled,
    refusal,
    scoring_side,
    takes_score_alone,
    takes_team_score,
)
from interclub.league.matchday.queries.guests import GUEST, alike, known_to
from interclub.league.matchday.views import blueprint, require_valid, to_match
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.league.state import state_of
from interclub.people.models.people import Member, members
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.forfeits import may_stay_home
from interclub.rules.league.match import EMPTY_BOARD
from interclub.rules.league.rulebook import Part
from interclub.seasons import zones

blueprint.add_app_template_filter(board_text)
blueprint.add_app_template_global(takes_team_score)
blueprint.add_app_template_global(takes_score_alone)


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
    if not (result := attempt(lambda: _save(row, side))):
        return _show(playable_match(current_actor(), match_id, side), side, result.error)
    if was_sent("waited"):
        _report_arrival(Fixture.alone(row), side)
    if request.accept_mimetypes.best == "application/json":
        # The outbox on the phone, which shows the messages itself, on whatever page is open by then.
        messages = get_flashed_messages(with_categories=True)
        return {"next": to_match(match_id).location, "messages": messages, "unfinished": not result.value}
    return to_match(match_id)


def _save(row: MatchRow, side: Side | None) -> bool:
    """Tells whether the card is complete. It loads nothing of the match, since saving must do that under the lock."""
    form = CardForm((EMPTY_BOARD,) * row.series.rules.boards, 0, sent=True)
    require_valid(form)
    entries = form.entries()
    complete = all(entry.result for entry in entries)
    # Worded first, as the match and the account would have to be read again after the commit.
    report = _report_of_saving(side if row.series.rules.results.signature else None, complete=complete)
    cards.save_card(current_actor(), row.id, side, entries, form["revision"].data)
    report()
    if any(typed.strip() for entry in entries for typed in entry.typed):
        _warn_of_unlisted(Fixture.load(row))
    return complete


def _show(row: MatchRow, side: Side | None, error: UserError | None) -> ResponseReturnValue:
    fixture = Fixture.load(row)
    if reason := refusal(fixture, side, clock.now()) or (not error and locked(fixture, side, clock.now())):
        notify(reason, "warning")
        return to_match(row.id)
    form = CardForm(prefilled(fixture), len(fixture.match.cards), sent=error is not None)
    if error:
        require_valid(form)
    form.offer(fixture)
    if conflict := isinstance(error, ConflictError):
        form["revision"].raw_data = [str(len(fixture.match.cards))]
    page = render_template(
        "matchday/card.html",
        form=form,
        side=side,
        error=error,
        conflict=conflict,
        may_stay_home=partial(may_stay_home, fixture.season, fixture.match),
        problems=error.problems if isinstance(error, cards.CardError) else (),
        complete=fixture.match.has_complete_card,
        **card_context(fixture, prefilled(fixture)),
    )
    return page, status_of(error) if error else 200


def _warn_of_unlisted(fixture: Fixture) -> None:
    """A typing error would otherwise pass for an unqualified player, perhaps the opponent's."""
    shown = card_context(fixture, prefilled(fixture))
    if not fixture.season.rulebook.has(Part.LISTS):
        _warn_of_namesakes(fixture, shown["people"])
        return
    for side in SIDES:
        for player in (board.players[side] for board in shown["boards"]):
            if player and player not in shown["ratings"][side]:
                values = {"player": shown["people"][player].name, "team": fixture.match.teams[side]}
                notify(_("%(player)s is not on the list of %(team)s. Mistyped? Correct the card.", **values), "warning")


def _warn_of_namesakes(fixture: Fixture, named: Mapping[str, Member]) -> None:
    """The result is saved all the same."""
    for team in fixture.row.teams:
        people = known_to(fixture.row.season, team.club_id)
        for one in (one for one in people if one.id in named and one.id.startswith(GUEST)):
            if similar := alike(one.name, (other for other in people if other.id not in named)):
                values = {"player": one.name, "other": similar[0].name}
                notify(_("If %(player)s is the same as %(other)s, correct the card.", **values), "warning")


def _report_of_saving(side: Side | None, *, complete: bool) -> Callable[[], None]:
    if not complete:
        return partial(notify, _("Saved so far. The card is not confirmed until every board has a result."), "warning")
    return partial(notify, _("The card is saved.") if side is None else _("The card is saved and signed."))


def _report_arrival(fixture: Fixture, side: Side | None) -> None:
    """Of a card that has waited on the phone. When it was typed counts for nothing, as a phone's clock can be set."""
    at, missed = arrival(fixture, side, clock.now())
    moment = zones.moment(at, fixture.row.season)
    text = _("It waited on the phone, and reached the server on %(moment)s. The server's clock decides.", moment=moment)
    if missed:
        deadline = zones.deadline(missed, fixture.row.season)
        late = _("It was due %(deadline)s. You can plead force majeure under Findings.", deadline=deadline)
        notify(f"{text} {late}", "warning")
    else:
        notify(text, "info")


@blueprint.app_template_global("corrections_for")
def _corrections_in_words(fixture: Fixture) -> dict[int, str]:
    corrected = corrections_for(fixture, current_actor())
    people = members(fixture.row.season_id, players_on(tuple(corrected.values())))
    return {number: board_text(board, people) for number, board in corrected.items()}


@blueprint.post("/matches/<int:match_id>/<side:side>/signature")
@for_captains
@needs(Part.SIGNATURES)
def sign(match_id: int, side: Side) -> ResponseReturnValue:
    authorised_match(current_actor(), match_id, side)
    form = RevisionForm()
    require_valid(form)
    tried(lambda: cards.sign_card(current_actor(), match_id, side, form.revision.data or 0), _("The card is signed."))
    return to_match(match_id)


@blueprint.route("/matches/<int:match_id>/score", methods=["GET", "POST"])
@for_captains
def score(match_id: int) -> ResponseReturnValue:
    match = authorised_match(current_actor(), match_id, scoring_side(current_actor(), match_by_id(match_id)))
    sent, division = state_of(match).sent, match.series.rules
    form = ScoreForm(ceil(division.boards * division.game_points.win / 2), sent and {"home": sent[0], "away": sent[1]})
    if takes_score_alone(match):
        done = _("The score is saved, and counts in the table.")
    else:
        done = _("The team score is sent. The boards are still to be entered.")
    if request.method == "POST" and submit(
        form, lambda: cards.send_score(current_actor(), match_id, (form.home.data, form.away.data)), done
    ):
        return to_match(match_id)
    return render_template("matchday/score.html", match=match, form=form, sent=sent), 400 if form.errors else 200


@blueprint.post("/matches/<int:match_id>/score/withdraw")
@for_rtn
def withdraw_score(match_id: int) -> ResponseReturnValue:
    tried(lambda: cards.withdraw_score(current_actor(), match_id), _("The score is taken back."))
    return to_match(match_id)
