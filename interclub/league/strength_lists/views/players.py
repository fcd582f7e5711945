"""Players who join a list from outside its editor: loans and additions."""

from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_captains, for_managers
from interclub.core.web.forms import Attempt, attempt, notify, seen, sent_text, was_sent
from interclub.league.models.lists import DraftLine
from interclub.league.strength_lists.operations import additions as addition_operations
from interclub.league.strength_lists.operations import loans as loan_operations
from interclub.league.strength_lists.queries.checks import loan_refusal
from interclub.league.strength_lists.queries.club_list import ClubList, eligible, loans_of, subject
from interclub.league.strength_lists.views import CLUB, back_to, blueprint, club_list_of, may_change, status
from interclub.people.models.people import members
from interclub.people.queries.search import stored_id
from interclub.rules.league.lists import additions_due, allowed_ranges, windows_left
from interclub.seasons.models import club_names
from interclub.seasons.zones import local_today


@blueprint.get(f"{CLUB}/loans")
@for_captains
def loans(season_name: str, club_id: int) -> str:
    return _loans_page(club_list_of(season_name, club_id), Attempt())


@blueprint.post(f"{CLUB}/loans")
@for_managers
def lend(season_name: str, club_id: int) -> ResponseReturnValue:
    club_list = club_list_of(season_name, club_id, Role.CLUB)
    step = {"agree": loan_operations.agree, "undo": loan_operations.undo}.get(sent_text("step"), loan_operations.ask)
    player = stored_id(sent_text("player"))
    if result := attempt(lambda: step(current_actor(), club_list.row, club_id, player, seen=seen())):
        notify(_("The loans stand as shown."))
        return back_to(".loans", club_list)
    return _loans_page(club_list, result), status(result)


@blueprint.route(f"{CLUB}/additions", methods=["GET", "POST"])
@for_managers
def additions(season_name: str, club_id: int) -> ResponseReturnValue:
    club_list = club_list_of(season_name, club_id, Role.CLUB)
    result = attempt(lambda: _add_or_withdraw(club_list)) if request.method == "POST" else Attempt[None]()
    if result:
        return back_to(".additions", club_list)
    today, ready = local_today(club_list.row), bool(club_list.teams) and club_list.state.published
    page = render_template(
        "strength_lists/additions.html",
        club_list=club_list,
        season=club_list.row,
        ready=ready,
        may_change=may_change(club_list),
        due=additions_due(club_list.season, today) if ready else None,
        windows=[window for window in windows_left(club_list.season, today) if window.first > today] if ready else [],
        ranges={
            key: allowed_ranges(club_list.row.rulebook.lists, entry) for key, entry in club_list.candidates().items()
        },
        eligible=eligible(club_list, today) if ready else [],
        attempt=result,
    )
    return page, status(result)


def _add_or_withdraw(club_list: ClubList) -> None:
    whose = (current_actor(), club_list.row, club_list.club_id)
    player = sent_text("player")
    if sent_text("step") == "withdraw":
        addition_operations.withdraw(*whose, player)
        notify(_("The addition is withdrawn."))
    else:
        rating = sent_text("rating").strip()
        addition_operations.add(
            *whose,
            DraftLine(
                player,
                rating,
                titular_of=sent_text("team"),
                visually_impaired=was_sent("sight"),
                wheelchair=was_sent("wheelchair"),
            ),
        )
        notify(_("The addition is filed. It counts once the {director} has published it."))


def _loans_page(club_list: ClubList, result: Attempt[Any]) -> str:
    own = loans_of(club_list.row, club_list.club_id)
    return render_template(
        "strength_lists/loans.html",
        club_list=club_list,
        season=club_list.row,
        loans=own,
        final={loan.player_id: loan_refusal(current_actor(), club_list.row, loan, clock.now()) for loan in own},
        people=members(club_list.row.id, (loan.player_id for loan in own)),
        clubs=club_names(club_list.row),
        subject=subject(club_list.row, club_list.club_id),
        may_change=may_change(club_list),
        refusal=club_list.refusal(current_actor(), clock.now()),
        attempt=result,
    )
