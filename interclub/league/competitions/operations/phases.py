"""Keeps up what a season and its second phases know of each other: the lineups, and what each place brings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from interclub.core.database import db
from interclub.core.write import Write
from interclub.league.assessment import reassess
from interclub.league.closing.queries import second_phases
from interclub.league.loading import load_fixtures
from interclub.league.models.matches import MatchRow, matches_where
from interclub.rules.league.match import TeamName
from interclub.rules.league.other_phases import OtherLineup, OtherPhases
from interclub.rules.league.second_phase import lineups_played, reseated
from interclub.rules.league.tables import Zone
from interclub.seasons.models import SeasonRow, competitions_of, teams_of


def link_phases(write: Write, first: SeasonRow) -> bool:
    """Tells whether the first phase was judged again, which may have changed what the others carry."""
    db.session.flush()
    changed = [(season, known) for season, known in _known(first, write.now) if known != season.other_phases]
    for season, known in changed:
        season.other_phases = known
        reassess(write, season)
    return any(season is first for season, _known in changed)


def is_linked(first: SeasonRow) -> bool:
    return all(known == season.other_phases for season, known in _known(first, first.assessed_at))


def _known(first: SeasonRow, now: datetime) -> Iterator[tuple[SeasonRow, OtherPhases | None]]:
    """For each phase that is not closed."""
    phases = ((one, one.competition and one.competition.phase) for one in competitions_of(first))
    divisions = {season: phase.division for season, phase in phases if phase}
    clubs = {season: {team.club_id for team in teams_of(season).values()} for season in divisions}
    played = {
        season: _lineups(season, clubs[season], now, shift=division - 1) for season, division in divisions.items()
    }
    played[first] = _lineups(first, set().union(*clubs.values()), now)
    outlook = _outlook(first)
    if not first.closed_at:
        yield first, replace(outlook, lineups=_beside(first, played)) if divisions else None
    for season, division in divisions.items():
        own = (one for one in _beside(season, played) if one.club_id in clubs[season])
        lineups = tuple(replace(one, division=one.division + 1 - division) for one in own)
        teams = teams_of(season)
        if not season.closed_at:
            yield season, OtherPhases(lineups, tuple(one for one in outlook.zones if one[0] in teams))


def _lineups(season: SeasonRow, clubs: set[int], now: datetime, shift: int = 0) -> list[OtherLineup]:
    """Their divisions are counted as in the first phase."""
    byes = {(row.round, row.home.name) for row in matches_where(MatchRow.season_id == season.id, MatchRow.bye)}
    found = lineups_played(load_fixtures(season, clubs).season, now, byes)
    return [replace(one, division=one.division + shift) for one in found if one.club_id in clubs]


def _beside(season: SeasonRow, played: Mapping[SeasonRow, list[OtherLineup]]) -> tuple[OtherLineup, ...]:
    others = (one for other, own in played.items() if other is not season for one in own)
    return tuple(sorted(others, key=lambda one: (one.day, one.team, one.round)))


def _outlook(first: SeasonRow) -> OtherPhases:
    zones: dict[TeamName, Zone | None] = {}
    orders = []
    for pools in second_phases(first):
        tables = {one.code: one.standings for one in first.series if one.division == pools.division}
        order = pools.order(tables.values())
        orders.append((pools.division, tuple(order)))
        zones |= {row.team: row.zone for rows in reseated(tables, order).values() for row in rows if row.team in order}
    return OtherPhases(zones=tuple(sorted(zones.items())), orders=tuple(orders))
