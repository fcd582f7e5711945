"""What closing a season would publish, and what still stands in its way."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby

from interclub.rules.league.balance import Imbalance, imbalances
from interclub.rules.league.club_cup import CupState, club_cup
from interclub.rules.league.codes import Code
from interclub.rules.league.decision import (
    DecisionKind,
    Entitlement,
    Placing,
    Revision,
    TieState,
    barred,
    since_closing,
    standing,
)
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.judge import Judgement
from interclub.rules.league.match import Match, MatchKind, TeamName
from interclub.rules.league.movements import Teams, movements
from interclub.rules.league.ranking import level_groups, table
from interclub.rules.league.review import in_force
from interclub.rules.league.rulebook_sections import Tables
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import ClubId, Season, SeriesCode
from interclub.rules.league.second_phase import Pools, reseated
from interclub.rules.league.tables import Standing

Pair = tuple[TeamName, TeamName]


def _require_whole(season: Season, judgement: Judgement) -> None:
    """Only the whole season's judgement has tables. With that, the fixtures will do without lists and cards."""
    if not judgement.tables:
        season.require_whole()


# Art. 35.d: a team that forfeits when it can no longer stay up goes down further.


def double_drops(season: Season, judgement: Judgement) -> set[TeamName]:
    matches = defaultdict(list)
    for match in season.matches:
        matches[season.teams[match.teams[0]].series].append(match)
    return {
        finding.team
        for finding in judgement.findings
        if finding.code is Code.TEAM_FORFEIT
        and finding.upheld
        and season.teams[finding.team].division in season.rulebook.closing.double_drop_from
        and not could_stay_up(
            season, judgement, finding.team, finding.round, matches[season.teams[finding.team].series]
        )
    }


def could_stay_up(
    season: Season, judgement: Judgement, team: TeamName, round_number: int, among: Sequence[Match] = ()
) -> bool:
    """On the table before that round, by winning every match left. Excluded teams and byes are behind it.

    `among` spares it the search for the matches of the team's series.
    """
    _require_whole(season, judgement)
    series, scores = season.series[season.teams[team].series], season.division_of(team).tables
    out = {name: since for name, since in judgement.exclusions.items() if since < round_number and name != team}
    matches = [
        m
        for m in among or season.matches
        if m.kind is MatchKind.LEAGUE and season.teams[m.teams[0]].series == series.code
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


def _can_be_held(scores: Tables, room: Mapping[TeamName, float], left: Sequence[Pair]) -> bool:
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


# The prizes of a series (art. 29.f), and the order for the European Club Cup (art. 42bis).


def prizes(amounts: Sequence[int], table: Sequence[Standing], passed_over: Collection[TeamName]) -> dict[TeamName, int]:
    """The next team moves up for one that may win none. A shared rank splits its places' prizes, rounded down."""
    rows = (row for row in table if row.played and row.team not in passed_over)
    won: dict[TeamName, int] = {}
    for _, group in groupby(rows, key=lambda row: row.rank):
        teams = [row.team for row in group]
        won |= dict.fromkeys(teams, sum(amounts[len(won) : len(won) + len(teams)]) // len(teams))
    return {team: cents for team, cents in won.items() if cents}


def cup_order(season: Season, table: Sequence[Standing]) -> list[TeamName]:
    """The champion, then whoever may replace it. It is the club that qualifies, so each is named once."""
    first: dict[ClubId, TeamName] = {}
    for row in table:
        if row.played and row.rank <= season.rulebook.closing.cup_places:
            first.setdefault(season.teams[row.team].club_id, row.team)
    return list(first.values())


@dataclass(frozen=True)
class Level:
    """Teams of a finished series that are level on all that comes before a play-off."""

    series: SeriesCode
    teams: Teams
    #: Whether the title, a promotion, a relegation or a place in the European Club Cup still hangs on them.
    due: bool
    #: Their play-offs that are not played yet, and those that were drawn and wait for the lot.
    awaited: Sequence[Match]
    drawn: Sequence[Match]

    @property
    def blocks(self) -> bool:
        return bool(self.due or self.awaited or self.drawn)


@dataclass(frozen=True)
class ClosingPreview:
    revision: Revision
    unplayed: Sequence[Match]
    #: Routine ones too: closing would cut short the time to plead.
    open_findings: Sequence[Finding]
    levels: Sequence[Level]
    #: Only in divisions that have finished.
    lots_due: Sequence[Teams]
    #: These keep the movements from being made final. Provisional ones may have them: entries can fix them.
    imbalances: Sequence[Imbalance]
    #: The second phases, whose order the movements follow.
    phases: Sequence[Pools] = ()

    @property
    def is_ready(self) -> bool:
        if any(phase.unplayed for phase in self.phases):
            return False
        return not (self.unplayed or self.open_findings or self.lots_due or any(one.blocks for one in self.levels))


def preview(season: Season, judgement: Judgement, phases: Sequence[Pools] = ()) -> ClosingPreview:
    """At any time in the season, as if it ended on today's tables."""
    _require_whole(season, judgement)
    tables, pooled = _after(season, judgement)
    moved = movements(season, tables, double_drops(season, judgement), pooled)
    unplayed = [match for match in _unplayed(season, judgement) if match.kind is MatchKind.LEAGUE]
    running = {season.teams[match.teams[0]].series for match in unplayed}
    busy = {season.series[code].division for code in running}
    # Prizes are a series' own, so they follow a second phase only where that has mixed no series.
    sizes = Counter(series.division for series in season.series.values())
    unmixed = {code: rows for code, rows in tables.items() if sizes[season.series[code].division] == 1}
    final = {**judgement.tables, **unmixed}
    won, cup = _prizes(season, final), _cup(season, final)
    placings = dict(moved.placings)
    for team, placing in moved.placings.items():
        if placing.tie or team in won or team in cup:
            tie = placing.tie if _is_ripe(season, placing, running, busy) else None
            placings[team] = replace(placing, prize=won.get(team, 0), cup_order=cup.get(team), tie=tie)
    due = {team for team, one in placings.items() if one.tie is TieState.PLAY_OFF_DUE}
    due.update(_cup_ties(season, judgement, phases))
    return ClosingPreview(
        Revision(tuple(placings.values()), tuple(_entitlements(season, judgement, placings))),
        unplayed,
        [found for found in judgement.findings if found.status is Status.OPEN],
        list(_levels(season, judgement, [code for code in season.series if code not in running], due)),
        [teams for teams in moved.lots_due if season.teams[teams[0]].division not in busy],
        [one for one in imbalances(season, placings.values()) if one.division in season.rulebook.closing.balanced],
        phases,
    )


def _codes(season: Season, division: int) -> list[SeriesCode]:
    return sorted(code for code, series in season.series.items() if series.division == division)


def _after(season: Season, judgement: Judgement) -> tuple[dict[SeriesCode, list[Standing]], list[TeamName]]:
    """The tables as the second phases leave them, and the teams of those in their order."""
    tables = dict(judgement.tables)
    pooled: list[TeamName] = []
    for division, teams in season.other_phases.orders if season.other_phases else ():
        first = {code: tables[code] for code in _codes(season, division)}
        active = {row.team for rows in first.values() for row in rows if row.excluded_in is None}
        pooled += (order := [team for team in teams if team in active])
        tables |= reseated(first, order)
    ranks = {row.team: row.rank for rows in tables.values() for row in rows}
    return tables, sorted(dict.fromkeys(pooled), key=ranks.__getitem__)


def _is_ripe(season: Season, placing: Placing, running: set[SeriesCode], busy: set[int]) -> bool:
    """No play-off is due before the series has finished, and no lot before the division has."""
    team = season.teams[placing.team]
    return team.series not in running if placing.tie is TieState.PLAY_OFF_DUE else team.division not in busy


def _unplayed(season: Season, judgement: Judgement) -> Iterator[Match]:
    gone = set[TeamName]()
    for code, series in season.series.items():
        decided = season.rulebook.divisions[series.division].withdrawals.keep_from != "last-round"
        out = (row for row in judgement.tables[code] if row.excluded_in)
        gone.update(row.team for row in out if decided or (row.excluded_in or 0) < len(series.dates))
    for match in season.matches:
        outcome = judgement.outcomes.get(key := match.key)
        if not (outcome and outcome.match_points) and key not in judgement.byes and gone.isdisjoint(match.teams):
            yield match


def _levels(season: Season, judgement: Judgement, codes: Sequence[SeriesCode], due: set[TeamName]) -> Iterator[Level]:
    play_offs = [match for match in season.matches if match.kind is MatchKind.PLAY_OFF]
    tie_breaks = {code: season.rulebook.divisions[season.series[code].division].tables.tie_breaks for code in codes}
    groups = ((code, group) for code in codes for group in level_groups(judgement.tables[code], tie_breaks[code]))
    for code, group in groups:
        teams = tuple(row.team for row in group)
        awaited, drawn = [], []
        for match in play_offs:
            if set(match.teams) <= set(teams):
                outcome = judgement.outcomes.get(match.key)
                if not (outcome and outcome.match_points):
                    awaited.append(match)
                elif outcome.match_points[0] == outcome.match_points[1]:
                    drawn.append(match)
        yield Level(code, teams, not due.isdisjoint(teams), awaited, drawn)


def _prizes(season: Season, tables: Mapping[SeriesCode, Sequence[Standing]]) -> dict[TeamName, int]:
    """Art. 14 and 32.i take a team out of the running."""
    passed_over = barred(season.decisions, season.rulebook.closing.step_down_seasons)
    passed_over |= {one.team for one in in_force(season.rulings) if one.kind is RulingKind.NO_PRIZE and one.team}
    won: dict[TeamName, int] = {}
    for code, series in season.series.items():
        won |= prizes(season.rulebook.divisions[series.division].prizes, tables[code], passed_over)
    return won


def _cup(season: Season, tables: Mapping[SeriesCode, Sequence[Standing]]) -> dict[TeamName, int]:
    """There is a national champion only if the top division is one series."""
    top = [code for code, series in season.series.items() if series.division == min(season.rulebook.divisions)]
    teams = cup_order(season, tables[top[0]]) if len(top) == 1 else []
    return {team: order for order, team in enumerate(teams, 1)}


def _cup_ties(season: Season, judgement: Judgement, phases: Sequence[Pools]) -> list[TeamName]:
    """One that a reply brings after the closing does not hold up the movements."""
    top = min(season.rulebook.divisions)
    if len(codes := _codes(season, top)) != 1 or season.competition or since_closing(season.decisions):
        return []
    clubs, own = {name: team.club_id for name, team in season.teams.items()}, [p for p in phases if p.division == top]
    cup = club_cup(season.rulebook, judgement.tables[codes[0]], clubs, season.decisions, own)
    return cup.teams(CupState.PLAY_OFF_DUE)


def capped_clubs(season: Season, judgement: Judgement) -> set[ClubId]:
    """Art. 32.f: those with several teams and a team forfeit. Every exclusion works as one."""
    waivers = standing(season.decisions, DecisionKind.WAIVE)
    waived = {season.teams[one.team].club_id for one in waivers if one.team}
    clubs = {season.teams[team].club_id for team in judgement.exclusions} - waived
    return {club_id for club_id in clubs if len(season.teams_of(club_id)) > 1}


def _entitlements(season: Season, judgement: Judgement, placings: Mapping[TeamName, Placing]) -> Iterator[Entitlement]:
    capped = capped_clubs(season, judgement)
    for club_id in sorted({team.club_id for team in season.teams.values()}):
        bound = [placings[team.name].to_division for team in season.teams_of(club_id)]
        cap = max(len(bound) - season.rulebook.closing.teams_fewer, 1) if club_id in capped else None
        yield Entitlement(club_id, tuple(sorted(division for division in bound if division is not None)), cap)
