"""Announcing and withdrawing forfeits. Each button shows its fine."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.language import _, figures
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import notice_time, tariff
from interclub.services import notices
from interclub.services.lineups import club_day
from interclub.services.matchday import authorised_match, open_fixture
from interclub.web.access import current_actor, for_captains
from interclub.web.captain.blueprint import blueprint, require_valid
from interclub.web.captain.forms import NoticeForm

ADDRESS = "/matches/<int:match_id>/<side:side>/forfeits"


@blueprint.get(ADDRESS)
@for_captains
def forfeits(match_id: int, side: Side) -> str:
    fixture = open_fixture(current_actor(), match_id, side)
    match, now = fixture.match, clock.now()
    boards = [*range(1, fixture.row.series.rules.boards + 1), None]
    return render_template(
        "captain/forfeits.html",
        match=fixture.row,
        side=side,
        started=now >= match.starts_at,
        standing={notice.board: notice.at for notice in match.standing_notices(side)},
        prices={
            board: tariff(fixture.season, match, board, notice_time(match, side, board) or now) for board in boards
        },
        unannounced={board: tariff(fixture.season, match, board, None).fine for board in boards},
        spare=notices.spare_boards(fixture, side),
    )


@blueprint.post(ADDRESS)
@for_captains
def announce(match_id: int, side: Side) -> ResponseReturnValue:
    fine = figures.euros(notices.announce(current_actor(), match_id, side, _board(match_id, side)).fine)
    flash(_("The forfeit is announced, at %(fine)s. The opponent and the RTN get a mail.", fine=fine), "success")
    row = authorised_match(current_actor(), match_id, side)
    if club_day(current_actor(), row.season, row.teams[side].club_id, row.first_date, clock.now()).findings({}):
        flash(_("As they now stand, the club's lineups break a rule. Look at them again."), "error")
    return redirect(request.path)


@blueprint.post(f"{ADDRESS}/withdraw")
@for_captains
def withdraw(match_id: int, side: Side) -> ResponseReturnValue:
    notices.withdraw(current_actor(), match_id, side, _board(match_id, side))
    flash(_("The forfeit is withdrawn. The opponent and the RTN get a mail."), "success")
    return redirect(url_for(".forfeits", match_id=match_id, side=side))


def _board(match_id: int, side: Side) -> int | None:
    authorised_match(current_actor(), match_id, side)
    form = NoticeForm(request.form)
    require_valid(form)
    return form.board.data or None
