"""Players who join a list from outside its editor: loans and additions."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.language import _
from interclub.rules.league.lists import additions_due, allowed_ranges, windows_left
from interclub.services.lists import additions as adding
from interclub.services.lists import loans as lending
from interclub.services.lists.roll import Roll, subject
from interclub.store.accounts import Role
from interclub.store.lists import Line
from interclub.store.people import members
from interclub.store.seasons import club_names
from interclub.web.access import current_actor, for_captains, for_managers
from interclub.web.lists.blueprint import CLUB, Attempt, back_to, blueprint, may_change, roll_of


@blueprint.get(f"{CLUB}/loans")
@for_captains
def loans(coming: str, club_id: int) -> str:
    return _loans_page(roll_of(coming, club_id), Attempt())


@blueprint.post(f"{CLUB}/loans")
@for_managers
def lend(coming: str, club_id: int) -> ResponseReturnValue:
    roll, attempt = roll_of(coming, club_id, Role.CLUB), Attempt()
    step = {"agree": lending.agree, "undo": lending.undo}.get(request.form.get("step", ""), lending.ask)
    player, seen = request.form.get("player", "").strip(), request.form.get("seen", "")
    if attempt.succeeds(lambda: step(current_actor(), roll.row, club_id, player, seen=seen)):
        flash(_("The loans stand as shown."), "success")
        return back_to(".loans", roll)
    return _loans_page(roll, attempt), attempt.status


@blueprint.route(f"{CLUB}/additions", methods=["GET", "POST"])
@for_managers
def additions(coming: str, club_id: int) -> ResponseReturnValue:
    roll, attempt = roll_of(coming, club_id, Role.CLUB), Attempt()
    if request.method == "POST" and attempt.succeeds(lambda: _add_or_withdraw(roll)):
        return back_to(".additions", roll)
    today, ready = roll.row.rulebook.day_of(clock.now()), bool(roll.teams) and roll.state.published
    page = render_template(
        "lists/additions.html",
        roll=roll,
        season=roll.row,
        ready=ready,
        due=additions_due(roll.season, today) if ready else None,
        windows=[window for window in windows_left(roll.season, today) if window.first > today] if ready else [],
        ranges={key: allowed_ranges(roll.row.rulebook.lists, entry) for key, entry in roll.candidates().items()},
        eligible=adding.eligible(roll, today) if ready else [],
        attempt=attempt,
    )
    return page, attempt.status


def _add_or_withdraw(roll: Roll) -> None:
    form, whose = request.form, (current_actor(), roll.row, roll.club_id)
    player = form.get("player", "")
    if form.get("step") == "withdraw":
        adding.withdraw(*whose, player)
        flash(_("The addition is withdrawn."), "success")
    else:
        rating = form.get("rating", "").strip()
        adding.add(*whose, Line(player, rating, visually_impaired="sight" in form, wheelchair="wheelchair" in form))
        flash(_("The addition is filed. It counts once the RTN has published it."), "success")


def _loans_page(roll: Roll, attempt: Attempt) -> str:
    own = lending.loans_of(roll.row, roll.club_id)
    return render_template(
        "lists/loans.html",
        roll=roll,
        season=roll.row,
        loans=own,
        people=members(roll.row.id, (loan.player_id for loan in own)),
        clubs=club_names(roll.row),
        subject=subject(roll.row, roll.club_id),
        may_change=may_change(roll),
        refusal=roll.refusal(current_actor(), clock.now()),
        attempt=attempt,
    )
