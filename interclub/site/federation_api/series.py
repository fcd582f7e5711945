"""Series with their rounds, their tables, and one match looked up in them. Play-offs belong to no round."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from pydantic_core import to_json

from interclub.rules.common.berger import schedule
from interclub.rules.common.results import SIDES
from interclub.seasons.models import SeriesRow
from interclub.site.federation_api.encounters import encounter, named_games
from interclub.site.federation_api.league import FederationLeague, Json, identity, places
from interclub.site.federation_api.words import BYE
from interclub.site.public.queries.series import Team, teams_in
from interclub.site.public.queries.sheets import NO_POINTS, Played, Sheet, played, with_cards

Pairing = tuple[int, int]


def _as_text(answer: Json) -> str:
    return to_json(answer, ensure_ascii=True).decode()


def with_rounds(league: FederationLeague, series: Sequence[SeriesRow], only: int = 0) -> Iterator[tuple[int, str]]:
    """The id and the JSON of each. Round 0 stands for all.

    A series without that round stays, because sites merge the answers by position.
    """
    teams, table_of = teams_in(series), cache(schedule)
    titulars, divisions = league.titulars(teams), league.season.rulebook.divisions
    for one, sheets in with_cards(series, only):
        own, boards = teams[one.id], divisions[one.division].boards
        clubs = {number: team.club_id if team else BYE for number, team in places(one, own).items()}
        vacant = clubs.keys() - {team.pairing_number for team in own}
        held: dict[int, dict[Pairing, Json]] = defaultdict(dict)
        for pairing, sheet in _paired(own, sheets):
            held[sheet.round][pairing] = encounter(pairing, clubs, sheet, boards)
        table = [()] * len(one.dates) if one.listing else table_of(one.size, one.legs, league.season.berger_start)
        rounds = []
        for number, (day, pairings) in enumerate(zip(one.dates, table, strict=True), 1):
            if only in (0, number):
                order = _with_byes(held[number], pairings, vacant)
                encounters = [held[number].get(pairing) or encounter(pairing, clubs, None, boards) for pairing in order]
                rounds.append({"round": number, "rdate": day.isoformat(), "encounters": encounters})
        yield one.id, _as_text(league.heading(one) | {"teams": league.teams(one, own, titulars), "rounds": rounds})


def tables(league: FederationLeague, series: Sequence[SeriesRow]) -> Iterator[tuple[int, str]]:
    """The id and the JSON of each, with the teams in the order of the league's own table."""
    teams = teams_in(series)
    for one, matches in played(series):
        named, games = {team.name: team for team in teams[one.id]}, _games(teams[one.id], matches)
        rows = [
            identity(named[row.team])
            | {"matchpoints": row.match_points, "boardpoints": row.halves / 2, "games": games[row.team]}
            for row in one.standings
        ]
        yield one.id, _as_text(league.heading(one) | {"teams": rows})


def _games(teams: Sequence[Team], matches: Sequence[Played]) -> dict[str, list[Json]]:
    """By team. An excluded team has no points in the table, so none in its games."""
    by_id, games = {team.id: team for team in teams}, defaultdict(list)
    for number, (home_id, away_id), points in matches:
        home, away = by_id[home_id], by_id[away_id]
        for side, (team, other) in enumerate(((home, away), (away, home))):
            match_points, halves = points if team.excluded_in is None else NO_POINTS
            games[team.name].append(
                {
                    "boardpoints2": halves[side],
                    "matchpoints": match_points[side],
                    "pairingnumber_opp": other.pairing_number,
                    "round": number,
                }
            )
    return games


def details(league: FederationLeague, series: SeriesRow, number: int, clubs: Pairing, wanted: Pairing) -> list[Json]:
    """The pairing numbers tell apart two matches between the same clubs; 0 takes any."""
    teams = teams_in([series])[series.id]
    club_of = {team.pairing_number: team.club_id for team in teams}
    found = [sheet for _series, sheets in with_cards([series], number) for sheet in sheets]
    for pairing, sheet in _paired(teams, found):
        if all(club_of[pairing[side]] == clubs[side] and wanted[side] in (0, pairing[side]) for side in SIDES):
            return named_games(league.season.id, clubs, sheet, series.rules.boards)
    return []


def _paired(teams: Sequence[Team], sheets: Iterable[Sheet]) -> Iterator[tuple[Pairing, Sheet]]:
    numbers = {team.id: team.pairing_number for team in teams}
    return (((numbers[sheet.team_ids[0]], numbers[sheet.team_ids[1]]), sheet) for sheet in sheets)


def _with_byes(held: Collection[Pairing], table: Sequence[Pairing], vacant: set[int]) -> Sequence[Pairing]:
    """In the order of the Berger table, which the matches of an imported season need not follow."""
    busy = {number for pairing in held for number in pairing}
    byes = [pairing for pairing in table if busy.isdisjoint(pairing) and vacant.intersection(pairing)]
    line = {number: place for place, pairing in enumerate(table) for number in pairing}
    return sorted([*held, *byes], key=lambda pair: line.get(pair[0], 0))
