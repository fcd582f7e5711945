"""Players, their games, the top scorers, and search."""

from typing import Any

from marshmallow import Schema, fields, validate

from interclub.core.dependencies import only_these_topics
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import public_records
from interclub.seasons.models import season_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import choice, flag, integer, many, moment, one, points, text
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.schemas import ClubRef, Player, PlayerRef, Score, Team, TeamRef
from interclub.site.public.queries import search as finder
from interclub.site.public.queries.players import career, games_of
from interclub.site.public.queries.scorers import top_scorers

TOPIC = "Players and search"
MAX_QUERY_LENGTH = 200


class Game(Schema):
    match_id = integer()
    season = text()
    round = integer()
    starts_at = moment()
    board = integer()
    team = one(TeamRef)
    opposing_team = one(TeamRef)
    opponent = one(Player, null=True)
    white = flag()
    counted_points = points("counted", "After the rulings.")
    points = points("halves", "The player's, as on the card.")
    forfeit = flag()


class PlayerSeason(Schema):
    season = text()
    clubs = many(ClubRef)
    rating = integer("The adjusted rating on that season's list.", null=True)
    score = one(Score)


class Career(Schema):
    player = one(Player)
    score = one(Score, "Over all seasons.")
    seasons = many(PlayerSeason, "Latest first.")


class Scorer(Schema):
    rank = integer()
    player = one(Player)
    team = one(Team, "The one played for most.")
    score = one(Score)


class FoundPlayer(Schema):
    player = one(PlayerRef)
    club = one(ClubRef)


class Found(Schema):
    clubs = many(ClubRef)
    teams = many(Team, "Of the latest season.")
    players = many(FoundPlayer)
    more = flag(f"More match than the {finder.MAX_COUNT} of each kind that are given.")


class GameQuery(PageQuery):
    season = fields.String(load_default=None, allow_none=False, metadata={"description": "Only this season."})


class ScorerQuery(PageQuery):
    board = choice("Only games on this board.")


class SearchQuery(Schema):
    q = fields.String(
        required=True,
        validate=validate.Length(max=MAX_QUERY_LENGTH),
        metadata={"description": "Words of a name, or a number."},
    )


@resource("/players/<path:player_id>", TOPIC, Career)
def player(player_id: str) -> public_records.PublicCareer:
    """A player who is on a published list or has played, with the score of each season."""
    only_these_topics()
    return career(player_id)


@resource("/players/<path:player_id>/games", TOPIC, page_schema("Games", "games", Game), GameQuery)
def games(player_id: str, page: int, per_page: int, season: str | None) -> Paged:
    """A player's games, oldest first."""
    only_these_topics()
    name = season_named(season).name if season else None
    own = games_of(player_id, [year for year in reversed(career(player_id).seasons) if name in (None, year.season)])
    return paged("games", own, page, per_page, lambda shown: map(game, shown))


@resource(
    "/seasons/<season>/divisions/<int:division>/scorers", TOPIC, page_schema("Scorers", "scorers", Scorer), ScorerQuery
)
def scorers(season: str, division: int, page: int, per_page: int, board: int | None) -> Paged:
    """A division's players by points over the board, then by fewer games, then by performance."""
    only_these_topics()
    row = season_named(season)
    if all(series.division != division for series in row.series):
        raise NotFoundError(_("Season %(season)s has no division %(number)s.", season=season, number=division))
    return paged("scorers", top_scorers(row, division, board), page, per_page)


@resource("/search", TOPIC, Found, SearchQuery)
def search(q: str) -> dict[str, Any]:
    """Clubs, teams and players by name or number, whatever the accents and the case."""
    found = finder.search(q)
    players = [{"player": who, "club": club} for who, club in found.players]
    return {"clubs": found.clubs, "teams": found.teams, "players": players, "more": found.more}


def game(one: public_records.PublicGame) -> dict[str, Any]:
    match = one.match
    return {
        "match_id": match.id,
        "season": one.team.season,
        "round": match.round,
        "starts_at": match.starts_at,
        "team": one.team,
        "opposing_team": match.teams[one.side.other],
        "opponent": one.opponent,
        **{name: getattr(one, name) for name in ("board", "white", "halves", "counted", "forfeit")},
    }
