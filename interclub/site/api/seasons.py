"""Seasons and their series."""

from typing import Any

from marshmallow import Schema

from interclub.core.dependencies import only_these_topics
from interclub.core.language import wording
from interclub.rules.league.competition import CompetitionKind
from interclub.seasons.models import SeasonRow, SeriesRow, all_seasons, season_named, series_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import day, flag, integer, listing, many, text, word
from interclub.site.api.schemas import TeamRef

TOPIC = "Seasons"


class SeriesRef(Schema):
    code = text("Such as 2A.")
    division = integer()
    division_name = text("Such as II.")
    letter = text()


class SeasonRef(Schema):
    name = text()
    first_day = day()
    closed = flag("Its movements are published.")
    rehearsal = flag("It is an unofficial copy of a season that is run elsewhere.")
    parent = text("For a competition beside another season, that season's name.", null=True)
    kind = word(CompetitionKind)
    title = text("A competition's own name, such as Cup.")
    timezone = text("In which its days and deadlines are meant.")


class Season(SeasonRef):
    last_day = day()
    series = many(SeriesRef)
    currency = text("The code of the currency that its amounts are in.")


class Entrant(TeamRef):
    pairing_number = integer()
    excluded_in = integer("The round as from which the team is out.", null=True)


class Round(Schema):
    round = integer()
    common_round = integer("The round that the series with the most rounds play then.")
    date = day("A single match may have been moved.")


class Series(SeriesRef):
    boards = integer()
    legs = integer("How often two teams meet.")
    rounds = many(Round)
    teams = many(Entrant)


@resource("/seasons", TOPIC, listing("Seasons", "seasons", SeasonRef))
def seasons() -> dict[str, Any]:
    """The seasons whose fixtures are published, latest first. Each is followed by its competitions."""
    only_these_topics()
    return {"seasons": [_season_ref(row) for row in all_seasons()]}


@resource("/seasons/<season>", TOPIC, Season)
def season(season: str) -> dict[str, Any]:
    """A season and its series."""
    only_these_topics()
    row = season_named(season)
    return _season_ref(row) | {
        "last_day": row.last_day,
        "currency": wording.current().currency,
        "series": map(_series_ref, row.series),
    }


@resource("/seasons/<season>/series/<code>", TOPIC, Series)
def series(season: str, code: str) -> dict[str, Any]:
    """A series, with its calendar and its teams."""
    only_these_topics()
    row = series_named(season_named(season), code)
    rounds = [{"round": n, "common_round": row.common_round(n), "date": day} for n, day in enumerate(row.dates, 1)]
    return _series_ref(row) | {"boards": row.rules.boards, "legs": row.legs, "rounds": rounds, "teams": row.teams}


def _season_ref(row: SeasonRow) -> dict[str, Any]:
    closed, zone = row.closed_at is not None, row.rulebook.timezone.key
    return {
        "name": row.name,
        "first_day": row.first_day,
        "closed": closed,
        "rehearsal": row.rehearsal,
        "parent": row.main.name if row.parent_id else None,
        "kind": row.competition.kind if row.competition else CompetitionKind.LEAGUE,
        "title": row.title,
        "timezone": zone,
    }


def _series_ref(row: SeriesRow) -> dict[str, Any]:
    return {"code": row.code, "division": row.division, "division_name": row.rules.name, "letter": row.letter}
