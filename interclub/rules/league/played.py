"""A season's games as they were played, for rating. No ruling changes one, and no exclusion strikes one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from interclub.rules.common.results import Side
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


class BoardPlace(NamedTuple):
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
    #: Whether White and Black were absent.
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


def games_of(season: Season, *, with_guests: bool = False, with_forfeits: bool = False) -> list[PlayedGame]:
    """By day, series, home team and board. They are read from the cards alone, so lineups stay hidden."""
    season.require_whole()
    counts = counting(season, with_guests=with_guests)
    games = (
        _game(place_of(season, match, number), board)
        for match in season.matches
        for number, board, reason in boards_of(season, match, counts, with_forfeits=with_forfeits)
        if reason is None
    )
    return sorted(games, key=lambda g: (g.place.day, g.place.series, g.place.teams, g.place.round, g.place.board))


def counting(season: Season, *, with_guests: bool) -> Counts:
    return bool if with_guests else cache(season.rulebook.is_member)


def place_of(season: Season, match: Match, board: int) -> BoardPlace:
    home, day = match.teams[Side.HOME], season.rulebook.day_of(match.starts_at)
    white = Side.HOME if home_has_white(season.division_of(home), board) else Side.AWAY
    return BoardPlace(
        day, match.first_date, match.round, season.teams[home].series, match.kind, match.teams, board, white
    )


def boards_of(
    season: Season, match: Match, counts: Counts, *, with_forfeits: bool
) -> Iterator[tuple[int, Board, OmissionReason | None]]:
    """Each by its number, and with why it is no game. A match that is yet to be played has no results.

    `with_forfeits` takes a forfeit between two named members as a game, which FIDE's report carries unrated.
    """
    for card, following in pairwise(match.cards):
        if following.is_wipe:
            for number, board in enumerate(card.boards, 1):
                if not _reason(board, counts, with_forfeits=False):
                    yield number, board, OmissionReason.WIPED
    if present := match.card or (match.notices and attendance(season, match, match.starts_at)):
        for number, board in enumerate(present.boards, 1):
            yield number, board, _reason(board, counts, with_forfeits=with_forfeits)
    else:
        for number in range(1, season.division_of(match.teams[Side.HOME]).boards + 1):
            yield number, EMPTY_BOARD, OmissionReason.NO_RESULT


def _reason(board: Board, counts: Counts, *, with_forfeits: bool) -> OmissionReason | None:
    (home, away), result = board
    if result is None:
        return OmissionReason.NO_RESULT
    problem: OmissionReason | None
    if home is None or away is None:
        problem = OmissionReason.UNNAMED
    elif counts(home) and counts(away):
        problem = OmissionReason.SAME_PLAYER if home == away else None
    else:
        problem = OmissionReason.GUEST
    return OmissionReason.FORFEIT if result.is_forfeit and (problem or not with_forfeits) else problem


def _game(place: BoardPlace, board: Board) -> PlayedGame:
    white, black = place.sides
    result, first, second = board.result, board.players[white], board.players[black]
    assert result and first and second  # noqa: PT018
    halves, absent = result.halves, result.absent
    return PlayedGame(place, first, second, (halves[white], halves[black]), (absent[white], absent[black]))
