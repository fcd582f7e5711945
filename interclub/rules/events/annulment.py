"""Annulling a player's results in an event, and giving them back (art. 3.e). Each game counts as lost by forfeit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from interclub.errors import translatable
from interclub.rules.common.results import SIDES, Result, forfeited
from interclub.rules.events.event import EntrantId, Event, EventBoard, EventNote, PlayerId, Round

ANNULLED = translatable("An annulled result of %(names)s counts as lost by forfeit.")

#: The round, the pairing's first entrant, and the board from 0.
Place = tuple[int, EntrantId, int]


@dataclass(frozen=True, slots=True)
class AnnulledGame:
    place: Place
    #: As it was before anybody's result was annulled.
    result: Result


#: By player.
Annulments = Mapping[PlayerId, Sequence[AnnulledGame]]


def boards_of(event: Event) -> Iterator[tuple[Place, EventBoard]]:
    for one in event.rounds:
        for pairing in one.pairings:
            yield from (((one.number, pairing.first, index), board) for index, board in enumerate(pairing.boards))


def games_to_annul(event: Event, player: PlayerId, earlier: Annulments) -> tuple[AnnulledGame, ...]:
    """Those that are annulled already, and every other with a result that the player has not lost by forfeit."""
    known = {game.place: game.result for games in earlier.values() for game in games}
    own = {game.place for game in earlier.get(player, ())}
    found = []
    for place, board in boards_of(event):
        if board.result and player in board.players:
            untouched = place in known and board.result is _result(board, place, known[place], earlier)
            if (untouched and place in own) or not board.result.absent[board.players.index(player)]:
                found.append(AnnulledGame(place, known[place] if untouched else board.result))
    return tuple(found)


def rewritten(event: Event, before: Annulments, after: Annulments) -> list[Round]:
    """The rounds that change when the annulments do. A result that was corrected since its annulment stays."""
    was, new = ({game.place: game.result for games in one.values() for game in games} for one in (before, after))
    fresh = {game.place: game.result for one, games in after.items() if games != before.get(one) for game in games}

    def changed(place: Place, board: EventBoard) -> EventBoard:
        if place in fresh:
            return replace(board, result=_result(board, place, fresh[place], after))
        if place in was and board.result is _result(board, place, was[place], before):
            return replace(board, result=_result(board, place, new.get(place, was[place]), after))
        return board

    rounds = []
    for one in event.rounds:
        pairings = tuple(
            replace(
                pairing,
                boards=tuple(changed((one.number, pairing.first, i), board) for i, board in enumerate(pairing.boards)),
            )
            for pairing in one.pairings
        )
        notes = (*(note for note in one.notes if note.text != ANNULLED), *_notes(event, one.number, after))
        if (pairings, set(notes)) != (one.pairings, set(one.notes)):
            rounds.append(replace(one, pairings=pairings, notes=notes))
    return rounds


def _result(board: EventBoard, place: Place, played: Result, annulments: Annulments) -> Result:
    home, away = (
        played.absent[side] or any(game.place == place for game in annulments.get(board.players[side] or 0, ()))
        for side in SIDES
    )
    return forfeited(home, away) or played


def _notes(event: Event, number: int, annulments: Annulments) -> Iterator[EventNote]:
    for entrant in event.entrants:
        if any(game.place[0] == number for one in entrant.players for game in annulments.get(one.id, ())):
            yield EventNote(ANNULLED, (entrant.id,))
