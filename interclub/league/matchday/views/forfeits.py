"""Announcing and withdrawing forfeits. Each button shows its fine."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _, figures
from interclub.core.web.access import current_actor, for_captains
from interclub.core.web.forms import notify, seen, tried
from interclub.league.access import authorised_match, open_fixture
from interclub.league.matchday.forms import NoticeForm
from interclub.league.matchday.operations import notices
from interclub.league.matchday.queries.notices import offer, spare_boards
from interclub.league.matchday.queries.problems import saved_lineups
from interclub.league.matchday.views import blueprint, require_valid
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import tariff

ADDRESS = "/matches/<int:match_id>/<side:side>/forfeits"


@blueprint.get(ADDRESS)
@for_captains
def forfeits(match_id: int, side: Side) -> str:
    fixture = open_fixture(current_actor(), match_id, side)
    match, now = fixture.match, clock.now()
    boards = [*range(1, fixture.row.series.rules.boards + 1), None]
    return render_template(
        "matchday/forfeits.html",
        match=fixture.row,
        side=side,
        started=now >= match.starts_at,
        standing={notice.board: notice.at for notice in match.standing_notices(side)},
        offers={board: offer(fixture, side, board, now) for board in boards},
        unannounced={board: tariff(fixture.season, match, board, None).fine for board in boards},
        spare=spare_boards(fixture, side),
    )


@blueprint.post(ADDRESS)
@for_captains
def announce(match_id: int, side: Side) -> ResponseReturnValue:
    board = _board(match_id, side)

    def save() -> None:
        fine = figures.euros(notices.announce(current_actor(), match_id, side, board, seen()).fine)
        notify(_("The forfeit is announced, at %(fine)s. The opponent and the {director} get a mail.", fine=fine))

    if tried(save):
        _warn_of_lineups(match_id, side)
    return redirect(request.path)


@blueprint.post(f"{ADDRESS}/withdraw")
@for_captains
def withdraw(match_id: int, side: Side) -> ResponseReturnValue:
    board, done = _board(match_id, side), _("The forfeit is withdrawn. The opponent and the {director} get a mail.")
    if tried(lambda: notices.withdraw(current_actor(), match_id, side, board, seen()), done):
        _warn_of_lineups(match_id, side)
    return redirect(url_for(".forfeits", match_id=match_id, side=side))


def _warn_of_lineups(match_id: int, side: Side) -> None:
    row = authorised_match(current_actor(), match_id, side)
    lineups = saved_lineups(row.season, clock.now(), row.teams[side].club_id)
    if any(problem.breaks_a_rule for lineup in lineups for problem in lineup.problems):
        notify(_("As they now stand, the club's lineups break a rule. Look at them again."), "error")


def _board(match_id: int, side: Side) -> int | None:
    authorised_match(current_actor(), match_id, side)
    form = NoticeForm()
    require_valid(form)
    return form.board.data or None
