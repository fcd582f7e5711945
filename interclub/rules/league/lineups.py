"""Tests lineups for each lineup offence, and turns the breaches into findings."""

from collections.abc import Iterator, Sequence
from copy import copy

from interclub.rules.common.results import Side
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.finding import PUBLISHED_AS, Finding, Status
from interclub.rules.league.match import Board, Match
from interclub.rules.league.offences import LINEUP_OFFENCES
from interclub.rules.league.offences.base import Evidence
from interclub.rules.league.offences.lineups import Fielding, LineupContext, LineupOffence, Seat
from interclub.rules.league.review import Review
from interclub.rules.league.season import Season


class LineupJudge:
    """Judges date after date, in order: reserves and repeats depend on what went before."""

    def __init__(self, season: Season, review: Review) -> None:
        self._season, self._review = season, review
        self.context = LineupContext(season, Eligibility(season, review))

    def fielding(self, match: Match, side: Side, boards: Sequence[Board]) -> Fielding:
        team = self._season.teams[match.teams[side]]
        day = self._season.rulebook.day_of(match.starts_at)
        rating = self.context.eligibility.rating
        seats = [
            Seat(number, player, rating(team.club_id, player, day, match.starts_at))
            for number, board in enumerate(boards, 1)
            if (player := board.players[side])
        ]
        return Fielding(team, match, side, boards, day, seats)

    def judge_date(self, fieldings: Sequence[Fielding]) -> Iterator[Finding]:
        """For every lineup of the matches that were first scheduled for one date."""
        context = self.context
        context.booked, context.higher = {}, {}
        for fielding in sorted(fieldings, key=lambda fielding: fielding.team.seniority):
            context.found = set()
            for offence in LINEUP_OFFENCES:
                for seat, evidence in offence.breaches(fielding, context):
                    finding = self._finding(fielding, offence, seat, evidence)
                    if finding.status is not Status.DISMISSED:
                        context.found.add(finding.code)
                        context.first_offence.setdefault((finding.code, finding.team), finding.round)
                    yield finding
            context.higher.setdefault(fielding.team.club_id, []).append(fielding)

    def trial(self, *fieldings: Fielding) -> list[Finding]:
        """What these lineups would meet with next, each on its own date. They bind nobody, and count as no offence."""
        scratch = copy(self)
        context = scratch.context = copy(self.context)
        context.bound, context.first_offence = dict(context.bound), dict(context.first_offence)
        return [finding for fielding in fieldings for finding in scratch.judge_date([fielding])]

    def _finding(self, fielding: Fielding, offence: LineupOffence, seat: Seat | None, evidence: Evidence) -> Finding:
        team, match = fielding.team.name, fielding.match
        boards = [fielding.boards[seat.board - 1]] if seat else fielding.boards
        halves = sum(board.result.halves[fielding.side] for board in boards if board.result)
        number, player = (seat.board, seat.player) if seat else (None, None)
        fine, ruling = offence.fine(self._season, team, seat), evidence.get("ruling")
        if (other := self._season.teams.get(evidence.get("team", ""))) and other.published_as:
            evidence = evidence | {PUBLISHED_AS: other.published_as}
        finding = Finding(offence.code, match.round, team, number, player, evidence, fine, halves, ruling=ruling)
        return self._review.settle(finding, match)
