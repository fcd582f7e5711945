"""Computes the table of a series (art. 37), and its promotion and relegation places (art. 32)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from interclub.rules.common.matches import totals
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.rulebook import TieBreak
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Season, Series
from interclub.rules.league.tables import Standing, Zone


def struck_teams(series: Series, exclusions: Mapping[TeamName, int]) -> set[TeamName]:
    """Art. 35.c: excluded before the last round, a team's matches are struck for its opponents too."""
    return {team for team, since in exclusions.items() if since < len(series.dates)}


def table(
    season: Season, series: Series, outcomes: Iterable[Outcome], exclusions: Mapping[TeamName, int]
) -> list[Standing]:
    """`outcomes` are those of the series. Teams that share a rank are listed by pairing number."""
    teams = season.teams_in(series.code)
    active = [team.name for team in teams if team.name not in exclusions]
    struck = struck_teams(series, exclusions)
    counted = [outcome for outcome in outcomes if outcome.match_points and struck.isdisjoint(outcome.teams)]
    league = [outcome for outcome in counted if outcome.kind is MatchKind.LEAGUE]
    play_offs = [outcome for outcome in counted if outcome.kind is MatchKind.PLAY_OFF]
    tie_breaks = season.rulebook.tables.tie_breaks
    rows = _totals(active, league)
    if play_offs:
        rows = _with_play_offs(rows, play_offs, _awaited(season, play_offs), tie_breaks)
    rows = _ranked(rows, tie_breaks)
    if league:
        meetings = sum(exclusions.keys().isdisjoint(outcome.teams) for outcome in league)
        finished = meetings == len(active) * (len(active) - 1) // 2 * series.legs
        rows = _with_zones(season, series, rows, finished=finished)
    rules = season.rulebook.divisions[series.division]
    drop = Zone.RELEGATION if rules.relegated or rules.extra_relegated else None
    out = (team.name for team in teams if team.name in exclusions)
    return [*rows, *(Standing(name, len(rows) + 1, excluded_in=exclusions[name], zone=drop) for name in out)]


def _totals(teams: Sequence[TeamName], outcomes: Sequence[Outcome]) -> list[Standing]:
    matches = ((one.teams, one.match_points, one.halves) for one in outcomes if one.match_points)
    return [Standing(team, **total._asdict()) for team, total in totals(teams, matches).items()]


def _level(row: Standing, tie_breaks: Sequence[TieBreak]) -> tuple[int, ...]:
    return (row.match_points, *map(row.value, tie_breaks))


def _before_play_off(tie_breaks: Sequence[TieBreak]) -> Sequence[TieBreak]:
    return tie_breaks[: tie_breaks.index(TieBreak.PLAY_OFF)] if TieBreak.PLAY_OFF in tie_breaks else tie_breaks


def level_groups(rows: Iterable[Standing], tie_breaks: Sequence[TieBreak]) -> list[list[Standing]]:
    """The teams of a table that a play-off can separate, or has separated."""
    if TieBreak.PLAY_OFF not in tie_breaks:
        return []
    active = (row for row in rows if row.excluded_in is None)
    groups = (list(group) for _, group in groupby(active, key=lambda row: _level(row, _before_play_off(tie_breaks))))
    return [group for group in groups if len(group) > 1]


def _awaited(season: Season, play_offs: Sequence[Outcome]) -> list[tuple[TeamName, TeamName]]:
    """The pairs whose play-off is ordered but not among those played."""
    played = {(outcome.round, outcome.teams) for outcome in play_offs}
    return [m.teams for m in season.matches if m.kind is MatchKind.PLAY_OFF and (m.round, m.teams) not in played]


def _with_play_offs(
    rows: list[Standing],
    play_offs: Sequence[Outcome],
    awaited: Iterable[tuple[TeamName, TeamName]],
    tie_breaks: Sequence[TieBreak],
) -> list[Standing]:
    """A play-off separates level teams only once all its matches are played."""
    level = {row.team: _level(row, _before_play_off(tie_breaks)) for row in rows}
    unfinished = {level[home] for home, away in awaited if home in level and level[home] == level.get(away)}
    level = {team: value for team, value in level.items() if value not in unfinished}
    points: Counter[TeamName] = Counter()
    for outcome in play_offs:
        home, away = outcome.teams
        if outcome.match_points and home in level and level[home] == level.get(away):
            points.update(dict(zip(outcome.teams, outcome.match_points, strict=True)))
    return [replace(row, play_off=points[row.team]) for row in rows] if points else rows


def _ranked(rows: list[Standing], tie_breaks: Sequence[TieBreak]) -> list[Standing]:
    rows = sorted(rows, key=lambda row: _level(row, tie_breaks), reverse=True)
    levels = [_level(row, tie_breaks) for row in rows]
    ranked = []
    for row, level, following in zip(rows, levels, [*rows[1:], None], strict=False):
        ahead_by = None
        if following and following.match_points == row.match_points:
            ahead_by = next((rule for rule in tie_breaks if row.value(rule) != following.value(rule)), None)
        ranked.append(replace(row, rank=levels.index(level) + 1, ahead_by=ahead_by))
    return ranked


def _with_zones(season: Season, series: Series, rows: list[Standing], *, finished: bool) -> list[Standing]:
    """Places are counted up to the series' size, so a bye takes a relegation place."""
    division = season.rulebook.divisions[series.division]
    safe = series.size - division.relegated
    tie_breaks = season.rulebook.tables.tie_breaks
    lines = {1, division.promoted, safe} if finished and TieBreak.PLAY_OFF in tie_breaks else set()
    due = _undecided(rows, _before_play_off(tie_breaks), lines)

    def zone(place: int) -> Zone | None:
        if place <= max(division.promoted, 1):
            return Zone.PROMOTION if division.promoted else Zone.CHAMPION
        if place > safe:
            return Zone.RELEGATION
        if division.may_go_up(place):
            return Zone.MAY_GO_UP
        return Zone.MAY_GO_DOWN if division.may_go_down(place, safe) else None

    return [replace(row, zone=zone(place), play_off_due=row.team in due) for place, row in enumerate(rows, 1)]


def _undecided(rows: list[Standing], tie_breaks: Sequence[TieBreak], lines: set[int]) -> set[TeamName]:
    """The teams that are level across a line, play-offs included; a line runs under the place that it names."""
    due: set[TeamName] = set()
    above = 0
    for _, group in groupby(rows, key=lambda row: (_level(row, tie_breaks), row.play_off)):
        teams = [row.team for row in group]
        if any(above < line < above + len(teams) for line in lines):
            due.update(teams)
        above += len(teams)
    return due
