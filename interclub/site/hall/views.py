"""A hall's board, for a screen and on paper (art. 38.i), and a club's live page."""

from datetime import date
from typing import Any

from flask import Blueprint, Flask, render_template, request
from werkzeug import Response

from interclub.core.dependencies import only_these_topics
from interclub.core.language import _
from interclub.core.links import link
from interclub.core.web.access import anyone
from interclub.core.web.pdf_responses import pdf_response
from interclub.core.web.responses import qr_code
from interclub.errors import NotFoundError
from interclub.league.hall.queries.conditions import conditions_of, in_same_hall
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.rules.league.hall import screens
from interclub.seasons.models import SeasonRow, club_names, season_named, side_by_side
from interclub.seasons.zones import local_today
from interclub.site.public.queries import clubs, matches

blueprint = Blueprint("boards", __name__)

SCREEN_SECONDS, PHONE_SECONDS = 20, 60


@blueprint.get("/matches/<int:match_id>/hall-board")
@anyone
def screen(match_id: int) -> str:
    """Of every match at this one's venue on its day. With more than a screen holds, the screens take turns."""
    board = _board(match_by_id(match_id))
    every = screens([len(board["boards"][row.id]) for row in board["rows"]])
    number = min(max(request.args.get("screen", 1, type=int), 1), len(every))
    return render_template(
        "hall/screen.html",
        **board,
        columns=every[number - 1],
        screen=number,
        screens=len(every),
        seconds=SCREEN_SECONDS,
        stopped=request.args.get("refresh") == "off",
    )


@blueprint.get("/matches/<int:match_id>/hall-board.pdf")
@anyone
def paper(match_id: int) -> Response:
    board = _board(match_by_id(match_id))
    return pdf_response("hall/paper.html", f"hall-board-{board['day']}.pdf", **board)


def _board(match: MatchRow) -> dict[str, Any]:
    season = match.season
    if not (season.rulebook.hall and season.rulebook.hall.board):
        raise NotFoundError(_("There is no page at this address."))
    if match.bye:
        raise NotFoundError(_("This match is not played: one of the teams is out of the competition."))
    rows = in_same_hall(match)
    shown = {one.id: one for one in matches.by_ids([row.id for row in rows])}
    return {
        "season": season,
        "match": match,
        "day": shown[match.id].state.day,
        "venue": shown[match.id].state.venue or club_names(season)[match.home.club_id],
        "rows": rows,
        "shown": shown,
        "boards": matches.boards_so_far(season, list(shown.values())),
        "conditions": conditions_of(rows),
        "code": qr_code(link("boards.screen", match_id=match.id)),
    }


@blueprint.get("/clubs/<club:club_id>/live")
@anyone
def latest_live(club_id: int) -> str:
    """An address to keep: the day whose results are coming in, or else the next, or else the last."""
    season = clubs.last_season_of(club_id)
    days: dict[date, SeasonRow] = {}
    for one in reversed(beside) if len(beside := side_by_side(season)) > 1 else ():
        days |= {m.state.day: one for m in matches.of_club(one, club_id) if m.state.is_dated and not m.state.is_bye}
    if days:
        season = days[matches.nearest_day(sorted(days), local_today(season))]
    return _live(season, club_id, None)


@blueprint.get("/seasons/<season>/clubs/<club:club_id>/live/<date:day>")
@anyone
def live(season: str, club_id: int, day: date) -> str:
    return _live(season_named(season), club_id, day)


def _live(season: SeasonRow, club_id: int, day: date | None) -> str:
    """With `?part=scores`, only what the page's script replaces."""
    only_these_topics()
    held = [one for one in matches.of_club(season, club_id) if not one.state.is_bye]
    days = sorted({one.state.day for one in held if one.state.is_dated})
    if not days or (day and day not in days):
        raise NotFoundError(_("No match is played on that day."))
    day = day or matches.nearest_day(days, local_today(season))
    shown = [one for one in held if one.state.day == day]
    shown.sort(key=lambda one: (one.home.division, min(team.name for team in one.teams if team.club_id == club_id)))
    return render_template(
        "hall/live_boards.html" if request.args.get("part") == "scores" else "hall/live.html",
        season=season,
        club_id=club_id,
        name=club_names(season)[club_id],
        day=day,
        shown=shown,
        boards=matches.boards_so_far(season, shown),
        earlier=max((one for one in days if one < day), default=None),
        later=min((one for one in days if one > day), default=None),
        seconds=PHONE_SECONDS,
        stopped=request.args.get("refresh") == "off",
    )


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
