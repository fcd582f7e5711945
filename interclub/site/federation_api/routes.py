"""The federation's addresses. Answers skip the schemas, which would be slow for a whole season's games."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from flask import Response, jsonify

from interclub.core.dependencies import only_these_topics
from interclub.core.fragments import Fragment, Fragments
from interclub.core.web.parts import needs
from interclub.league import changes
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeriesRow
from interclub.site.api.blueprint import Resources, resource
from interclub.site.federation_api import archive, clubs, schemas, series
from interclub.site.federation_api.league import FederationLeague, league_coded
from interclub.site.public.queries.series import series_by_ids

TOPIC = "The federation's routes"
blueprint = Resources(
    "federation_api",
    __name__,
    url_prefix="/api/v1/interclubs/anon",
    description="For sites that were written for the federation's system.",
)
needs(Part.BELGIUM)(blueprint)
route = partial(resource, on=blueprint, strict_slashes=False)


def _as_fragments(ids: Sequence[int], made: Iterable[tuple[int, str]]) -> Iterator[Fragment]:
    """The JSON of each series is cached on its own, so that a card does not end that of the others."""
    texts = dict(made)
    return (Fragment(texts.pop(one), changes.of_series([one])) for one in ids)


@Fragments[int]
def _rounds_of(ids: Sequence[int], only: int) -> Iterator[Fragment]:
    rows = series_by_ids(ids, with_tables=False)
    return _as_fragments(ids, series.with_rounds(FederationLeague(rows[0].season), rows, only))


@Fragments[int]
def _table_of(ids: Sequence[int]) -> Iterator[Fragment]:
    rows = series_by_ids(ids)
    return _as_fragments(ids, series.tables(FederationLeague(rows[0].season), rows))


def _with_rounds(rows: Sequence[SeriesRow], only: int) -> list[str]:
    only_these_topics()
    return list(_rounds_of((row.id for row in rows), only).values())


def _tables(rows: Sequence[SeriesRow]) -> list[str]:
    only_these_topics()
    return list(_table_of(row.id for row in rows).values())


def _answer(text: str) -> Response:
    return Response(f"{text}\n", mimetype="application/json")


def _listed(texts: Sequence[str]) -> Response:
    """A large league's text is not copied whole more often than need be."""
    parts = [part for text in texts for part in (b",", text.encode())][1:]
    return Response(b"".join((b"[", *parts, b"]\n")), mimetype="application/json")


@route("/icclub", TOPIC, schemas.IcClubItem, many=True)
def icclubs() -> Response:
    """A list of the clubs that have a team, by number."""
    only_these_topics()
    return jsonify(clubs.registered(league_coded()))


@route("/icclub/<int:club_id>", TOPIC, schemas.IcClub)
def icclub(club_id: int) -> Response:
    """A club, with its teams and its published players."""
    only_these_topics()
    return jsonify(clubs.with_players(league_coded(), club_id))


@route("/icteams/<int:club_id>", TOPIC, schemas.IcTeam, many=True)
def icteams(club_id: int) -> Response:
    """A list of a club's teams."""
    only_these_topics()
    return jsonify(league_coded().teams_by_club()[club_id])


@route("/venue/<int:club_id>", TOPIC, schemas.IcVenues)
def venue(club_id: int) -> Response:
    """A club's venues."""
    only_these_topics()
    return jsonify(clubs.venues(league_coded(), club_id))


@route("/icseries", TOPIC, schemas.IcSeries, schemas.SeriesQuery, many=True)
def icseries(idclub: int, round: int) -> Response:  # noqa: A002
    """A list of series, with their fixtures and results."""
    return _listed(_with_rounds(league_coded().of_club(idclub), round))


@route("/icresults/<int:division>", TOPIC, schemas.IcSeries)
def icresults_top(division: int) -> Response:
    """The series of division 1, with all its rounds."""
    return icresults(division, "")


@route("/icresults/<int:division>/<series_index>", TOPIC, schemas.IcSeries)
def icresults(division: int, series_index: str) -> Response:
    """One series, with all its rounds."""
    return _answer(_with_rounds([league_coded().named(division, series_index)], 0)[0])


@route("/icresultdetails", TOPIC, schemas.IcGameDetails, schemas.DetailsQuery, many=True)
def icresultdetails(division: int, index: str, **match: int) -> Response:
    """A list of one match's boards, with names and ratings. No player is named before it starts."""
    return _details(league_coded(), division, index, match)


def _details(league: FederationLeague, division: int, index: str, match: dict[str, int]) -> Response:
    only_these_topics()
    sides, pairing = ((match[f"{name}_home"], match[f"{name}_visit"]) for name in ("icclub", "pairingnr"))
    return jsonify(series.details(league, league.named(division, index), match["round"], sides, pairing))


@route("/icstandings", TOPIC, schemas.IcStandings, schemas.ClubQuery, many=True)
def icstandings(idclub: int) -> Response:
    """A list of tables, with each team's matches."""
    return _listed(_tables(league_coded().of_club(idclub)))


@route("/icresultsarchive", TOPIC, schemas.IcSeries, archive.ArchiveSeriesQuery, many=True)
def icresultsarchive(season: str, idclub: int, round: int) -> Response:  # noqa: A002
    """A list of the series of any season, with their fixtures and results."""
    return _listed(_with_rounds(league_coded(season).of_club(idclub), round))


@route("/icstandingsarchive", TOPIC, schemas.IcStandings, archive.ArchiveClubQuery, many=True)
def icstandingsarchive(season: str, idclub: int) -> Response:
    """A list of the tables of any season."""
    return _listed(_tables(league_coded(season).of_club(idclub)))


@route("/icresultdetails_archive", TOPIC, schemas.IcGameDetails, archive.ArchiveDetailsQuery, many=True)
def icresultdetails_archive(season: str, division: int, index: str, **match: int) -> Response:
    """A list of one match's boards, in any season."""
    return _details(league_coded(season), division, index, match)
