"""What a visitor has chosen, without an account or a session: their club, a division, a board."""

from collections.abc import Collection
from datetime import timedelta

from flask import current_app, g, request
from werkzeug import Response

from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.rules.common.ids import club_number
from interclub.seasons.models import SeasonRow

COOKIE = "club"
#: In `g`, for the page cache.
ASKED = "asked_for_my_club"
#: The longest that browsers keep a cookie.
KEPT = timedelta(days=400)


def my_club() -> int | None:
    g.setdefault(ASKED)
    return request.cookies.get(COOKIE, type=club_number)


def remember(response: Response, club_id: int | None) -> Response:
    if club_id is None:
        response.delete_cookie(COOKIE)
    else:
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(COOKIE, str(club_id), max_age=KEPT, secure=secure, httponly=True, samesite="Lax")
    response.headers["Cache-Control"] = "no-store"
    return response


def chosen_division(season: SeasonRow) -> int | None:
    return _chosen("division", {series.division for series in season.series}, _("The season has no such {division}."))


def chosen_board(boards: int) -> int | None:
    return _chosen("board", range(1, boards + 1), _("The {division} has no such board."))


def _chosen(name: str, possible: Collection[int], refusal: str) -> int | None:
    if not request.args.get(name):
        return None
    number = request.args.get(name, type=int)
    if number not in possible:
        raise NotFoundError(refusal)
    return number
