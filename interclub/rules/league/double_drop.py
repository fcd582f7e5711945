"""Art. 35.d: a team that forfeits when it can no longer stay up goes down further."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from interclub.rules.league.codes import Code
from interclub.rules.league.judge import Judgement
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.rulebook import Tables
from interclub.rules.league.season import Season
from interclub.rules.league.tables import table

Pair = tuple[TeamName, TeamName]


def double_drops(season: Season, judgement: Judgement) -> set[TeamName]:
    return {
        finding.team
        for finding in judgement.findings
        if finding.code is Code.TEAM_FORFEIT
        and finding.upheld
        and season.teams[finding.team].division in season.rulebook.closing.double_drop_from
        and not could_stay_up(season, judgement, finding.team, finding.round)
    }


def could_stay_up(season: Season, judgement: Judgement, team: TeamName, round_number: int) -> bool:
    """On the table before that round, by winning every match left. Excluded teams and byes are behind it."""
    series, scores = season.series[season.teams[team].series], season.rulebook.tables
    out = {name: since for name, since in judgement.exclusions.items() if since < round_number and name != team}
    matches = [
        m for m in season.matches if m.kind is MatchKind.LEAGUE and season.teams[m.teams[0]].series == series.code
    ]
    known = {match.key: judgement.outcomes.get(match.key) for match in matches if match.round < round_number}
    counted = {key: outcome for key, outcome in known.items() if outcome and outcome.match_points}
    points = {row.team: row.match_points for row in table(season, series, counted.values(), out) if row.team not in out}
    left = [match.teams for match in matches if match.key not in counted and out.keys().isdisjoint(match.teams)]
    to_pass = max(season.division_of(team).relegated - (series.size - len(points)), 0)
    best = points.pop(team) + scores.win * sum(team in pair for pair in left)
    return any(
        _can_be_held(scores, {rival: best - points[rival] for rival in rivals}, left)
        for rivals in combinations(points, to_pass)
    )


def _can_be_held(scores: Tables, room: Mapping[TeamName, int], left: Sequence[Pair]) -> bool:
    """Whether none of these teams need gain more than its room, given that they share points when they meet."""
    states = {tuple(room.values())}
    for pair in left:
        playing = [team for team in pair if team in room]
        if playing:
            splits = [(scores.win, scores.loss), (scores.draw, scores.draw), (scores.loss, scores.win)]
            gains = [dict(zip(pair, split, strict=True)) for split in splits]
            states = {
                tuple(spare - gain.get(team, 0) for team, spare in zip(room, state, strict=True))
                for state in states
                if min(state) >= 0
                for gain in gains
            }
    return any(all(spare >= 0 for spare in state) for state in states)
