"""One invented match: its games, and the facts that its captains leave behind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from enum import Enum, auto
from random import Random

from interclub.rules.common.results import SIDES, Result, Side, forfeited
from interclub.rules.league.codes import Code
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.match import Board, Card, Lineup, Match, Notice, PlayerId, Step, StepKind, TeamName
from interclub.rules.league.season import Season

WHITE_ADVANTAGE = 35
UNRATED_STRENGTH = 1200
#: When each step is taken: days after the match, and the hours between which it falls.
ON_TIME = {
    StepKind.SCORE: (0, 19, 20),
    StepKind.ENTERED: (0, 20, 22),
    StepKind.SIGNED: (1, 7, 11),
    StepKind.CORRECTED: (1, 7, 11),
    StepKind.CONFIRMED: (1, 12, 19),
}
LATE = {
    Code.LATE_SCORE: {StepKind.SCORE: (0, 21, 22), StepKind.ENTERED: (0, 22, 23)},
    Code.LATE_RESULT: {StepKind.ENTERED: (1, 6, 7)},
    Code.LATE_SIGNATURE: {StepKind.SIGNED: (1, 13, 22)},
    Code.LATE_CONFIRMATION: {StepKind.CONFIRMED: (2, 8, 20)},
}


class CardStage(Enum):
    """How far the paperwork gets."""

    LINEUPS = auto()
    ENTERED = auto()
    SIGNED = auto()
    CORRECTED = auto()


STEPS = {
    CardStage.ENTERED: (StepKind.ENTERED,),
    CardStage.SIGNED: (StepKind.ENTERED, StepKind.SIGNED),
    CardStage.CORRECTED: (StepKind.ENTERED, StepKind.CORRECTED, StepKind.CONFIRMED),
}


@dataclass(frozen=True, slots=True)
class Plot:
    stage: CardStage
    #: The side that is a player short, on the last board.
    short: Side | None = None
    announced: bool = False
    late: Code | None = None


class MatchDay:
    def __init__(self, rng: Random, season: Season, now: datetime) -> None:
        self._rng, self._season, self._now = rng, season, now
        self._strength = {
            player.id: player.fide_rating or player.national_rating or UNRATED_STRENGTH
            for player in season.players.values()
        }

    def play(self, match: Match, plot: Plot, picked: Mapping[TeamName, Sequence[PlayerId]]) -> Match:
        named: list[list[PlayerId | None]] = [list(picked[team]) for team in match.teams]
        if plot.short is not None and plot.announced:
            named[plot.short][-1] = None
            match = replace(match, notices=(Notice(plot.short, len(named[plot.short]), self._eve(match)),))
        home, away = (Lineup(tuple(players), self._eve(match)) for players in named)
        match = replace(match, lineups=(home, away))
        if plot.stage is CardStage.LINEUPS:
            return match
        pairs = zip(home.players, away.players, strict=True)
        division = self._season.division_of(match.teams[0])
        boards = [
            Board(players, self._game(home_has_white(division, number), players))
            for number, players in enumerate(pairs, 1)
        ]
        if plot.short is not None:
            boards[-1] = boards[-1]._replace(result=forfeited(*(side is plot.short for side in SIDES)))
        return self._report(match, plot, tuple(boards))

    def _game(self, is_white: bool, players: tuple[PlayerId | None, PlayerId | None]) -> Result:
        """The home player's mean score is the Elo expectation; strong and equal players draw most."""
        home, away = (self._strength[player] if player else UNRATED_STRENGTH for player in players)
        edge = WHITE_ADVANTAGE if is_white else -WHITE_ADVANTAGE
        expected = 1 / (1 + 10 ** ((away - home - edge) / 400))
        half_the_draws = min(expected, 1 - expected) * (home + away - 1800) / 6500
        lot = self._rng.random()
        if lot < expected - half_the_draws:
            return Result.HOME_WINS
        return Result.DRAW if lot < expected + half_the_draws else Result.AWAY_WINS

    def _report(self, match: Match, plot: Plot, boards: tuple[Board, ...]) -> Match:
        kinds: tuple[StepKind, ...] = STEPS[plot.stage]
        if self._season.division_of(match.teams[Side.HOME]).team_score:
            kinds = (StepKind.SCORE, *kinds)
        cards: list[Card] = []
        steps = []
        for kind, at in zip(kinds, self._moments(match, kinds, plot.late), strict=True):
            if kind is StepKind.ENTERED:
                cards.append(Card(_miscopied(boards) if plot.stage is CardStage.CORRECTED else boards, at, Side.HOME))
            elif kind is StepKind.CORRECTED:
                cards.append(Card(boards, at, Side.AWAY))
            steps.append(Step(kind, at, len(cards), _score(boards) if kind is StepKind.SCORE else None))
        return replace(match, cards=tuple(cards), steps=tuple(steps))

    def _moments(self, match: Match, kinds: Sequence[StepKind], late: Code | None) -> list[datetime]:
        """Today's steps are fitted into the later half of the time since the start, however short that is."""
        if match.first_date == self._season.rulebook.day_of(self._now):
            last = min(self._now, self._season.rulebook.moment(match.first_date, time(ON_TIME[StepKind.SCORE][2])))
            seconds = (last - match.starts_at).total_seconds()
            return sorted(last - timedelta(seconds=int(self._rng.random() * seconds / 2)) for _ in kinds)
        hours = ON_TIME | (LATE[late] if late else {})
        return [self._between(match, *hours[kind]) for kind in kinds]

    def _eve(self, match: Match) -> datetime:
        return self._between(match, -self._rng.randint(1, 3), 9, 23)

    def _between(self, match: Match, days: int, first_hour: int, last_hour: int) -> datetime:
        start = self._season.rulebook.moment(match.first_date + timedelta(days=days), time(first_hour))
        return start + timedelta(seconds=self._rng.randrange((last_hour - first_hour) * 3600))


def _miscopied(boards: tuple[Board, ...]) -> tuple[Board, ...]:
    top = boards[0]
    return (top._replace(result=Result.HOME_WINS if top.result is Result.DRAW else Result.DRAW), *boards[1:])


def _score(boards: Sequence[Board]) -> tuple[int, int]:
    home, away = (sum(board.result.halves[side] for board in boards if board.result) for side in SIDES)
    return home, away
