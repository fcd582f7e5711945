"""Which routes are asked for a season: the current one's, or those of the archive."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic import TypeAdapter

from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.moving_over.formats.answers import (
    BYE,
    MAX_CLUBS,
    MAX_ROUNDS,
    NOBODY,
    ClubAnswer,
    ClubHeading,
    EncounterAnswer,
    NamedGameAnswer,
    SeriesAnswer,
    SeriesHeading,
    TableAnswer,
    VenueAnswer,
    VenuesAnswer,
)
from interclub.league.moving_over.formats.client import Client, SourceError, SourceRequest, connected
from interclub.rules.common.berger import rounds_needed

MAX_SERIES = 500
#: In how many of a player's matches the name is looked for.
MAX_NAME_ATTEMPTS = 3
NOT_FOUND = (404,)
#: The live system fails on a match in which somebody is on no list.
NO_DETAILS = (404, 500)
FIRST_MONTH = 7


class Named(NamedTuple):
    #: "Last, First".
    name: str
    #: On the club's list; 0 if not on it.
    rating: int


@dataclass
class Download:
    #: By the route that an error should name.
    series: list[tuple[str, SeriesAnswer]]
    tables: list[TableAnswer]
    club_names: dict[int, str]
    #: Whether it is from the archive, which has neither lists nor venues.
    is_past: bool = False
    clubs: dict[int, ClubAnswer] = field(default_factory=dict)
    venues: dict[int, list[VenueAnswer]] = field(default_factory=dict)
    #: By club and number: the players whom only the matches name.
    named: dict[tuple[int, int], Named] = field(default_factory=dict)


def season_year(day: date) -> int:
    """The year in which that day's season starts."""
    return day.year - (day.month < FIRST_MONTH)


def download(address: str, year: int | None, today: date, progress: Callable[[int], None]) -> Download:
    """The source's current season, unless `year` is that of an earlier one."""
    with connected(address, progress) as client:
        clubs: list[ClubHeading] = client.get(_request("/icclub", list[ClubHeading]))
        _require_at_most("/icclub", len(clubs), MAX_CLUBS)
        headings = [team for club in clubs for team in club.teams]
        names = {club.idclub: club.name for club in clubs}
        if year is not None and year < _current_year(client, headings, today):
            return _past(client, year, names)
        return _current(client, headings, names)


@cache
def _shape(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _request(path: str, shape: Any, absent: Sequence[int] = (), **arguments: object) -> SourceRequest:
    return SourceRequest(f"{path}?{urlencode(arguments)}" if arguments else path, _shape(shape), absent)


def _require_at_most(route: str, count: int, most: int) -> None:
    if count > most:
        raise SourceError(route, _("the answer has more than %(most)s items.", most=most))


def _series_request(series: SeriesHeading) -> SourceRequest:
    return _request(f"/icresults/{series.division}/{series.index}".rstrip("/"), SeriesAnswer)


def _current_year(client: Client, headings: Sequence[SeriesHeading], today: date) -> int:
    rounds = client.get(_series_request(headings[0])).rounds if headings else ()
    return season_year(min((one.rdate for one in rounds if one.rdate), default=today))


def _current(client: Client, headings: Sequence[SeriesHeading], names: dict[int, str]) -> Download:
    tables = client.get(_request("/icstandings", list[TableAnswer] | None, idclub=0)) or []
    wanted = dict(sorted({one.code: one for one in (*headings, *tables)}.items()))
    _require_at_most("/icclub", len(wanted), MAX_SERIES)
    if not wanted:
        raise UserError(_("The source has no teams in its current season yet."))
    requests = list(map(_series_request, wanted.values()))
    found = Download([], tables, names)
    for code, request, answer in zip(wanted, requests, client.get_all(requests, 40), strict=True):
        if answer.code != code:
            raise SourceError(request.route, _("the answer is about series %(code)s.", code=answer.code))
        found.series.append((request.route, answer))
    ids = sorted({team.idclub for _route, one in found.series for team in one.teams} - {BYE})
    _require_at_most("/icresults", len(ids), MAX_CLUBS)
    for club, answer in zip(ids, client.get_all([_club_request(one) for one in ids], 70), strict=True):
        if answer.idclub != club:
            raise SourceError(f"/icclub/{club}", _("the answer is about club %(number)s.", number=answer.idclub))
        found.clubs[club], names[club] = answer, answer.name or names.get(club, "")
    venues = client.get_all([_request(f"/venue/{one}", VenuesAnswer | None, NOT_FOUND) for one in ids], 85)
    found.venues = {club: answer.venues for club, answer in zip(ids, venues, strict=True) if answer}
    _name_lenders(client, found)
    _name_players(client, found, "/icresultdetails", {})
    return found


def _club_request(club: int) -> SourceRequest:
    return _request(f"/icclub/{club}", ClubAnswer)


def _name_lenders(client: Client, found: Download) -> None:
    """A club that only lends players may be missing from the list of clubs."""
    lenders = {player.idcluborig for club in found.clubs.values() for player in club.players}
    ids = sorted(lenders - found.club_names.keys() - {BYE})
    _require_at_most("/icclub", len(ids), MAX_CLUBS)
    answers = client.get_all([_request(f"/icclub/{one}", ClubHeading | None, NOT_FOUND) for one in ids], 86)
    found.club_names |= {club: answer.name for club, answer in zip(ids, answers, strict=True) if answer}


def _past(client: Client, year: int, names: dict[int, str]) -> Download:
    season = f"{year % 100:02}{(year + 1) % 100:02}"

    def request(number: int, absent: Sequence[int] = ()) -> SourceRequest:
        return _request("/icresultsarchive", list[SeriesAnswer], absent, season=season, round=number)

    rounds: list[list[SeriesAnswer]] = [client.get(request(1))]
    _require_at_most(request(1).route, len(rounds[0]), MAX_SERIES)
    needed = max((rounds_needed(len(one.teams)) for one in rounds[0]), default=0)
    rounds += client.get_all([request(number) for number in range(2, needed + 1)], 20)
    # A series that plays twice may have more rounds than its size tells.
    while len(rounds) < MAX_ROUNDS and (more := client.get(request(len(rounds) + 1, NOT_FOUND))):
        if not any(one.round == len(rounds) + 1 for series in more for one in series.rounds):
            break
        rounds.append(more)
    merged: dict[str, SeriesAnswer] = {}
    for number, answers in enumerate(rounds, 1):
        for answer in answers:
            own = merged.setdefault(answer.code, answer.model_copy(update={"rounds": []}))
            own.rounds += [one for one in answer.rounds if one.round == number]
    tables = client.get(_request("/icstandingsarchive", list[TableAnswer], season=season))
    route = f"/icresultsarchive?season={season}"
    if missing := sorted({table.code for table in tables} - merged.keys()):
        raise SourceError(route, _("series %(code)s has a table, but no results.", code=missing[0]))
    if not merged:
        raise SourceError(route, _("the archive does not have this season."))
    found = Download([(route, merged[code]) for code in sorted(merged)], tables, names, is_past=True)
    _name_players(client, found, "/icresultdetails_archive", {"season": season})
    return found


def _name_players(client: Client, found: Download, path: str, season: Mapping[str, str]) -> None:
    """Asks for as few matches as it takes to name those who played and are on no list.

    A match may lack its details only if the route answers for another after it, and it then fails a second time.
    """
    listed = {player.idnumber for club in found.clubs.values() for player in club.players} | {NOBODY}
    unasked = dict(_matches(found, path, season))
    sound = [request for request, one in unasked.items() if not _seats(one, listed)]
    failed: dict[SourceRequest, EncounterAnswer] = {}

    def ask(matches: dict[SourceRequest, EncounterAnswer], percent: int) -> None:
        lacking = {request: _seats(one, listed) - found.named.keys() for request, one in matches.items()}
        chosen = {request: matches.pop(request) for request in _covering(lacking)}
        for (request, encounter), games in zip(chosen.items(), client.get_all(list(chosen), percent), strict=True):
            if games is None:
                failed[request] = encounter
                continue
            sound.append(request)
            for game in games:
                named = (Named(game.fullname_home, game.rating_home), Named(game.fullname_visit, game.rating_visit))
                found.named.update(zip(zip(encounter.clubs, game.players, strict=True), named, strict=True))

    for attempt in range(MAX_NAME_ATTEMPTS):
        ask(unasked, 93 + attempt)
    if failed:
        for request in (sound or (list(failed) if found.is_past else []))[-1:]:
            client.get(replace(request, absent=()))
        ask(failed, 93 + MAX_NAME_ATTEMPTS)


def _seats(encounter: EncounterAnswer, without: set[int]) -> set[tuple[int, int]]:
    seats = (seat for game in encounter.games for seat in zip(encounter.clubs, game.players, strict=True))
    return {seat for seat in seats if seat[1] not in without}


def _covering(lacking: Mapping[SourceRequest, set[tuple[int, int]]]) -> Iterator[SourceRequest]:
    """Enough of them to cover every player; those that add the most come first."""
    covered: set[tuple[int, int]] = set()
    for least in range(max(map(len, lacking.values()), default=0), 0, -1):
        for request, seats in lacking.items():
            if len(seats - covered) >= least:
                covered |= seats
                yield request


def _matches(found: Download, path: str, season: Mapping[str, str]) -> Iterator[tuple[SourceRequest, EncounterAnswer]]:
    """Those with results, each with the request for its names."""
    for _route, series in found.series:
        for one in series.rounds:
            for encounter in (match for match in one.encounters if match.has_results and BYE not in match.clubs):
                sides = encounter.model_dump(
                    include={"icclub_home", "icclub_visit", "pairingnr_home", "pairingnr_visit"}
                )
                place = {**season, "division": series.division, "index": series.index, "round": one.round, **sides}
                yield _request(path, list[NamedGameAnswer] | None, NO_DETAILS, **place), encounter
