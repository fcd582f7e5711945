"""Series with their rounds, their tables, and one match looked up in them. Play-offs belong to no round."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from interclub.league.public_records import PublicMatch
from interclub.rules.common.berger import schedule
from interclub.rules.common.results import SIDES
from interclub.seasons.models import SeriesRow
from interclub.site.federation_api.encounters import encounter, named_games
from interclub.site.federation_api.league import FederationLeague, Json, Titulars, identity, places
from interclub.site.public.queries.sheets import SeriesSheet, by_round, counted_points, in_batches, is_played, sheets

Pairing = tuple[int, int]
HIDDEN = SeriesSheet()


def with_rounds(league: FederationLeague, series: Sequence[SeriesRow], only: int = 0) -> Iterator[Json]:
    """Round 0 stands for all. A series without that round stays, because sites merge the answers by position."""
    titulars = league.titulars(series)
    return (one for batch in in_batches(series) for one in _rounds(league, batch, only, titulars))


def _rounds(league: FederationLeague, series: Sequence[SeriesRow], only: int, titulars: Titulars) -> Iterator[Json]:
    cards, held = sheets(league.season, series, only), by_round(series, only)

    def rounds(one: SeriesRow) -> Iterator[Json]:
        teams, boards = places(one), one.rules.boards
        table = [()] * len(one.dates) if one.listing else schedule(one.size, one.legs, league.season.berger_start)
        vacant = {number for number, team in teams.items() if team is None}
        for number, (day, pairings) in enumerate(zip(one.dates, table, strict=True), 1):
            if only in (0, number):
                encounters = [
                    encounter(pairing, teams, match, cards.get(match.id, HIDDEN) if match else HIDDEN, boards)
                    for pairing, match in _with_byes(held[one.code, number], pairings, vacant)
                ]
                yield {"round": number, "rdate": day.isoformat(), "encounters": encounters}

    return (league.heading(one) | {"teams": league.teams(one, titulars), "rounds": list(rounds(one))} for one in series)


def tables(league: FederationLeague, series: Sequence[SeriesRow]) -> Iterator[Json]:
    """In the order of the league's own table. An excluded team has no points there, so none in its games."""
    return (one for batch in in_batches(series) for one in _tables(league, batch))


def _tables(league: FederationLeague, series: Sequence[SeriesRow]) -> Iterator[Json]:
    excluded = {team.name for one in series for team in one.teams if team.excluded_in is not None}
    games = defaultdict(list)
    for (_code, number), held in sorted(by_round(series).items()):
        for pairing, match in held.items():
            for side, team in zip(SIDES, match.teams, strict=True) if is_played(match) else ():
                match_points, halves = counted_points(None if team.name in excluded else match)
                scored = {"matchpoints": match_points[side], "boardpoints2": halves[side]}
                games[team.name].append(scored | {"pairingnumber_opp": pairing[side.other], "round": number})

    def rows(one: SeriesRow) -> Iterator[Json]:
        teams = {team.name: team for team in one.teams}
        for row in one.standings:
            totals = {"matchpoints": row.match_points, "boardpoints": row.halves / 2, "games": games[row.team]}
            yield identity(teams[row.team]) | totals

    return (league.heading(one) | {"teams": list(rows(one))} for one in series)


def details(league: FederationLeague, series: SeriesRow, number: int, clubs: Pairing, wanted: Pairing) -> list[Json]:
    """The pairing numbers tell apart two matches between the same clubs; 0 takes any."""
    for pairing, match in by_round([series], number)[series.code, number].items():
        if (match.home.club_id, match.away.club_id) == clubs and all(wanted[s] in (0, pairing[s]) for s in SIDES):
            sheet = sheets(league.season, [series], match_id=match.id).get(match.id, HIDDEN)
            return named_games(league.season.id, match, sheet, series.rules.boards)
    return []


def _with_byes(
    held: Mapping[Pairing, PublicMatch], table: Sequence[Pairing], vacant: set[int]
) -> list[tuple[Pairing, PublicMatch | None]]:
    """In the order of the Berger table, which the matches of an imported season need not follow."""
    busy = {number for pairing in held for number in pairing}
    byes = [pairing for pairing in table if vacant.intersection(pairing) and busy.isdisjoint(pairing)]
    line = {number: place for place, pairing in enumerate(table) for number in pairing}
    return [(pairing, held.get(pairing)) for pairing in sorted([*held, *byes], key=lambda pair: line.get(pair[0], 0))]
