"""A series' table: as it stands, in full, and as it was published after each round."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from marshmallow import Schema

from interclub.core.dependencies import only_these_topics
from interclub.league import changes
from interclub.league.labels.findings import tie_notes
from interclub.league.models.tasks import PublishedTable, published_in
from interclub.league.reports import standing_row
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.tables import Edition, Standing, Zone
from interclub.seasons.models import SeriesRow, season_named, series_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import (
    choice,
    club_field,
    flag,
    halves,
    integer,
    listing,
    many,
    moment,
    number,
    text,
    word,
)
from interclub.site.public.queries.rounds import teams_under_review

TOPIC = "Tables"


class StandingSchema(Schema):
    division = integer()
    series = text("The letter.")
    rank = integer()
    team = text()
    played = integer()
    match_points = halves()
    board_points = number()
    excluded = flag()


class StandingsSchema(Schema):
    standings = many(StandingSchema)


class TableRow(StandingSchema):
    team_id = integer()
    club_id = club_field()
    won = integer()
    drawn = integer()
    lost = integer()
    zone = word(Zone, "What this place would bring.", null=True)
    ahead_by = word(TieBreak, "What puts it ahead of the next team, if they are level on match points.", null=True)
    play_off_due = flag("The place is provisional.")
    under_review = flag("One of its matches may still change.")


class Table(Schema):
    standings = many(TableRow)
    notes = many(text(), "Why teams that are level stand in this order.")


class Pairing(Schema):
    home = text()
    away = text()


class SentScore(Pairing):
    home_points = number()
    away_points = number()


class Published(Table):
    round = integer()
    edition = word(Edition, "press: on the evening of play; full: after the result deadlines.")
    as_of = moment()
    counted_on_team_score = many(SentScore, "Matches that count although their boards were not in.")
    missing = many(Pairing, "Matches that had no result at that time.")


class RoundQuery(Schema):
    round = choice("Only this round.")


@resource("/seasons/<season>/series/<code>/standings", TOPIC, StandingsSchema)
def standings(season: str, code: str) -> dict[str, Any]:
    """The table of a series, in the columns of the standings report."""
    series = series_named(season_named(season), code)
    only_these_topics(changes.of_series([series.id]))
    return {"standings": [standing_row(series.division, series.letter, row) for row in series.standings]}


@resource("/seasons/<season>/series/<code>/table", TOPIC, Table)
def table(season: str, code: str) -> dict[str, Any]:
    """The table of a series in full, with ids, promotion places and tie-breaks."""
    series = series_named(season_named(season), code)
    only_these_topics(changes.of_series([series.id]))
    return _table(series, series.standings, teams_under_review(series))


@resource("/seasons/<season>/series/<code>/published", TOPIC, listing("Editions", "tables", Published), RoundQuery)
def published(season: str, code: str, round: int | None) -> dict[str, Any]:  # noqa: A002
    """The tables that were published after each round. Later results and rulings do not change them."""
    series = series_named(season_named(season), code)
    only_these_topics(changes.of_series([series.id]))
    return {"tables": [_published(series, one) for one in published_in(series.id) if round in (None, one.round)]}


def _published(series: SeriesRow, one: PublishedTable) -> dict[str, Any]:
    content = one.content
    sent = [
        {"home": s.teams[0], "away": s.teams[1], "home_points": s.halves[0] / 2, "away_points": s.halves[1] / 2}
        for s in content.sent
    ]
    return _table(series, content.standings, content.under_review) | {
        "round": one.round,
        "edition": one.edition,
        "as_of": one.as_of,
        "counted_on_team_score": sent,
        "missing": [{"home": home, "away": away} for home, away in content.missing],
    }


def _table(series: SeriesRow, rows: Sequence[Standing], under_review: Collection[str]) -> dict[str, Any]:
    teams = {team.name: {"team_id": team.id, "club_id": team.club_id} for team in series.teams}
    lines = [
        {**asdict(row), **standing_row(series.division, series.letter, row), **teams[row.team]}
        | {"lost": row.lost, "under_review": row.team in under_review}
        for row in rows
    ]
    return {"standings": lines, "notes": tie_notes(rows)}
