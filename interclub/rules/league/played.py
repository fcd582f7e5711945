"""A season's games as they were played, for rating. No ruling changes one, and no exclusion strikes one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.forfeits import attendance
from interclub.rules.league.match import EMPTY_BOARD, Board, Match, MatchKind, PlayerId, TeamName
from interclub.rules.league.season import Season, SeriesCode

#: Whether a player's games are reported.
Counts = Callable[[PlayerId], bool]


class OmissionReason(StrEnum):
    """Why a board is not rated."""

    NO_RESULT = "no-result"
    FORFEIT = "forfeit"
    UNNAMED = "unnamed"
    #: A player has no member number.
    GUEST = "guest"
    SAME_PLAYER = "same-player"
    #: The RTN wiped the card that held it.
    WIPED = "wiped"


@dataclass(frozen=True, slots=True)
class BoardPlace:
    """One board of one match."""

    #: The day on which it was played, and the day that the calendar first gave it.
    day: date
    first_date: date
    #: In its own series; divisions may play the same round on different days.
    round: int
    series: SeriesCode
    kind: MatchKind
    #: Home, away.
    teams: tuple[TeamName, TeamName]
    board: int
    white_side: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        """White's, then Black's."""
        return (self.white_side, self.white_side.other)


@dataclass(frozen=True, slots=True)
class PlayedGame:
    place: BoardPlace
    white: PlayerId
    black: PlayerId
    #: White's and Black's score, in half-points.
    halves: tuple[int, int]
    #: Whether White and Black were absent; never in `Played.games`.
    absent: tuple[bool, bool] = (False, False)

    @property
    def day(self) -> date:
        return self.place.day

    @property
    def round(self) -> int:
        return self.place.round

    @property
    def players(self) -> tuple[PlayerId, PlayerId]:
        return (self.white, self.black)


@dataclass(frozen=True, slots=True)
class LeftOut:
    place: BoardPlace
    reason: OmissionReason
    #: Home, away, as on the card.
    players: tuple[PlayerId | None, PlayerId | None]
    result: Result | None

    def forfeit(self, counts: Counts) -> PlayedGame | None:
        """A forfeit between two named members, which FIDE's report carries unrated."""
        board = Board(self.players, self.result)
        return (
            _game(self.place, board)
            if self.reason is OmissionReason.FORFEIT and not _problem_in_names(board, counts)
            else None
        )


class Played(NamedTuple):
    """Every board of every match is in one of the two; both go by day, series, home team and board."""

    games: tuple[PlayedGame, ...]
    left_out: tuple[LeftOut, ...]


def games_of(season: Season, *, with_guests: bool = False) -> Played:
    """Read from the cards alone, so lineups stay hidden. A match that is yet to be played has no results."""
    season.require_whole()
    counts: Counts = bool if with_guests else season.rulebook.is_member
    boards = sorted(
        (board for match in season.matches for board in _boards(season, match, counts)),
        key=lambda b: (b.place.day, b.place.series, b.place.teams, b.place.round, b.place.board),
    )
    return Played(
        tuple(b for b in boards if isinstance(b, PlayedGame)), tuple(b for b in boards if isinstance(b, LeftOut))
    )


def _boards(season: Season, match: Match, counts: Counts) -> Iterator[PlayedGame | LeftOut]:
    home, day = match.teams[Side.HOME], season.rulebook.day_of(match.starts_at)

    def place(number: int) -> BoardPlace:
        white = Side.HOME if home_has_white(season.division_of(match.teams[Side.HOME]), number) else Side.AWAY
        return BoardPlace(
            day, match.first_date, match.round, season.teams[home].series, match.kind, match.teams, number, white
        )

    for card, following in zip(match.cards, match.cards[1:], strict=False):
        if following.is_wipe:
            for number, board in enumerate(card.boards, 1):
                if not _reason(board, counts):
                    yield LeftOut(place(number), OmissionReason.WIPED, *board)
    present = attendance(season, match, match.starts_at)
    for number, board in enumerate(present.boards if present else (EMPTY_BOARD,) * season.division_of(home).boards, 1):
        reason = _reason(board, counts)
        yield LeftOut(place(number), reason, *board) if reason else _game(place(number), board)


def _reason(board: Board, counts: Counts) -> OmissionReason | None:
    if board.result is None:
        return OmissionReason.NO_RESULT
    return OmissionReason.FORFEIT if board.result.is_forfeit else _problem_in_names(board, counts)


def _problem_in_names(board: Board, counts: Counts) -> OmissionReason | None:
    home, away = (board.players[side] for side in SIDES)
    if home is None or away is None:
        return OmissionReason.UNNAMED
    if not (counts(home) and counts(away)):
        return OmissionReason.GUEST
    return OmissionReason.SAME_PLAYER if home == away else None


def _game(place: BoardPlace, board: Board) -> PlayedGame:
    white, black = place.sides
    result, first, second = board.result, board.players[white], board.players[black]
    assert result and first and second  # noqa: PT018
    halves, absent = result.halves, result.absent
    return PlayedGame(place, first, second, (halves[white], halves[black]), (absent[white], absent[black]))
