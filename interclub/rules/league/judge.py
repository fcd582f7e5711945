"""The one function from facts, rulings and the time to findings, results, tables and what is owed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby

from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines, Duty
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.fines import Due, dues, still_imposed
from interclub.rules.league.forfeits import Attendance, attendance, before_replay
from interclub.rules.league.lineups import LineupJudge
from interclub.rules.league.listing import counts_scores
from interclub.rules.league.match import EMPTY_BOARD, Match, MatchKey, MatchKind, TeamName
from interclub.rules.league.offences.base import NO_PENALTY, Effect, Penalty
from interclub.rules.league.offences.matchday import FORFEITS
from interclub.rules.league.ranking import table
from interclub.rules.league.review import NEVER, Review
from interclub.rules.league.rulebook import Part
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.scoring import Outcome, lineup_figures, outcome, with_score
from interclub.rules.league.season import ClubId, Season, SeriesCode
from interclub.rules.league.tables import Standing

ABSENCES = tuple(result for result in Result if result.is_forfeit)


@dataclass
class Judgement:
    findings: list[Finding] = field(default_factory=list)
    #: For each match of which something is known.
    outcomes: dict[MatchKey, Outcome] = field(default_factory=dict)
    #: Those of the matches that were judged, and every fine that rests on a ruling alone.
    dues: list[Due] = field(default_factory=list)
    #: Each excluded team, with the round as from which it is out.
    exclusions: dict[TeamName, int] = field(default_factory=dict)
    #: The matches that are no longer played, because a team is excluded.
    byes: set[MatchKey] = field(default_factory=set)
    #: When time alone will next change something about a match.
    next_change: dict[MatchKey, datetime] = field(default_factory=dict)
    #: Empty if only some clubs were judged.
    tables: dict[SeriesCode, list[Standing]] = field(default_factory=dict)


def judge(season: Season, now: datetime, *, assume_upheld: bool = False) -> Judgement:
    """`assume_upheld` previews the season as if the RTN upheld, round by round, all that is not ruled on."""
    season.require_whole()
    judgement = _Run(season, now, assume_upheld, season.clubs, ()).run()
    by_series: dict[SeriesCode, list[Outcome]] = defaultdict(list)
    for known in judgement.outcomes.values():
        by_series[season.teams[known.teams[Side.HOME]].series].append(known)
    for code, series in season.series.items():
        judgement.tables[code] = table(season, series, by_series[code], judgement.exclusions)
    return judgement


def judge_clubs(
    season: Season, now: datetime, clubs: Collection[ClubId], given: Iterable[Finding] = (), since: date = date.min
) -> Judgement:
    """The part of `judge` that concerns these clubs' matches, for which `season` need hold nothing else.

    `given` are the other clubs' findings in those matches, and any that exclude a team. The answer equals the whole
    season's if no player was also fielded by a club outside `clubs`, and the exclusions come out as they were.

    A match with a first date before `since` counts only for whom it binds, warns or excludes. It needs no steps.
    """
    return _Run(season, now, False, clubs, given).run(since)


def judge_so_far(
    season: Season, now: datetime, club_id: ClubId, given: Iterable[Finding] = ()
) -> tuple[Judgement, LineupJudge]:
    """As `judge_clubs`, with the judge of the lineups, who remembers whom those matches have bound to a team."""
    run = _Run(season, now, False, {club_id}, given)
    return run.run(), run.lineups


def judge_result(season: Season, now: datetime, match: Match, findings: Iterable[Finding]) -> Judgement:
    """The outcome and the dues of a match that has these findings. `season` need hold no match, list or player."""
    run = _Run(season, now, False, (), findings)
    run.conclude(match, attendance(season, match, now))
    return run.result


def late_duties(season: Season, now: datetime, match: Match) -> list[Duty]:
    """A signature bears on findings, and so on results and fines, only through these."""
    return [duty for duty in Deadlines(season, Review(season, now)).duties(match) if duty.is_late(now)]


def next_change(season: Season, now: datetime, match: Match, findings: Iterable[Finding]) -> datetime | None:
    """What `judge` expects of a match that is played and has these findings. `season` need hold no other."""
    run = _Run(season, now, False, (), findings)
    run.judge_date([match])
    return run.result.next_change.get(match.key)


class _Run:
    def __init__(
        self, season: Season, now: datetime, assume_upheld: bool, clubs: Collection[ClubId], given: Iterable[Finding]
    ) -> None:
        season.require_clubs(clubs)
        self.season, self.now = season, now
        self.review = Review(season, now, assume_upheld=assume_upheld)
        self.lineups = LineupJudge(season, self.review)
        self.deadlines = Deadlines(season, self.review)
        self.judged = {team.name for team in season.teams.values() if team.club_id in clubs}
        self.finds_absences = season.rulebook.has(Part.FORFEITS)
        self.compares_players = not season.rulebook.tie_breaks.isdisjoint((TieBreak.LOWEST_RATING, TieBreak.YOUNGEST))
        self.ruled_out = self.review.exclusions()
        self.result = Judgement(dues=still_imposed(season, self.review.rulings), exclusions=dict(self.ruled_out))
        #: The teams that a finding has excluded so far, each with its round.
        self.found_out: dict[TeamName, int] = {}
        self.found: dict[tuple[int, TeamName], list[Finding]] = defaultdict(list)
        self.record(finding for finding in given if finding.team not in self.judged)

    def run(self, since: date = date.min) -> Judgement:
        matches = (match for match in self.season.matches if not self.judged.isdisjoint(match.teams))
        for day, group in groupby(sorted(matches, key=lambda match: match.first_date), key=lambda m: m.first_date):
            self.judge_date(group, wanted=day >= since)
        return self.result

    def record(self, findings: Iterable[Finding]) -> None:
        exclusions = self.result.exclusions
        for finding in findings:
            self.found[finding.round, finding.team].append(finding)
            if finding.excludes and finding.upheld:
                self.found_out.setdefault(finding.team, finding.round)
                exclusions[finding.team] = min(finding.round, exclusions.get(finding.team, finding.round))

    def judge_date(self, matches: Iterable[Match], *, wanted: bool = True) -> None:
        played: list[tuple[Match, Attendance | None]] = []
        fieldings = []
        for match in matches:
            present = attendance(self.season, match, self.now)
            if self.is_bye(match, present):
                if wanted:
                    self.result.byes.add(match.key)
                continue
            played.append((match, present))
            if match.kind is MatchKind.LEAGUE:
                found = [*self.absent(match, present), *(self.late(match, present) if wanted else ())]
                self.record(self.review.settle(finding, match) for finding in found)
                if present and not any(present.team_forfeit):
                    sides = (side for side in SIDES if match.teams[side] in self.judged)
                    fieldings += [self.lineups.fielding(match, side, present.boards) for side in sides]
        self.record(self.lineups.judge_date(fieldings))
        for match, present in played if wanted else ():
            self.conclude(match, present)

    def is_bye(self, match: Match, present: Attendance | None) -> bool:
        """The match of the round in which a ruling excludes a team stands, if it took place."""
        exclusions = self.result.exclusions
        if exclusions.keys().isdisjoint(match.teams):
            return False
        series = self.season.series[self.season.teams[match.teams[Side.HOME]].series]
        took_place = bool(present or self.score_alone(match))
        if series.listing and any(self.is_out_by_then(team, match, took_place=took_place) for team in match.teams):
            return True
        return any(
            (series.has_rounds and exclusions.get(team, match.round) < match.round)
            or (not took_place and self.ruled_out.get(team) == match.round)
            for team in match.teams
        )

    def is_out_by_then(self, team: TeamName, match: Match, *, took_place: bool) -> bool:
        """In a list of fixtures, a match's number need not say when it is played. So this goes by time."""
        if self.found_out.get(team, match.round) != match.round:
            return True
        return any(
            match.starts_at > ruling.at or (not took_place and match.round > ruling.round)
            for ruling in self.review.of_kind(RulingKind.EXCLUDE)
            if ruling.team == team and ruling.round != match.round
        )

    def score_alone(self, match: Match) -> tuple[int, int] | None:
        """The score that was sent, where that is a result until the card is complete."""
        if not match.steps or match.has_complete_card or not (score := match.sent_score):
            return None
        home = self.season.teams[match.teams[Side.HOME]]
        return score if counts_scores(self.season.series[home.series], self.season.division_of(home.name)) else None

    def absent(self, match: Match, present: Attendance | None) -> Iterator[Finding]:
        """The forfeit after which a match is replayed keeps its finding, unless the team forfeits again."""
        if not self.finds_absences:
            return
        earlier = before_replay(self.season, match)
        if not (earlier or (present and any(board.result in ABSENCES for board in present.boards))):
            return
        for side in SIDES:
            if match.teams[side] in self.judged:
                if present:
                    yield from self.absences(match, side, present, Effect.MATCH_FORFEITED)
                if earlier and earlier[1].team_forfeit[side] and not (present and present.team_forfeit[side]):
                    yield from self.absences(earlier[0], side, earlier[1], Effect.NONE)

    def absences(self, match: Match, side: Side, present: Attendance, effect: Effect) -> Iterator[Finding]:
        team = match.teams[side]
        for offence in FORFEITS:
            for board, evidence, fine in offence.breaches(self.season, match, side, present):
                player = present.boards[board - 1].players[side] if board else None
                penalty = NO_PENALTY if board else self.forfeit_penalty(match.round, team, effect)
                yield Finding(offence.code, match.round, team, board, player, evidence, fine, penalty=penalty)

    def forfeit_penalty(self, round_number: int, team: TeamName, effect: Effect) -> Penalty:
        rules = self.season.division_of(team).forfeits
        earlier = sum(
            finding.code is Code.TEAM_FORFEIT and finding.status is not Status.DISMISSED
            for (number, name), findings in self.found.items()
            if name == team and number != round_number
            for finding in findings
        )
        excludes = rules.excluded_after is not None and earlier + 1 >= rules.excluded_after
        return Penalty(effect, excludes, match_points=rules.match_points)

    def late(self, match: Match, present: Attendance | None) -> Iterator[Finding]:
        if match.timed and not (present and any(present.team_forfeit)):
            for duty in self.deadlines.duties(match):
                if not duty.is_late(self.now):
                    if duty.done_at is None:
                        self.expect(match, duty.deadline.first_late)
                elif match.teams[duty.side] in self.judged:
                    yield self.deadlines.finding(match, duty)

    def conclude(self, match: Match, present: Attendance | None) -> None:
        findings = [finding for team in match.teams for finding in self.found.get((match.round, team), ())]
        ruled = self.review.results(match)
        scores = self.review.on_match(match, RulingKind.SCORE)
        division = self.season.division_of(match.teams[Side.HOME])
        alone = self.score_alone(match)
        if present or ruled or scores or alone or any(finding.penalty.match_points for finding in findings):
            known = present or Attendance((EMPTY_BOARD,) * division.boards, (False, False))
            scored = outcome(division, match, known, findings, ruled)
            whole = (scores[0].home_score or 0, scores[0].away_score or 0) if scores else alone
            if whole and (scores or scored.match_points is None):
                drawn = scores[0].is_scoreless_draw if scores else not (any(whole) or division.game_points.draw)
                scored = with_score(division, scored, whole, drawn=drawn)
            elif division.forfeits.replay and any(known.team_forfeit) and not before_replay(self.season, match):
                scored = scored._replace(match_points=None)
            if self.compares_players:
                scored = scored._replace(lineups=lineup_figures(self.season, match, known.boards))
            self.result.outcomes[match.key] = self.after_lot(match, scored)
        if match.notices and not present:
            self.expect(match, match.starts_at)
        if findings:
            self.result.findings += findings
            self.result.dues += dues(division, match, present, findings)
        for finding in findings:
            if finding.status is Status.OPEN:
                self.expect(match, self.review.lapses_at)
            if not finding.upheld and finding.ruling is None and (at := self.review.upholds_itself_at(finding, match)):
                self.expect(match, at)

    def after_lot(self, match: Match, scored: Outcome) -> Outcome:
        """Art. 37.a: a drawn play-off is settled by lot."""
        if match.kind is MatchKind.LEAGUE or not scored.match_points or scored.halves[0] != scored.halves[1]:
            return scored
        points = self.season.division_of(match.teams[Side.HOME]).tables
        for lot in self.review.on_match(match, RulingKind.LOT):
            home, away = (points.win if team == lot.team else points.loss for team in match.teams)
            return scored._replace(match_points=(home, away))
        return scored

    def expect(self, match: Match, moment: datetime) -> None:
        if NEVER > moment > self.now:
            self.result.next_change[match.key] = min(moment, self.result.next_change.get(match.key, moment))
