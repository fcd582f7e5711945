"""A second phase: who plays in which pool, whom they meet there, and which results they bring along."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from interclub.rules.common.berger import schedule
from interclub.rules.common.results import SIDES
from interclub.rules.league.competition import CarriedMatch, Carry, SecondPhase
from interclub.rules.league.forfeits import attendance
from interclub.rules.league.match import MatchKey, MatchKind, TeamName
from interclub.rules.league.other_phases import OtherLineup
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Standing, Zone

Pair = tuple[TeamName, TeamName]
POOL_LETTERS = ascii_uppercase
MAX_POOLS = len(POOL_LETTERS)


class FirstPhase(NamedTuple):
    """The series of one division."""

    tables: Sequence[Sequence[Standing]]
    #: What those tables count.
    outcomes: Sequence[Outcome]
    #: Those that are in the fixtures, played or not.
    pairs: Collection[frozenset[TeamName]]

    def pools(self, phase: SecondPhase) -> dict[str, list[TeamName]]:
        """By letter, series by series and in the order of the table. An excluded team takes no place."""
        return {
            letter: [row.team for rows in self.tables for row in rows[first - 1 : last] if row.excluded_in is None]
            for letter, (first, last) in zip(POOL_LETTERS, phase.pools, strict=False)
        }

    def level_across(self, phase: SecondPhase) -> list[Pair]:
        """The teams that share a rank on either side of a pool's last place."""
        lines = sorted({line for first, last in phase.pools for line in (first - 1, last) if line})
        pairs = ((rows[line - 1], rows[line]) for rows in self.tables for line in lines if line < len(rows))
        return [(one.team, other.team) for one, other in pairs if one.rank == other.rank and not one.excluded_in]

    def rounds(self, phase: SecondPhase, teams: Sequence[TeamName]) -> list[list[Pair]]:
        """The matches of a pool, round by round. Each further leg swaps home and away."""
        series = {row.team: number for number, rows in enumerate(self.tables) for row in rows}
        groups = [list(own) for _number, own in groupby(teams, key=series.get)]
        ways = [_all_play_all(teams), *([_across(*groups)] if phase.skip_met and len(groups) == 2 else ())]
        wanted = ([[p for p in own if not (phase.skip_met and frozenset(p) in self.pairs)] for own in w] for w in ways)
        leg = min(([own for own in way if own] for way in wanted), key=lambda way: (-sum(map(len, way)), len(way)))
        back = [[(away, home) for home, away in own] for own in leg]
        return [own for number in range(phase.legs) for own in (back if number % 2 else leg)]

    def carried(self, phase: SecondPhase, pool_of: Mapping[TeamName, str]) -> tuple[CarriedMatch, ...]:
        def counts(home: TeamName, away: TeamName) -> bool:
            if phase.carry is Carry.MUTUAL:
                return home in pool_of and pool_of[home] == pool_of.get(away)
            return phase.carry is Carry.ALL and (home in pool_of or away in pool_of)

        return tuple(
            CarriedMatch(one.teams, one.halves, one.match_points, one.results, one.team_forfeit, one.scores)
            for one in sorted(self.outcomes, key=lambda one: (one.round, one.teams))
            if one.match_points and counts(*one.teams)
        )

    def deductions(self, phase: SecondPhase, teams: Collection[TeamName]) -> tuple[tuple[TeamName, float, int], ...]:
        """They go along only with all results."""
        rows = (row for rows in self.tables for row in rows if phase.carry is Carry.ALL and row.team in teams)
        return tuple(
            (row.team, row.deducted, row.deducted_halves) for row in rows if row.deducted or row.deducted_halves
        )


class Pools(NamedTuple):
    """A second phase as it stands, for the closing of its season."""

    name: str
    title: str
    division: int
    #: The pool of the highest places first.
    tables: Sequence[Sequence[Standing]]
    #: How many of its matches have no result yet.
    unplayed: int

    def order(self, first: Iterable[Sequence[Standing]]) -> list[TeamName]:
        """Of the teams still in the `first` phase's tables, which also separate those that share a rank."""
        before = {
            row.team: (row.rank, -row.match_points / (row.played or 1), -row.halves / (row.played or 1))
            for rows in first
            for row in rows
            if row.excluded_in is None
        }
        pools = ([row for row in rows if row.team in before] for rows in self.tables)
        return [row.team for rows in pools for row in sorted(rows, key=lambda row: (row.rank, before[row.team]))]


def reseated(first: Mapping[str, Sequence[Standing]], order: Sequence[TeamName]) -> dict[str, list[Standing]]:
    """A division's tables, with the places that these teams hold dealt out again among them, in this order.

    A team takes the zone of its new place, which may be in another series. Ranks count through the whole division.
    """
    first = {code: [_unpooled(row) for row in rows] for code, rows in first.items()}
    tables = {code: list(rows) for code, rows in first.items()}
    own = {row.team: row for rows in first.values() for row in rows}
    seats = [(code, index, row) for code, rows in first.items() for index, row in enumerate(rows)]
    danger: dict[Zone | None, int] = {Zone.MAY_GO_DOWN: 1, Zone.RELEGATION: 2}
    seats.sort(key=lambda seat: (seat[2].excluded_in is not None, danger.get(seat[2].zone, 0), seat[1]))
    waiting = iter(order)
    for rank, (code, index, row) in enumerate(seats, 1):
        if row.team in order:
            tables[code][index] = replace(own[next(waiting)], rank=rank, zone=row.zone, play_off_due=False)
        elif len(tables) > 1:
            tables[code][index] = replace(row, rank=1 + sum(other.rank < row.rank for other in own.values()))
    return tables


def _unpooled(row: Standing) -> Standing:
    return replace(row, zone=row.seat_zone, pooled=False, seat_zone=None) if row.pooled else row


def lineups_played(season: Season, now: datetime, byes: Collection[MatchKey]) -> Iterator[OtherLineup]:
    """Those that the judge goes through, for another phase to count."""
    counts: Counter[TeamName] = Counter()
    for match in sorted(season.matches, key=lambda match: (match.first_date, match.round)):
        if match.kind is not MatchKind.LEAGUE or match.key in byes:
            continue
        counts.update(match.teams)
        if (present := attendance(season, match, now)) and not any(present.team_forfeit):
            for side in SIDES:
                team, players = season.teams[match.teams[side]], tuple(one.players[side] for one in present.boards)
                number = match.round if season.series[team.series].has_rounds else counts[team.name]
                yield OtherLineup(match.first_date, team.name, team.club_id, team.division, number, players)


def _all_play_all(teams: Sequence[TeamName]) -> Iterable[list[Pair]]:
    for pairings in schedule(len(teams)) if len(teams) > 1 else ():
        yield [(teams[home - 1], teams[away - 1]) for home, away in pairings if max(home, away) <= len(teams)]


def _across(*groups: Sequence[TeamName]) -> Iterable[list[Pair]]:
    """Each team of one group against each of the other, at home and away in turn. The two winners meet last."""
    few, many = sorted(groups, key=len)
    for turn in range(1, len(many) + 1):
        pairs = ((team, many[(place + turn) % len(many)]) for place, team in enumerate(few))
        yield [(one, other) if turn % 2 else (other, one) for one, other in pairs]
