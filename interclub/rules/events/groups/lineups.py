"""Who may play on which board (art. 92 and 37.d), and the games that a breach loses (art. 93)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from interclub.errors import translatable
from interclub.rules.common.results import SIDES, Side, forfeited
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing, PlayerId
from interclub.rules.events.groups.stages import PLAY_OFF
from interclub.rules.events.honours import is_too_old

UNCONFIRMED = translatable(
    "%(first)s loses board %(value)s against %(second)s: the player was not confirmed for the team "
    "({art:youth-players})."
)
TOO_OLD = translatable(
    "%(first)s loses board %(value)s against %(second)s: the player is over the age limit "
    "({art:youth-age,youth-sanctions})."
)
TOO_LOW = translatable(
    "%(first)s loses board %(value)s against %(second)s: the player sits lower than the strength order allows "
    "({art:youth-order,youth-sanctions})."
)
TOO_FEW_MATCHES = translatable(
    "%(first)s loses board %(value)s against %(second)s: the player has played too few matches for the team to play "
    "its play-off ({art:play-off-lineups,youth-sanctions})."
)


def barred_from_play_off(event: Event, number: int, team: EntrantId) -> set[PlayerId]:
    """Return the players with too few matches for the team before that round (art. 37.d).

    A team that has had fewer matches than are asked, as in a group of three, may field those who played them all.
    A match in which no game was played counts for nobody.
    """
    matches = [
        [board.players[side] for board in pairing.boards if board.result and not board.result.absent[side]]
        for one, pairing, side in event.pairings_of(team)
        if one.number < number
        and not pairing.group.startswith(PLAY_OFF)
        and any(board.result and not any(board.result.absent) for board in pairing.boards)
    ]
    played = Counter(player for present in matches for player in set(present))
    needed = min(event.preset.groups.play_off_matches, len(matches))
    return {player.id for player in event.by_id[team].order_in(number) if played[player.id] < needed}


def breaches(event: Event, number: int, pairing: Pairing) -> dict[tuple[int, Side], EventNote]:
    """By board, from 1, and side."""
    if pairing.second is None:
        return {}
    teams = pairing.entrants
    return {
        (board, side): EventNote(text, (teams[side], teams[side.other]), str(board))
        for side in SIDES
        for board, text in _problems(event, number, pairing, side)
    }


def _problems(event: Event, number: int, pairing: Pairing, side: Side) -> Iterator[tuple[int, str]]:
    order = event.by_id[pairing.entrants[side]].order_in(number)
    listed = {player.id: (place, player) for place, player in enumerate(order, 1)}
    is_play_off = pairing.group.startswith(PLAY_OFF)
    barred = barred_from_play_off(event, number, pairing.entrants[side]) if is_play_off else set()
    weakest_above = 0
    for board, game in enumerate(pairing.boards, 1):
        if (seated := game.players[side]) is None:
            continue
        place, player = listed.get(seated, (0, None))
        if player is None or player.plays_from is None or number < player.plays_from:
            yield board, UNCONFIRMED
        elif is_too_old(event, player):
            yield board, TOO_OLD
        elif seated in barred:
            yield board, TOO_FEW_MATCHES
        elif place <= weakest_above:
            yield board, TOO_LOW
        weakest_above = max(weakest_above, place)


def judged(event: Event, number: int, pairing: Pairing) -> tuple[Pairing, list[EventNote]]:
    """The match as it counts, and why it differs from the match as played."""
    found = breaches(event, number, pairing)
    boards, notes = list(pairing.boards), []
    for board, game in enumerate(pairing.boards, 1):
        guilty = [side for side in SIDES if (board, side) in found and game.result and not game.result.absent[side]]
        if game.result and guilty:
            home, away = (side in guilty or game.result.absent[side] for side in SIDES)
            boards[board - 1] = replace(game, result=forfeited(home, away))
            notes += [found[board, side] for side in guilty]
    return replace(pairing, boards=tuple(boards)), notes
