"""The federation's addresses. Answers skip the schemas, which would be slow for a whole season's games."""

from functools import partial

from flask import Response, jsonify

from interclub.core.web.parts import needs
from interclub.rules.league.rulebook import Part
from interclub.site.api.blueprint import Resources, resource
from interclub.site.federation_api import archive, clubs, schemas, series
from interclub.site.federation_api.league import FederationLeague

TOPIC = "The federation's routes"
blueprint = Resources(
    "federation_api",
    __name__,
    url_prefix="/api/v1/interclubs/anon",
    description="For sites that were written for the federation's system.",
)
needs(Part.BELGIUM)(blueprint)
route = partial(resource, on=blueprint, strict_slashes=False)


@route("/icclub", TOPIC, schemas.IcClubItem, many=True)
def icclubs() -> Response:
    """A list of the clubs that have a team, by number."""
    return jsonify(clubs.registered(FederationLeague()))


@route("/icclub/<int:club_id>", TOPIC, schemas.IcClub)
def icclub(club_id: int) -> Response:
    """A club, with its teams and its published players."""
    return jsonify(clubs.with_players(FederationLeague(), club_id))


@route("/icteams/<int:club_id>", TOPIC, schemas.IcTeam, many=True)
def icteams(club_id: int) -> Response:
    """A list of a club's teams."""
    return jsonify(FederationLeague().teams_by_club()[club_id])


@route("/venue/<int:club_id>", TOPIC, schemas.IcVenues)
def venue(club_id: int) -> Response:
    """A club's venues."""
    return jsonify(clubs.venues(FederationLeague(), club_id))


@route("/icseries", TOPIC, schemas.IcSeries, schemas.SeriesQuery, many=True)
def icseries(idclub: int, round: int) -> Response:  # noqa: A002
    """A list of series, with their fixtures and results."""
    league = FederationLeague()
    return jsonify(series.with_rounds(league, league.of_club(idclub), round))


@route("/icresults/<int:division>", TOPIC, schemas.IcSeries)
def icresults_top(division: int) -> Response:
    """The series of division 1, with all its rounds."""
    return icresults(division, "")


@route("/icresults/<int:division>/<series_index>", TOPIC, schemas.IcSeries)
def icresults(division: int, series_index: str) -> Response:
    """One series, with all its rounds."""
    league = FederationLeague()
    return jsonify(series.with_rounds(league, [league.named(division, series_index)])[0])


@route("/icresultdetails", TOPIC, schemas.IcGameDetails, schemas.DetailsQuery, many=True)
def icresultdetails(division: int, index: str, **match: int) -> Response:
    """A list of one match's boards, with names and ratings. No player is named before it starts."""
    return _details(FederationLeague(), division, index, match)


def _details(league: FederationLeague, division: int, index: str, match: dict[str, int]) -> Response:
    sides, pairing = ((match[f"{name}_home"], match[f"{name}_visit"]) for name in ("icclub", "pairingnr"))
    return jsonify(series.details(league, league.named(division, index), match["round"], sides, pairing))


@route("/icstandings", TOPIC, schemas.IcStandings, schemas.ClubQuery, many=True)
def icstandings(idclub: int) -> Response:
    """A list of tables, with each team's matches."""
    league = FederationLeague()
    return jsonify(series.tables(league, league.of_club(idclub)))


@route("/icresultsarchive", TOPIC, schemas.IcSeries, archive.ArchiveSeriesQuery, many=True)
def icresultsarchive(season: str, idclub: int, round: int) -> Response:  # noqa: A002
    """A list of the series of any season, with their fixtures and results."""
    league = FederationLeague(season)
    return jsonify(series.with_rounds(league, league.of_club(idclub), round))


@route("/icstandingsarchive", TOPIC, schemas.IcStandings, archive.ArchiveClubQuery, many=True)
def icstandingsarchive(season: str, idclub: int) -> Response:
    """A list of the tables of any season."""
    league = FederationLeague(season)
    return jsonify(series.tables(league, league.of_club(idclub)))


@route("/icresultdetails_archive", TOPIC, schemas.IcGameDetails, archive.ArchiveDetailsQuery, many=True)
def icresultdetails_archive(season: str, division: int, index: str, **match: int) -> Response:
    """A list of one match's boards, in any season."""
    return _details(FederationLeague(season), division, index, match)
