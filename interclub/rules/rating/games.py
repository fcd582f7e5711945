"""Which games a list counts: each one once, whatever its source."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

#: Two records of one game lie no further apart: a file may give every round the tournament's last day.
MAX_APART = timedelta(days=366)


class RatingGame(NamedTuple):
    """Played over the board. A player without an id is an outsider, and brings a rating along, or none."""

    #: Its place in its source, which a correction does not change.
    key: str
    #: Two players may meet twice on one day only within one group.
    group: str
    day: date
    event: str
    white_id: str | None
    black_id: str | None
    white_halves: int
    black_halves: int
    white_rating: int | None = None
    black_rating: int | None = None

    @property
    def players(self) -> tuple[str, str]:
        """White and Black. An outsider is known only by their rating."""
        return self.white_id or f"?{self.white_rating}", self.black_id or f"?{self.black_rating}"

    @property
    def meeting(self) -> tuple[date, frozenset[str]]:
        return self.day, frozenset(self.players)

    @property
    def halves(self) -> tuple[int, int]:
        return self.white_halves, self.black_halves


class Counted(NamedTuple):
    """A game that a published list counted, with the result that it has after any corrections."""

    list_day: date
    game: RatingGame


class Correction(NamedTuple):
    counted_in: date
    #: As it has counted until now.
    game: RatingGame
    #: What its White and its Black scored instead; None if it no longer counts.
    halves: tuple[int, int] | None


class RatingPeriod(NamedTuple):
    """The days that bound a list's games, in order."""

    #: The starting list's.
    first: date
    #: From here on, a game that was counted is still corrected.
    reach: date
    #: From here on, a game that comes late still counts (art. 12.c).
    oldest: date
    #: The last list's.
    opens: date
    day: date


class GameRemark(StrEnum):
    #: Counted, though it was played before the period.
    LATE = "late"
    TOO_OLD = "too-old"
    DUPLICATE = "duplicate"
    #: It has a result, but its day is still to come.
    FUTURE = "future"


@dataclass
class GameSelection:
    games: list[RatingGame] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    remarks: dict[GameRemark, list[RatingGame]] = field(default_factory=dict)

    def note(self, remark: GameRemark, game: RatingGame) -> None:
        self.remarks.setdefault(remark, []).append(game)


def select_games(
    offered: Sequence[RatingGame],
    counted: Sequence[Counted],
    period: RatingPeriod,
    today: date,
    undecided: Collection[str] = (),
) -> GameSelection:
    """Choose a list's games and corrections. Of two copies of a game, the first offered counts.

    A counted game that is offered no more is taken back, unless its group is among the `undecided`.
    """
    selection, groups = GameSelection(), {}
    current, fresh = _recognise(offered, counted, period)
    for (list_day, old), now in zip(counted, current, strict=True):
        if now is None and old.day >= period.reach and old.group not in undecided:
            selection.corrections.append(Correction(list_day, old, None))
            continue
        now = now or old
        groups[old.meeting] = groups[now.meeting] = now.group
        if (halves := now.halves if now.players == old.players else now.halves[::-1]) != old.halves:
            selection.corrections.append(Correction(list_day, old, halves))
    in_time = _in_time(fresh, counted, selection.corrections, period)
    for game in fresh:
        if game.day >= period.day or not (game.white_id or game.black_id):
            continue
        if game.day > today:
            selection.note(GameRemark.FUTURE, game)
        elif not in_time(game):
            selection.note(GameRemark.TOO_OLD, game)
        elif groups.setdefault(game.meeting, game.group) != game.group:
            selection.note(GameRemark.DUPLICATE, game)
        else:
            selection.games.append(game)
            if game.day < period.opens:
                selection.note(GameRemark.LATE, game)
    return selection


def _recognise(
    offered: Sequence[RatingGame], counted: Sequence[Counted], period: RatingPeriod
) -> tuple[list[RatingGame | None], list[RatingGame]]:
    """Return each counted game as it is offered now, and the offered games that no list has counted.

    A game may have moved since: to another board, to another day, or from an upload to its event.
    """
    tests: tuple[Callable[[RatingGame], Hashable], ...] = (
        lambda game: (game.key, game.meeting),
        lambda game: game.meeting,
        lambda game: (game.players, period.first <= game.day < period.opens),
    )
    current: list[RatingGame | None] = [None] * len(counted)
    fresh = dict(enumerate(offered))
    for identity in tests:
        missing = defaultdict(list)
        for place, (_list_day, old) in enumerate(counted):
            if current[place] is None and (identity is tests[0] or old.day >= period.reach):
                missing[identity(old)].append(place)
        for index, game in list(fresh.items()) if missing else ():
            near = (
                one for one in missing.get(identity(game), ()) if abs(counted[one].game.day - game.day) <= MAX_APART
            )
            if (found := next(near, None)) is not None:
                missing[identity(game)].remove(found)
                current[found] = fresh.pop(index)
    return current, list(fresh.values())


def _in_time(
    fresh: Iterable[RatingGame], counted: Iterable[Counted], corrections: Iterable[Correction], period: RatingPeriod
) -> Callable[[RatingGame], bool]:
    """A tournament that is new to the lists is as old as its last game. A game in place of a struck one is not late."""
    new = {game.group for game in fresh if game.day >= period.oldest} - {one.game.group for one in counted}
    struck = {one.game.key for one in corrections if one.halves is None}
    return lambda game: (
        game.day >= period.oldest or (game.day >= period.reach and (game.group in new or game.key in struck))
    )
