"""Computes the table of a series, and its promotion and relegation places."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple

from interclub.rules.league.competition import SecondPhase
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.review import in_force
from interclub.rules.league.rulebook import Division
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.rulebook_values import Points, tidy
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.scoring import Outcome, Verdict, verdict, walkover
from interclub.rules.league.season import Season, Series
from interclub.rules.league.tables import Standing, Zone
from interclub.rules.league.tie_breaks import CRITERIA, CountedMatch, Record, deciding, meetings, separate

#: How often each pair of teams is to meet.
Meetings = Mapping[frozenset[TeamName], int]


def is_struck(division: Division, rounds: int, row: Standing) -> bool:
    """Whether the matches of the team in that row of a table count for nobody."""
    if row.excluded_in is None:
        return False
    return row.excluded_in < rounds if division.withdrawals.keep_from == "last-round" else not row.played


def forfeits_the_rest(division: Division, row: Standing) -> bool:
    """Whether the table counts the matches that the team in that row had still to play as its forfeits."""
    return row.excluded_in is not None and row.played > 0 and isinstance(division.withdrawals.keep_from, Fraction)


class _Counted(NamedTuple):
    due: Meetings
    #: The teams that are out, and whose results stand.
    kept: list[TeamName]
    #: Those that are not struck; the league matches among them that have a result; the forfeits of the `kept` teams.
    known: list[Outcome]
    league: list[Outcome]
    forfeits: list[Outcome]


def _counted(
    season: Season, series: Series, outcomes: Iterable[Outcome], exclusions: Mapping[TeamName, int]
) -> _Counted:
    division, known = season.rulebook.divisions[series.division], list(outcomes)
    teams = [team.name for team in season.teams_in(series.code)]
    active, out = [team for team in teams if team not in exclusions], [team for team in teams if team in exclusions]
    due = series.meetings(season.teams_in(series.code))
    kept = [team for team in out if _has_played_enough(division, due, team, known)]
    late = [
        team for team in out if division.withdrawals.keep_from == "last-round" and exclusions[team] >= len(series.dates)
    ]
    struck = set(out).difference(kept, late)
    known = [outcome for outcome in known if struck.isdisjoint(outcome.teams)]
    league = [outcome for outcome in known if outcome.match_points and outcome.kind is MatchKind.LEAGUE]
    return _Counted(due, kept, known, league, list(_forfeits(division, due, active, kept, league)))


def counted_outcomes(
    season: Season, series: Series, outcomes: Iterable[Outcome], exclusions: Mapping[TeamName, int]
) -> list[Outcome]:
    """The results that the table of the series adds up."""
    counted = _counted(season, series, outcomes, exclusions)
    return [*counted.league, *counted.forfeits]


def table(
    season: Season, series: Series, outcomes: Iterable[Outcome], exclusions: Mapping[TeamName, int]
) -> list[Standing]:
    """`outcomes` are those of the series. Teams that share a rank are listed by pairing number. A cup has no ranks."""
    division, teams = season.rulebook.divisions[series.division], [team.name for team in season.teams_in(series.code)]
    if season.competition and season.competition.knockout:
        played = meetings(teams, list(outcomes)).items()
        return [replace(_totals(division, team, own), excluded_in=exclusions.get(team)) for team, own in played]
    phase = season.competition.phase if season.competition else None
    active, out = [team for team in teams if team not in exclusions], [team for team in teams if team in exclusions]
    due, kept, known, league, forfeits = _counted(season, series, outcomes, exclusions)
    play_offs = [outcome for outcome in known if outcome.match_points and outcome.kind is MatchKind.PLAY_OFF]
    counted = [*league, *forfeits, *(_carried(phase, set(out).difference(kept)) if phase else ())]
    rulings = _on_table(season, series, teams)
    met = meetings([*active, *kept], counted)
    costly = [outcome for outcome in known if any(outcome.deducted) or any(outcome.defaults)]
    rows = {team: _deducted(division, _totals(division, team, own), costly, rulings) for team, own in met.items()}
    for team, points, halves in phase.deductions if phase else ():
        if team in rows:
            rows[team] = _less(rows[team], points, halves)
    if not division.withdrawals.in_tie_breaks:
        met = meetings(active, [outcome for outcome in counted if exclusions.keys().isdisjoint(outcome.teams)])
    record = Record(
        met,
        {team: row.deducted_halves for team, row in rows.items()},
        play_offs,
        _awaited(season, play_offs) if play_offs else (),
        [ruling.team for ruling in rulings if ruling.team and ruling.kind is RulingKind.LOT],
        {one.team: one.home_score or 0 for one in rulings if one.team and one.kind is RulingKind.HUTTON},
        division.tables.win,
    )
    ranked = list(_ranked([rows[team] for team in active], division.tables.tie_breaks, record))
    if league and not phase:
        count = sum(exclusions.keys().isdisjoint(outcome.teams) for outcome in league)
        finished = count == sum(times for pair, times in due.items() if pair.isdisjoint(out))
        ranked = _with_zones(division, series, ranked, finished=finished)
    zones = dict(season.other_phases.zones) if season.other_phases else {}
    ranked = [_pooled(row, zones[row.team]) if row.team in zones else row for row in ranked]
    drop = Zone.RELEGATION if division.relegated or division.extra_relegated else None
    left = {
        (one.team, one.round) for one in (in_force(season.rulings) if out else ()) if one.kind is RulingKind.WITHDRAW
    }
    last = (replace(rows.get(team) or Standing(team), withdrew=(team, exclusions[team]) in left) for team in out)
    return [*ranked, *(replace(row, rank=len(ranked) + 1, excluded_in=exclusions[row.team], zone=drop) for row in last)]


def _pooled(row: Standing, zone: Zone | None) -> Standing:
    return replace(row, zone=zone, pooled=True, seat_zone=row.zone)


def _carried(phase: SecondPhase, struck: set[TeamName]) -> Iterator[Outcome]:
    for one in phase.carried:
        if struck.isdisjoint(one.teams):
            score = (one.results, one.halves, one.match_points, one.team_forfeit)
            yield Outcome(0, one.teams, MatchKind.LEAGUE, *score, under_review=False, scores=one.scores)


def _has_played_enough(division: Division, due: Meetings, team: TeamName, known: Iterable[Outcome]) -> bool:
    """A match that it forfeited is not played."""
    share = division.withdrawals.keep_from
    own = (one for one in known if one.match_points and one.kind is MatchKind.LEAGUE and team in one.teams)
    played = sum(not one.team_forfeit[one.teams.index(team)] for one in own)
    return isinstance(share, Fraction) and played >= share * sum(times for pair, times in due.items() if team in pair)


def _forfeits(
    division: Division, due: Meetings, active: Sequence[TeamName], kept: Sequence[TeamName], league: Sequence[Outcome]
) -> Iterator[Outcome]:
    """The matches that the teams whose results stand had still to play."""
    played = Counter(frozenset(outcome.teams) for outcome in league) if kept else Counter[frozenset[TeamName]]()
    for pair in (*((team, gone) for team in active for gone in kept), *combinations(kept, 2)):
        forfeit = walkover(division, pair, (pair[0] in kept, True))
        yield from [forfeit] * (due[frozenset(pair)] - played[frozenset(pair)])


def _on_table(season: Season, series: Series, teams: Sequence[TeamName]) -> list[Ruling]:
    """The deductions, lots and Hutton scores in force, oldest first. A play-off's lot settles that match only."""

    def bears(ruling: Ruling) -> bool:
        is_lot = ruling.kind is RulingKind.LOT and ruling.round <= len(series.dates)
        return (is_lot or ruling.kind in (RulingKind.DEDUCT, RulingKind.HUTTON)) and ruling.team in teams

    return list(filter(bears, reversed(in_force(season.rulings)))) if any(map(bears, season.rulings)) else []


def _totals(division: Division, team: TeamName, own: Sequence[CountedMatch]) -> Standing:
    verdicts = [
        verdict(division, one.outcome.halves, one.side, one.outcome.results, one.outcome.team_forfeit)
        if any(one.outcome.halves) or one.points != division.tables.draw
        else Verdict.DRAWN
        for one in own
    ]
    return Standing(
        team,
        played=len(own),
        won=verdicts.count(Verdict.WON),
        drawn=verdicts.count(Verdict.DRAWN),
        match_points=tidy(sum(one.points for one in own)),
        halves=sum(one.scored for one in own),
    )


def _deducted(division: Division, row: Standing, known: Iterable[Outcome], rulings: Iterable[Ruling]) -> Standing:
    own = [(one, one.teams.index(row.team)) for one in known if row.team in one.teams]
    ruled = [ruling for ruling in rulings if ruling.team == row.team]
    points = sum(one.deducted[side] for one, side in own) + sum(ruling.match_points or 0 for ruling in ruled)
    if division.forfeits.boards_per_point:
        points += sum(one.defaults[side] for one, side in own) // division.forfeits.boards_per_point
    halves = sum(ruling.board_points or 0 for ruling in ruled)
    return _less(row, points, halves) if points or halves else row


def _less(row: Standing, points: Points, halves: int) -> Standing:
    row = replace(row, match_points=tidy(row.match_points - points), halves=row.halves - halves)
    return replace(row, deducted=tidy(row.deducted + points), deducted_halves=row.deducted_halves + halves)


def _awaited(season: Season, play_offs: Sequence[Outcome]) -> list[tuple[TeamName, TeamName]]:
    """The pairs whose play-off is ordered but not among those played."""
    played = {(outcome.round, outcome.teams) for outcome in play_offs}
    return [m.teams for m in season.matches if m.kind is MatchKind.PLAY_OFF and (m.round, m.teams) not in played]


def _ranked(rows: Sequence[Standing], tie_breaks: Sequence[TieBreak], record: Record) -> Iterator[Standing]:
    by_team, rank = {row.team: row for row in rows}, 1
    for _points, level in groupby(sorted(rows, key=lambda row: -row.match_points), key=lambda row: row.match_points):
        groups = list(separate([row.team for row in level], tie_breaks, record))
        for group, following in zip(groups, [*groups[1:], None], strict=True):
            for team in group.teams:
                row = replace(
                    by_team[team],
                    rank=rank,
                    play_off=group.values.get(TieBreak.PLAY_OFF, 0),
                    sonneborn_match=CRITERIA[TieBreak.SONNEBORN_BERGER_MATCH].value(team, (), record),
                    sonneborn_board=CRITERIA[TieBreak.SONNEBORN_BERGER_BOARD].value(team, (), record),
                )
                if following and team == group.teams[-1]:
                    rule = deciding(group, following)
                    margin = (group.values[rule], following.values[rule])
                    in_rows = row.value(rule) == margin[0] and (
                        rule is not TieBreak.BOARD_POINTS or by_team[following.teams[0]].halves == margin[1]
                    )
                    row = replace(row, ahead_by=rule, margin=None if in_rows or not CRITERIA[rule].unit else margin)
                yield row
            rank += len(group.teams)


def level_by(rows: Iterable[Standing], tie_breaks: Sequence[TieBreak]) -> list[list[Standing]]:
    """A table's rows, in the groups that match points and these first tie-breaks of its list leave level."""
    groups: list[list[Standing]] = []
    for row in rows:
        above = groups[-1][-1] if groups else None
        if above and above.match_points == row.match_points and above.ahead_by not in tie_breaks:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def through_play_off(tie_breaks: Sequence[TieBreak]) -> Sequence[TieBreak]:
    """Without those that only give a provisional order until it is played."""
    return tie_breaks[: tie_breaks.index(TieBreak.PLAY_OFF) + 1] if TieBreak.PLAY_OFF in tie_breaks else tie_breaks


def level_groups(rows: Iterable[Standing], tie_breaks: Sequence[TieBreak]) -> list[list[Standing]]:
    """The teams of a table that a play-off can separate, or has separated."""
    if TieBreak.PLAY_OFF not in tie_breaks:
        return []
    active = (row for row in rows if row.excluded_in is None)
    return [group for group in level_by(active, through_play_off(tie_breaks)[:-1]) if len(group) > 1]


def _with_zones(division: Division, series: Series, rows: list[Standing], *, finished: bool) -> list[Standing]:
    """Places are counted up to the series' size, so a bye takes a relegation place."""
    safe = series.size - division.relegated
    tie_breaks = division.tables.tie_breaks
    lines = {1, division.promoted, safe} if finished and TieBreak.PLAY_OFF in tie_breaks else set()
    due = _undecided(rows, through_play_off(tie_breaks), lines)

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
    for group in level_by(rows, tie_breaks):
        if any(above < line < above + len(group) for line in lines):
            due.update(row.team for row in group)
        above += len(group)
    return due
