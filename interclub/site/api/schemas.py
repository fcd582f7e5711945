"""The shapes that several answers share."""

from marshmallow import Schema

from interclub.site.api.fields import club_field, integer, points, text


class ClubRef(Schema):
    id = club_field()
    name = text()
    season = text()


class TeamRef(Schema):
    id = integer()
    name = text()
    club_id = club_field()


class Team(TeamRef):
    season = text()
    division = integer()
    series = text("Such as 2A.")


class PlayerRef(Schema):
    id = text()
    last_name = text()
    first_name = text()


class Player(PlayerRef):
    rating = integer("The adjusted rating on the published list; null for a player who is not on it.", null=True)


class Score(Schema):
    games = integer("Played over the board.")
    points = points("halves", "In those games.")
    forfeits_won = integer()
    forfeits_lost = integer()
    opponents_average = integer(null=True)
    performance = integer(null=True)
