"""Tests lineups against their division's eligibility rules, and turns the breaches into findings."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy

from interclub.rules.common.results import Side
from interclub.rules.league.codes import REPEAT, Code, read_code
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.finding import PUBLISHED_AS, Finding, Status
from interclub.rules.league.forfeits import team_fine
from interclub.rules.league.match import Board, Match
from interclub.rules.league.offences import CHECKS
from interclub.rules.league.offences.base import Effect, Penalty
from interclub.rules.league.offences.eligibility import OneTeam
from interclub.rules.league.offences.lineups import Breach, Fielding, HiddenRating, LineupContext, Seat
from interclub.rules.league.other_phases import OtherLineup
from interclub.rules.league.review import Review
from interclub.rules.league.rulebook_eligibility import OneTeamRule, Rule, Sanction, SanctionKind
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import ClubId, Season, Team

_EFFECTS = {
    SanctionKind.NOTE: Effect.NONE,
    SanctionKind.GAME: Effect.GAME_LOST,
    SanctionKind.GAME_AND_BELOW: Effect.LOST_FROM_BOARD,
    SanctionKind.MATCH: Effect.ALL_GAMES_LOST,
    SanctionKind.FORFEIT: Effect.MATCH_FORFEITED,
}
_HIDDEN_RATING = Sanction(fine="board")


class LineupJudge:
    """Judges date after date, in order: most rules, and all repeats, depend on what went before."""

    def __init__(self, season: Season, review: Review) -> None:
        self._season, self._review = season, review
        self.context = LineupContext(season, Eligibility(season, review))
        self._has_hidden_ratings = bool(review.of_kind(RulingKind.HIDDEN_RATING))
        self._has_lists_of_fixtures = any(series.listing for series in season.series.values())
        self._rules = {number: season.rulebook.rules_in(number) for number in season.rulebook.divisions}
        every = [rule for rules in self._rules.values() for rule in rules.values()]
        self._counts_appearances = any(CHECKS[rule.kind].counts_appearances(rule) for rule in every)
        #: By division: the `one-team` rules of other divisions only, for which its lineups bind a player all the same.
        self._elsewhere: dict[int, list[OneTeamRule]] = {}
        binding = self._binding = _binding(every)
        for number, rules in self._rules.items():
            own = _binding([*rules.values()])
            self._elsewhere[number] = [rule for terms, rule in binding.items() if terms not in own]
        #: The lineups of the season's other phases that are still to be counted, in the order of the judging.
        self._others = sorted(
            ((one, _team_of(season, one)) for one in (season.other_phases.lineups if season.other_phases else ())),
            key=lambda pair: (pair[0].day, pair[1].seniority),
        )

    def fielding(self, match: Match, side: Side, boards: Sequence[Board]) -> Fielding:
        team = self._season.teams[match.teams[side]]
        day = self._season.rulebook.day_of(match.starts_at)
        rating, usual = self.context.eligibility.rating, self.context.eligibility.usual_ratings(team.club_id)
        seats = [
            Seat(number, player, usual.get(player) or rating(team.club_id, player, day, match.starts_at))
            for number, board in enumerate(boards, 1)
            if (player := board.players[side])
        ]
        return Fielding(team, match, side, boards, day, seats)

    def judge_date(self, fieldings: Sequence[Fielding]) -> Iterator[Finding]:
        """For every lineup of the matches that were first scheduled for one date."""
        context = self.context
        context.higher = self._standing(fieldings)
        for fielding in sorted(fieldings, key=lambda fielding: fielding.team.seniority):
            self._count_other_phases(fielding)
            for code, rule in self._rules[fielding.team.division].items():
                if breaches := list(CHECKS[rule.kind].breaches(rule, fielding, context)):
                    yield from self._findings(fielding, code, rule, breaches)
            for breach in HiddenRating.breaches(fielding, context) if self._has_hidden_ratings else ():
                yield self._finding(fielding, Code.HIDDEN_RATING, _HIDDEN_RATING, breach)
            for other in self._elsewhere[fielding.team.division]:
                list(CHECKS[other.kind].breaches(other, fielding, context))
            if self._counts_appearances:
                context.remember(fielding.team, fielding.seats, len(fielding.boards))
            context.higher.setdefault(fielding.team.club_id, []).append(fielding)

    def _count_other_phases(self, fielding: Fielding) -> None:
        """Lets their lineups that come before this one bind their players."""
        if not self._others:
            return
        turn = (fielding.match.first_date, fielding.team.seniority)
        count = bisect_left(self._others, turn, key=lambda pair: (pair[0].day, pair[1].seniority))
        due, self._others = self._others[:count], self._others[count:]
        for lineup, team in due:
            seats = [Seat(board, player, None) for board, player in enumerate(lineup.players, 1) if player]
            for rule in self._binding.values():
                OneTeam.bind(rule, team, lineup.day, seats, self.context)
            if self._counts_appearances:
                self.context.remember(team, seats, len(lineup.players))

    def _standing(self, today: Sequence[Fielding]) -> dict[ClubId, list[Fielding]]:
        """In a list of fixtures a club's teams play on different days, so each one's last lineup stands."""
        if not self._has_lists_of_fixtures:
            return {}
        playing, series = {one.team.name for one in today}, self._season.series
        return {
            club: [one for one in own if series[one.team.series].listing and one.team.name not in playing]
            for club, own in self.context.higher.items()
        }

    def trial(self, *fieldings: Fielding) -> list[Finding]:
        """What these lineups would meet with next, each on its own date. They bind nobody, and count as no offence."""
        scratch = self._fork()
        return [finding for fielding in fieldings for finding in scratch.judge_date([fielding])]

    def before(self, fielding: Fielding) -> "LineupJudge":
        """One whose context holds all that this lineup is judged against."""
        judge = self._fork() if self._others else self
        judge._count_other_phases(fielding)
        return judge

    def _fork(self) -> "LineupJudge":
        other = copy(self)
        other.context = self.context.fork()
        return other

    def _findings(self, fielding: Fielding, code: str, rule: Rule, breaches: Sequence[Breach]) -> list[Finding]:
        """A dismissed offence does not make the next one a repeat."""
        key, number = (code, fielding.team.name), fielding.match.round
        first = self.context.first_offence.get(key, number)
        repeat = rule.repeat if first != number else None
        again = {"first_round" if self._season.series[fielding.team.series].has_rounds else "first_match": first}
        if repeat and not repeat.beside:
            return [self._finding(fielding, code + REPEAT, repeat, (place, seen | again)) for place, seen in breaches]
        found = [self._finding(fielding, code, rule, breach) for breach in breaches]
        if any(finding.status is not Status.DISMISSED for finding in found):
            self.context.first_offence.setdefault(key, number)
            if repeat:
                found.append(self._finding(fielding, code + REPEAT, repeat, (None, again)))
        return found

    def _finding(self, fielding: Fielding, code: str, sanction: Sanction, breach: Breach) -> Finding:
        (place, evidence), team, match = breach, fielding.team.name, fielding.match
        board, player = (place.board, place.player) if isinstance(place, Seat) else (place, None)
        if (other := self._season.teams.get(evidence.get("team", ""))) and other.published_as:
            evidence = evidence | {PUBLISHED_AS: other.published_as}
        effect, lost = _EFFECTS[sanction.sanction], fielding.boards
        if effect in (Effect.GAME_LOST, Effect.LOST_FROM_BOARD):
            if board is None:
                effect = Effect.ALL_GAMES_LOST
            else:
                lost = lost[board - 1 : board if effect is Effect.GAME_LOST else None]
        halves = sum(one.result.halves[fielding.side] for one in lost if one.result and effect is not Effect.NONE)
        penalty = Penalty(effect, sanction.excludes, sanction.board_points, sanction.match_points, sanction.fine)
        found = (board, player, evidence, self._fine(sanction, team, board), halves)
        finding = Finding(read_code(code), match.round, team, *found, ruling=evidence.get("ruling"), penalty=penalty)
        return self._review.settle(finding, match)

    def _fine(self, sanction: Sanction, team: str, board: int | None) -> int:
        if sanction.fine == "team":
            return team_fine(self._season, team, announced=False)
        if sanction.fine == "board":
            return self._season.division_of(team).board_fine(board, announced=True) if board else 0
        return sanction.fine


def _team_of(season: Season, lineup: OtherLineup) -> Team:
    return season.teams.get(lineup.team) or Team(lineup.team, lineup.club_id, lineup.division, "", 0)


def _binding(rules: Sequence[Rule]) -> dict[tuple[object, ...], OneTeamRule]:
    return {OneTeam.terms(rule): rule for rule in rules if isinstance(rule, OneTeamRule)}
