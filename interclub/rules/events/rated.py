"""Which of an event's games count for the national rating."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from interclub.rules.common.results import Result
from interclub.rules.events.event import Event, EventPlayer, Round

PLAYED = (Result.HOME_WINS, Result.DRAW, Result.AWAY_WINS)


class RatedBoard(NamedTuple):
    round: int
    white: EventPlayer
    black: EventPlayer
    halves: tuple[int, int]
    #: False for a forfeit, which is not rated.
    played: bool


def rated_boards(
    event: Event, rounds: Iterable[Round], *, forfeits: bool = False, guests: bool = False
) -> Iterator[RatedBoard]:
    """Those that two members played out. In a team match, the first team has White on the odd boards."""
    for one in rounds:
        for index, board in (seat for pairing in one.pairings for seat in enumerate(pairing.boards)):
            members = [event.players[key] for key in board.players if key and (guests or event.players[key].person_id)]
            if len(members) == 2 and board.result and (forfeits or board.result in PLAYED):
                white, black = (1, 0) if index % 2 else (0, 1)
                halves = (board.result.halves[white], board.result.halves[black])
                yield RatedBoard(one.number, members[white], members[black], halves, board.result in PLAYED)
