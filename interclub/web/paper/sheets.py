"""The match sheet that lies on the table while the match is played."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from flask import request
from sqlalchemy.orm import joinedload
from werkzeug import Response

from interclub import clock
from interclub.errors import NotFoundError
from interclub.language import _, figures
from interclub.rules.common.results import SIDES
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines
from interclub.rules.league.match import Board, MatchKind
from interclub.rules.league.review import Review
from interclub.rules.league.rulebook import Deadline
from interclub.services.actor import Actor
from interclub.services.cards import prefilled
from interclub.services.matchday import Fixture
from interclub.store.entries import venues_of
from interclub.store.loading import load_season
from interclub.store.matches import WITH_HOST, MatchRow, match_by_id, matches_where, of_clubs
from interclub.store.people import members
from interclub.store.seasons import season_named
from interclub.web.access import anyone, current_actor, for_captains
from interclub.web.paper.blueprint import blueprint
from interclub.web.paper.responses import pdf_response
from interclub.web.public.matches import card_context_with


@blueprint.get("/matches/<int:match_id>/sheet.pdf")
@anyone
def sheet(match_id: int) -> Response:
    row = match_by_id(match_id)
    if row.bye:
        raise NotFoundError(_("This match is not played: one of the teams is excluded."))
    return _respond([row], f"sheet-{row.first_date}-{row.home.name}.pdf")


@blueprint.get("/me/clubs/<int:club_id>/print/<season>/<date:day>/sheets.pdf")
@for_captains
def sheets(club_id: int, season: str, day: date) -> Response:
    current_actor().require_club(club_id)
    of_day = (MatchRow.season_id == season_named(season).id, MatchRow.first_date == day)
    rows = matches_where(*of_day, of_clubs([club_id]), ~MatchRow.bye, also=[WITH_HOST, joinedload(MatchRow.series)])
    if not rows:
        raise NotFoundError(_("The club has no match on %(day)s.", day=figures.day(day)))
    return _respond(rows, f"sheets-{day}-club-{club_id}.pdf")


def _respond(rows: Sequence[MatchRow], filename: str) -> Response:
    actor, now, blank = current_actor(), clock.now(), request.args.get("blank") == "1"
    loaded = load_season(rows[0].season, {club for row in rows for club in row.clubs})
    deadlines = Deadlines(loaded.season, Review(loaded.season, now))
    fixtures = [Fixture(row, loaded.season, loaded.match(row)) for row in rows]
    cards = [_blank(fixture) if blank else _visible(fixture, actor, now) for fixture in fixtures]
    people = members(rows[0].season_id, (player for boards in cards for board in boards for player in board.players))
    venues = venues_of(rows)
    pages = [
        card_context_with(fixture, boards, people) | _margins(fixture, boards, venues[fixture.row.id], deadlines)
        for fixture, boards in zip(fixtures, cards, strict=True)
    ]
    return pdf_response("paper/sheets.html", filename, sheets=pages, season=rows[0].season)


def _blank(fixture: Fixture) -> tuple[Board, ...]:
    return (Board((None, None), None),) * fixture.row.series.rules.boards


def _visible(fixture: Fixture, actor: Actor, now: datetime) -> tuple[Board, ...]:
    """Until the start, a lineup is its club's secret."""
    boards = prefilled(fixture)
    if now >= fixture.row.starts_at:
        return boards
    home, away = (actor.acts_for(team.club_id) for team in fixture.row.teams)
    return tuple(Board((one.players[0] if home else None, one.players[1] if away else None), None) for one in boards)


def _margins(fixture: Fixture, boards: tuple[Board, ...], venue: str, deadlines: Deadlines) -> dict[str, Any]:
    results = [board.result for board in boards if board.result]
    total = tuple(sum(result.halves[side] for result in results) for side in SIDES)
    return {
        "venue": venue,
        "total": total if len(results) == len(boards) else None,
        "deadlines": _steps(fixture, deadlines),
    }


def _steps(fixture: Fixture, deadlines: Deadlines) -> list[tuple[str, Deadline]]:
    """Art. 36.a, which sets no deadlines for a play-off."""
    if fixture.row.kind is MatchKind.PLAY_OFF:
        return []
    steps = {
        Code.LATE_SCORE: _("The home team sends the team score"),
        Code.LATE_RESULT: _("The home team enters the boards"),
        Code.LATE_SIGNATURE: _("The visitors sign or correct the card"),
        Code.LATE_CONFIRMATION: _("The home team confirms corrections"),
    }
    return [(text, deadline) for code, text in steps.items() if (deadline := deadlines.of(fixture.match, code))]
