"""Changing a round's pairings by hand. What cannot be is refused here; what a system forbids is only warned of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from interclub.errors import translatable
from interclub.rules.events.event import EntrantId, EventBoard, EventNote, Pairing, Round

Pairings = tuple[Pairing, ...]


class ImpossibleError(Exception):
    def __init__(self, text: str, *entrants: EntrantId) -> None:
        super().__init__(text)
        self.note = EventNote(text, entrants)


def is_played(pairing: Pairing) -> bool:
    return any(board.result for board in pairing.boards)


def pairing_of(one: Round, entrant: EntrantId) -> Pairing | None:
    return next((pairing for pairing in one.pairings if entrant in pairing.entrants), None)


def paired_in(one: Round) -> set[EntrantId]:
    return {entrant for pairing in one.pairings for entrant in pairing.entrants}


def notes_left(old: Round, pairings: Iterable[Pairing]) -> list[EventNote]:
    """Once the round has these pairings: a note about a game or a bye that is gone is no longer true."""
    gone = {frozenset(one.entrants) for one in old.pairings} - {frozenset(one.entrants) for one in pairings}
    return [note for note in old.notes if frozenset(note.entrants) not in gone]


@dataclass(frozen=True)
class Hand:
    """Each move gives the round's new pairings."""

    round: Round
    #: Makes a new pairing, or a bye.
    make: Callable[[EntrantId, EntrantId | None], Pairing]

    def swap(self, one: EntrantId, other: EntrantId) -> Pairings:
        """Each takes the other's place, be it at a table, on the bye or unpaired."""
        here, there = self._movable(one), self._movable(other)
        if here is None and there is None:
            raise ImpossibleError(translatable("Neither %(first)s nor %(second)s is paired."), one, other)
        if here is there:
            return self.turn(one)
        places = {one: other, other: one}
        return tuple(self._with(p, places) if p in (here, there) else p for p in self.round.pairings)

    def turn(self, one: EntrantId) -> Pairings:
        """Swaps colours, or home and away."""
        old = self._unplayed(one)
        if old is None or old.is_bye:
            raise ImpossibleError(translatable("%(first)s has no opponent in this round."), one)
        if old.outsider:
            new = replace(old, outsider=(old.outsider[0], old.outsider[1].other))
        else:
            boards = tuple(EventBoard(board.players[::-1]) for board in old.boards)
            new = replace(old, first=old.entrants[1], second=old.first, boards=boards)
        return tuple(new if pairing is old else pairing for pairing in self.round.pairings)

    def give_bye(self, one: EntrantId) -> Pairings:
        """Whoever had it takes their place at the table."""
        old, bye = self._movable(one), self.make(one, None)
        if old and old.is_bye:
            raise ImpossibleError(translatable("%(first)s has the bye already."), one)
        holders = [pairing.first for pairing in self.round.pairings if pairing.is_bye and pairing.group == bye.group]
        if old and len(holders) == 1:
            return self.swap(one, holders[0])
        return (*self._without([old]), bye)

    def break_up(self, one: EntrantId) -> Pairings:
        return self._without([self._unplayed(one)])

    def join(self, first: EntrantId, second: EntrantId) -> Pairings:
        """Of two who are unpaired or have a bye. The new table is the last."""
        olds = [pairing_of(self.round, one) for one in (first, second)]
        for one, old in zip((first, second), olds, strict=True):
            if old and not old.is_bye:
                raise ImpossibleError(translatable("%(first)s is paired already. Break up that pairing first."), one)
        kept = self._without(olds)
        end = max((table for table, pairing in enumerate(kept, 1) if not pairing.is_bye), default=0)
        return (*kept[:end], self.make(first, second), *kept[end:])

    def _unplayed(self, one: EntrantId) -> Pairing | None:
        pairing = pairing_of(self.round, one)
        if pairing and is_played(pairing):
            raise ImpossibleError(translatable("The table of %(first)s has a result, so it stays as it is."), one)
        return pairing

    def _movable(self, one: EntrantId) -> Pairing | None:
        pairing = self._unplayed(one)
        if pairing and pairing.cup:
            raise ImpossibleError(translatable("%(first)s plays a cup game. Break up that pairing first."), one)
        return pairing

    def _with(self, old: Pairing, places: dict[EntrantId, EntrantId]) -> Pairing:
        """The side that stays keeps its lineup."""
        new = self.make(places.get(old.first, old.first), old.second and places.get(old.second, old.second))
        boards = (
            EventBoard((now.players[0], was.players[1]) if old.first in places else (was.players[0], now.players[1]))
            for was, now in zip(old.boards, new.boards, strict=False)
        )
        return replace(new, boards=tuple(boards), group=old.group)

    def _without(self, gone: Iterable[Pairing | None]) -> Pairings:
        """Once people are seated, the last table fills a gap, so that all others keep their number."""
        kept = list(self.round.pairings)
        for old in filter(None, gone):
            gap = kept.index(old)
            games = [index for index, pairing in enumerate(kept) if not pairing.is_bye]
            if self.round.published and gap in games and kept[games[-1]].group == old.group:
                kept[gap], gap = kept[games[-1]], games[-1]
            del kept[gap]
        return tuple(kept)
