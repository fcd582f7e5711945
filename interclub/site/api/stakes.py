"""What is at stake in a series, and how its table got there."""

from typing import Any

from marshmallow import Schema

from interclub.core.dependencies import only_these_topics
from interclub.league import changes
from interclub.league.forecasts.queries import current, stakes_of
from interclub.seasons.models import season_named, series_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import flag, integer, many, number, one, text
from interclub.site.api.tables import TOPIC


class Prospect(Schema):
    certain = flag("True or false if it is proven, barring later rulings and exclusions; otherwise null.", null=True)
    chance = number("From a simulation; 0 or 1 only if it is proven.")


class TeamStakes(Schema):
    team = text()
    title = one(Prospect)
    promotion = one(Prospect, "Null if the division has no such places.", null=True)
    relegation = one(Prospect, null=True)
    may_go_up = one(Prospect, "The place that competes for an extra promotion, or a higher one.", null=True)
    may_go_down = one(Prospect, "The place that risks an extra relegation, or a lower one.", null=True)


class TeamRanks(Schema):
    team = text()
    ranks = many(integer(), "After each of the rounds.")


class Stakes(Schema):
    pending = flag("The table has just changed, and the lists are empty until it is worked out again.")
    stakes = many(
        TeamStakes, "In the order of the table. Empty once the season is over, or if its scoring cannot be forecast."
    )
    rounds = many(integer(), "Those with a result.")
    positions = many(TeamRanks)


@resource("/seasons/<season>/series/<code>/stakes", TOPIC, Stakes)
def stakes(season: str, code: str) -> dict[str, Any]:
    """Each team's prospect of the title, promotion and relegation, and its rank after each round."""
    series = series_named(season_named(season), code)
    only_these_topics(changes.of_series([series.id]))
    teams, row = stakes_of(series), current(series)
    rounds, ranks = (row.positions.rounds, row.positions.ranks) if row else ((), ())
    positions = [{"team": team, "ranks": own} for team, own in ranks]
    return {"pending": teams is None, "stakes": teams or (), "rounds": rounds, "positions": positions}
