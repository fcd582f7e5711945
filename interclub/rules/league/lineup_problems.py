"""What a captain must know of a lineup before its match: offences, and boards at which nobody will sit."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import StrEnum

from interclub.rules.common.results import Side
from interclub.rules.league.finding import Finding
from interclub.rules.league.forfeits import may_stay_home, notice_time, players_needed
from interclub.rules.league.match import Match, MatchKind, PlayerId
from interclub.rules.league.play_offs import Breach
from interclub.rules.league.preview import Players
from interclub.rules.league.season import Season


class ProblemKind(StrEnum):
    OFFENCE = "offence"
    #: It puts a team in the wrong that has played already.
    SPOILS = "spoils"
    TWO_SEATS = "two-seats"
    DECLINED = "declined"
    EMPTY = "empty"
    TOO_FEW = "too-few"


@dataclass(frozen=True)
class LineupProblem:
    kind: ProblemKind
    board: int | None = None
    player_id: PlayerId | None = None
    cause: Finding | Breach | None = None

    @property
    def breaks_a_rule(self) -> bool:
        return self.kind in (ProblemKind.OFFENCE, ProblemKind.SPOILS, ProblemKind.TWO_SEATS)


def absences(
    season: Season, match: Match, side: Side, players: Players, declined: Container[PlayerId]
) -> Iterator[LineupProblem]:
    """Art. 35.b: nobody is missed on a board that the side has given up, or the opponent has in time."""
    boards = dict(enumerate(players, 1))
    excused = {board for board in boards if may_stay_home(season, match, side, board)}
    wanted = {board: one for board, one in boards.items() if not (board in excused or notice_time(match, side, board))}
    if players and match.kind is not MatchKind.PLAY_OFF:
        if len(excused) + sum(map(bool, wanted.values())) < players_needed(season, match.teams[side]):
            yield LineupProblem(ProblemKind.TOO_FEW)
        else:
            yield from (LineupProblem(ProblemKind.EMPTY, board) for board, player in wanted.items() if not player)
    for board, player in wanted.items():
        if player in declined:
            yield LineupProblem(ProblemKind.DECLINED, board, player)
