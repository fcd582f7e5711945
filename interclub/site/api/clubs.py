"""Clubs, their venues and their teams."""

from typing import Any

from marshmallow import Schema

from interclub.core.dependencies import only_these_topics
from interclub.core.links import link
from interclub.seasons.models import season_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import choice, club_choice, flag, halves, integer, many, number, one, points, text
from interclub.site.api.matches import Match, summary
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.players import Game, game
from interclub.site.api.schemas import ClubRef, Player, Score, Team
from interclub.site.public.queries import clubs as public_clubs
from interclub.site.public.queries import games, matches, teams

TOPIC = "Clubs and teams"


class Place(Schema):
    rank = integer()
    played = integer()
    match_points = halves()
    board_points = points("halves")
    excluded_in = integer("The round as from which the team is out.", null=True)


class PlacedTeam(Schema):
    team = one(Team)
    standing = one(Place, null=True)


class Venue(Schema):
    address = text()
    wheelchair = flag("Whether a wheelchair can get in; null if the club has not said.", null=True)
    teams = many(text(), "The names of those that play here.")
    latitude = number(null=True)
    longitude = number(null=True)
    contact = text("Empty unless the club chose to publish it.")


class Club(Schema):
    club = one(ClubRef)
    teams = many(PlacedTeam)
    venues = many(Venue)
    seasons = many(text(), "All that know the club, latest first.")
    calendar_url = text("Its iCalendar feed.")


class TeamDetail(PlacedTeam):
    matches = many(Match)
    history = many(PlacedTeam, "The same team in each season, latest first.")
    calendar_url = text("Its iCalendar feed.")


class Appearances(Schema):
    player = one(Player)
    score = one(Score)
    games = many(Game)


class Seated(Schema):
    player = one(Player)
    times = integer()


class UsualBoard(Schema):
    board = integer()
    players = many(Seated, "The most frequent first.")


class Squad(Schema):
    players = many(Appearances, "From the top boards down.")
    usual_lineup = many(UsualBoard)


class TeamQuery(PageQuery):
    division = choice("Only this division.")
    club_id = club_choice("Only this club's.")


@resource("/seasons/<season>/clubs", TOPIC, page_schema("Clubs", "clubs", ClubRef), PageQuery)
def clubs(season: str, page: int, per_page: int) -> Paged:
    """A season's clubs, by name."""
    only_these_topics()
    return paged("clubs", public_clubs.clubs(season_named(season)), page, per_page)


@resource("/seasons/<season>/clubs/<club:club_id>", TOPIC, Club)
def club(season: str, club_id: int) -> dict[str, Any]:
    """A club, with its teams and its venues."""
    only_these_topics()
    profile = public_clubs.club(season_named(season), club_id)
    return {
        "club": profile.club,
        "teams": teams.placed(profile.teams),
        "venues": profile.venues,
        "seasons": [row.name for row in public_clubs.seasons_of(club_id)],
        "calendar_url": link("exports.club_feed", club_id=club_id),
    }


@resource("/seasons/<season>/teams", TOPIC, page_schema("Teams", "teams", Team), TeamQuery)
def season_teams(season: str, page: int, per_page: int, division: int | None, club_id: int | None) -> Paged:
    """A season's teams, by division."""
    only_these_topics()
    every = teams.of_season(season_named(season))
    shown = [one for one in every if division in (None, one.division) and club_id in (None, one.club_id)]
    return paged("teams", shown, page, per_page)


@resource("/teams/<int:team_id>", TOPIC, TeamDetail)
def team(team_id: int) -> dict[str, Any]:
    """A team, with its place in the table, its matches and its other seasons."""
    only_these_topics()
    [placed] = teams.placed([teams.team(team_id)])
    return {
        "team": placed.team,
        "standing": placed.standing,
        "matches": map(summary, matches.of_team(team_id)),
        "history": teams.placed(teams.line_of(team_id)),
        "calendar_url": link("exports.team_feed", team_id=team_id),
    }


@resource("/teams/<int:team_id>/players", TOPIC, Squad)
def squad(team_id: int) -> dict[str, Any]:
    """Who played which board for a team, and its usual lineup."""
    only_these_topics()
    played = games.appearances(team_id, matches.of_team(teams.team(team_id).id))
    return {
        "players": [{"player": one.player, "score": one.score, "games": map(game, one.games)} for one in played],
        "usual_lineup": [
            {"board": board.number, "players": [{"player": who, "times": times} for who, times in board.players]}
            for board in games.usual_lineup(played)
        ],
    }
