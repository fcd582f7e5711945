"""The published lists of the national rating (art. 10)."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from marshmallow import Schema, fields, validate

from interclub.core.web.parts import needs
from interclub.people.models.ratings import RatingEntry, rating_list, rating_lists
from interclub.people.queries.initials import Initials
from interclub.rating.queries import public
from interclub.rules.league.rulebook import Part
from interclub.rules.rating.player import Method
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import club_field, day, integer, listing, many, moment, one, points, text, word
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.schemas import PlayerRef

TOPIC = "Ratings"


class RatingQuery(PageQuery):
    q = fields.String(
        load_default="", validate=validate.Length(max=100), metadata={"description": "A name, member or club number."}
    )


class RatingListRef(Schema):
    published_at = moment()
    day = day()


class Rating(Schema):
    place = integer(null=True)
    person = one(PlayerRef)
    club_id = club_field(null=True)
    rating = integer(null=True)
    previous = integer("The rating at the start of the period.", null=True)
    corrected = integer("What `previous` should have been, if earlier games are corrected.", null=True)
    games = integer("All rated games so far.")
    played = integer("Rated games in the period.")
    category = text()
    method = word(Method)
    k = integer(null=True)
    calculated = integer("What the games gave, if another rule replaced it.", null=True)


class RatingLine(Schema):
    event = text()
    opponent_id = text("Null for a player from outside the federation.", null=True)
    opponent_rating = integer("Null if unrated: the game then does not count.", null=True)
    score = points("halves")
    expected = integer("In hundredths.", null=True)
    gain = integer("In hundredths of a rating point.", null=True)
    day = day()


class RatingCorrection(Schema):
    counted_in = day()
    event = text()
    opponent_id = text("Null for a player from outside the federation.", null=True)
    old_score = points("old_halves")
    score = points("halves", null=True)
    day = day()


class RatingCalculation(Schema):
    entry = one(Rating)
    lines = many(RatingLine)
    corrections = many(RatingCorrection)


@resource("/ratings", TOPIC, listing("RatingLists", "lists", RatingListRef))
@needs(Part.NATIONAL_RATING)
def published_ratings() -> dict[str, Any]:
    """The published rating lists, latest first."""
    return {"lists": rating_lists()}


@resource("/ratings/<date:list_day>", TOPIC, page_schema("Ratings", "entries", Rating), RatingQuery)
@needs(Part.NATIONAL_RATING)
def ranking(list_day: date, q: str, page: int, per_page: int) -> Paged:
    """One rating list, from the highest rating down."""
    return paged("entries", public.ranking(rating_list(list_day).day, q), page, per_page, _shown)


@resource("/ratings/<date:list_day>/players/<player_id>", TOPIC, RatingCalculation)
@needs(Part.NATIONAL_RATING)
def rating_calculation(list_day: date, player_id: str) -> dict[str, Any]:
    """How a player's rating came about, game by game."""
    calculation = public.calculation(rating_list(list_day), player_id)
    return vars(calculation) | {"entry": _shown([calculation.entry])[0]}


def _shown(entries: Sequence[RatingEntry]) -> list[dict[str, Any]]:
    initials, names = Initials(), Rating().fields
    return [{name: getattr(one, name) for name in names} | {"person": initials.player(one.person)} for one in entries]
