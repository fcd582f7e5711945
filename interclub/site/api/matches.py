"""Fixtures, results and boards. A name shows from the moment that its match starts, to everybody alike."""

from collections.abc import Sequence
from dataclasses import fields as attributes
from typing import Any

from marshmallow import Schema, fields

from interclub.core.dependencies import only_these_topics
from interclub.core.links import link
from interclub.league import public_records
from interclub.league.access import Fixture
from interclub.league.arbiters.models import duty_of
from interclub.league.models.matches import match_by_id
from interclub.league.models.rescheduling import games_of
from interclub.people.queries.initials import Initials
from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.match import MatchKind
from interclub.rules.league.state import Phase
from interclub.seasons.models import season_named
from interclub.seasons.zones import local_today
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import (
    choice,
    club_choice,
    day,
    flag,
    halves,
    integer,
    many,
    moment,
    one,
    points,
    text,
    word,
)
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.sanctions import Finding, Ruling, sanctions_on
from interclub.site.api.schemas import Player, Team
from interclub.site.public.queries import matches as public

TOPIC = "Matches"


class MatchSide(Schema):
    team = one(Team)
    board_points = points("halves", "So far, after the rulings.", null=True)
    match_points = halves("Null until every board has a result.", null=True)
    sent_points = points("sent", "The team score that was sent ahead of the boards.", null=True)
    team_forfeit = flag()
    forfeits = flag("It forfeits the whole match: announced, by absence or by a ruling.")


class Match(Schema):
    id = integer()
    round = integer()
    has_round = flag("False in a series without rounds, where `round` is only the number of the match.")
    kind = word(MatchKind)
    first_date = day("Its date in the calendar. It stays when it is moved, unless eligibility goes by the actual date.")
    starts_at = moment("Null while it has no date.", null=True)
    venue = text()
    state = word(Phase, "How it stands.")
    moved = flag("It has another day, time or venue than the calendar gave it.")
    called_off = flag("Nobody comes to play: a team has announced its forfeit, or is excluded.")
    home = one(MatchSide)
    away = one(MatchSide)
    started = flag()
    finished = flag("Every board has a result.")
    cancelled = flag("Not played, because a team is excluded.")
    struck = flag("It counts for nobody, because a team is excluded.")
    under_review = flag("Its score may still change.")
    url = text("Its page.")


class Board(Schema):
    board = integer()
    home = one(Player, null=True)
    away = one(Player, null=True)
    home_has_white = flag()
    result = word(Result, "As on the card, seen from the home side.", null=True)
    counted = word(Result, "After the rulings.", null=True)


class Card(Match):
    boards = many(Board, "Empty until the match starts.")


class MatchDetail(Card):
    home_signed_at = moment(null=True)
    away_signed_at = moment(null=True)
    arbiter = text(null=True)
    pgn_url = text("The games, if they were sent in.", null=True)
    findings = many(Finding, "Those that are upheld.")
    rulings = many(Ruling)


class MatchQuery(PageQuery):
    round = choice("Only this round, as each series counts its own.")
    common_round = choice("Only those played with this round of the series that have the most rounds.")
    division = choice("Only this division.")
    series = fields.String(metadata={"description": "Only this series, such as 2A."})
    club_id = club_choice("Only this club's.")
    team_id = choice("Only this team's.")
    day = fields.Date(metadata={"description": "Only those that start on this day, in the league's time zone."})


class MatchDays(Schema):
    days = many(day())
    latest = day("Today if there is play, or else the last day of play.", null=True)
    next = day("The first day of play after today.", null=True)


@resource("/seasons/<season>/matches", TOPIC, page_schema("Matches", "matches", Match), MatchQuery)
def matches(season: str, page: int, per_page: int, **wanted: Any) -> Paged:
    """Fixtures and results, in the order of play."""
    only_these_topics()
    query = public.ids_query(season_named(season), **wanted)
    return paged("matches", query, page, per_page, lambda ids: map(summary, public.by_ids(ids)))


@resource("/seasons/<season>/cards", TOPIC, page_schema("Cards", "matches", Card), MatchQuery)
def season_cards(season: str, page: int, per_page: int, **wanted: Any) -> Paged:
    """The matches that have started, each with the boards of its card."""
    only_these_topics()
    return paged("matches", public.ids_query(season_named(season), started=True, **wanted), page, per_page, _cards)


@resource("/seasons/<season>/match-days", TOPIC, MatchDays)
def match_days(season: str) -> dict[str, Any]:
    """The days with play. To follow a match day, filter the matches or the cards on one."""
    only_these_topics()
    row = season_named(season)
    days, today = public.match_days(row), local_today(row)
    past, future = [one for one in days if one <= today], [one for one in days if one > today]
    return {"days": days, "latest": max(past, default=None), "next": min(future, default=None)}


@resource("/matches/<int:match_id>", TOPIC, MatchDetail)
def match(match_id: int) -> dict[str, Any]:
    """A match as its page shows it. From its start until there is a card, the boards hold the lineups."""
    only_these_topics()
    found, fixture = public.match(match_id), Fixture.alone(match_by_id(match_id))
    duty = duty_of(fixture.row)
    signed = [step.at if step else None for step in map(fixture.match.signature, SIDES)]
    return {
        **summary(found),
        **sanctions_on(fixture.row),
        "boards": map(_board, public.boards_or_lineups(found, fixture)),
        "home_signed_at": signed[Side.HOME],
        "away_signed_at": signed[Side.AWAY],
        "arbiter": Initials().text(duty.name) or None if duty else None,
        "pgn_url": link("rescheduling.match_games", match_id=match_id) if games_of(fixture.row) else None,
    }


def summary(match: public_records.PublicMatch) -> dict[str, Any]:
    state = match.state
    return {field.name: getattr(match, field.name) for field in attributes(match)} | {
        "home": _side(match, Side.HOME),
        "away": _side(match, Side.AWAY),
        "has_round": match.has_round,
        "venue": state.venue,
        "state": state.phase,
        "moved": state.is_moved,
        "called_off": state.called_off,
        "started": state.started and not state.is_bye,
        "finished": state.is_final,
        "cancelled": state.is_bye,
        "struck": state.struck,
        "under_review": state.under_review,
        "url": link("public.match", match_id=match.id),
    }


def _side(match: public_records.PublicMatch, side: Side) -> dict[str, Any]:
    outcome, state = match.outcome, match.state
    halves = outcome.halves if outcome and (outcome.match_points or any(outcome.results)) else None
    halves = state.score if state.is_bye else halves
    return {
        "team": match.teams[side],
        "halves": halves[side] if halves else None,
        "match_points": state.match_points[side] if state.match_points else None,
        "sent": state.sent[side] if state.sent else None,
        "forfeits": state.forfeits[side],
        "team_forfeit": state.forfeits[side] if state.is_bye else bool(outcome and outcome.team_forfeit[side]),
    }


def _board(board: public_records.PublicBoard) -> dict[str, Any]:
    home, away = board.players
    results = {"result": board.result, "counted": board.counted}
    return {"board": board.number, "home": home, "away": away, "home_has_white": board.home_has_white, **results}


def _cards(ids: Sequence[int]) -> list[dict[str, Any]]:
    found = public.by_ids(ids)
    boards = public.boards_of(found)
    return [summary(one) | {"boards": map(_board, boards.get(one.id, ()))} for one in found]
