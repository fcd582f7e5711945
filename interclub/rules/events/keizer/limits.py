"""The limits of art. 5 on one round: rematches, colours and the bye."""

from collections.abc import Iterable
from dataclasses import replace

from interclub.errors import translatable
from interclub.rules.common.results import SIDES, Side
from interclub.rules.events.event import EntrantId, Event, EventBoard, EventNote, Pairing
from interclub.rules.events.keizer.evenings import Evening, EveningKind
from interclub.rules.events.keizer.ladder import Ladder

TOO_OFTEN = translatable("%(first)s and %(second)s meet more often than a season allows ({art:keizer-rematches}).")
TOO_SOON = translatable("%(first)s and %(second)s meet again too soon ({art:keizer-rematches}).")
SAME_COLOURS = translatable("%(first)s and %(second)s meet again with the same colours ({art:keizer-rematches}).")
SAME_PERIOD = translatable("%(first)s and %(second)s have already met in this period ({art:keizer-periods}).")
BALANCE = translatable("The colour balance of %(first)s goes beyond the limit ({art:keizer-colours}).")
RUN = translatable("%(first)s has the same colour too many times in a row ({art:keizer-colours}).")
SECOND_BYE = translatable("%(first)s has already had a bye or a win by forfeit ({art:keizer-byes}).")
EXEMPT = translatable("%(first)s has the bye, but is ranked high enough to be exempt ({art:keizer-byes}).")


class Limits:
    """From the rounds before `number`. Forfeits count for neither rematches nor colours (art. 5.6, 5.8)."""

    def __init__(self, event: Event, number: int) -> None:
        self.event, self.number, self.rules = event, number, event.preset.keizer
        self.ladder = Ladder(replace(event, rounds=event.rounds[: number - 1]))
        order = dict.fromkeys([*self.ladder.order, *event.by_id])
        self.place = {one: place for place, one in enumerate(order)}
        self.exempt = set(self.ladder.standings[: self.rules.bye_exempt])
        self.colours: dict[EntrantId, list[Side]] = {}
        self.byes: dict[EntrantId, int] = {}
        self.meetings: dict[tuple[EntrantId, EntrantId], list[Evening]] = {}
        for one, evenings in self.ladder.evenings.items():
            games = [evening for evening in evenings if evening.kind in (EveningKind.GAME, EveningKind.PENDING)]
            self.colours[one] = [game.side for game in games if game.side is not None]
            self.byes[one] = sum(evening.kind in (EveningKind.BYE, EveningKind.FORFEIT_WIN) for evening in evenings)
            for game in games:
                if game.opponent is not None:
                    self.meetings.setdefault((one, game.opponent), []).append(game)
        self.balance = {one: len(sides) - 2 * sum(sides) for one, sides in self.colours.items()}
        self._barred = {(one, side): self._of_colour(one, side) for one in self.colours for side in SIDES}
        self._period_end = self.rules.period_end(event.day(1))

    def of_game(self, white: EntrantId, black: EntrantId) -> list[EventNote]:
        """The limits that this game would break."""
        return [*self._of_rematch(white, black), *self._barred[white, Side.HOME], *self._barred[black, Side.AWAY]]

    def of_bye(self, entrant: EntrantId) -> list[EventNote]:
        broken = {SECOND_BYE: self.had_bye(entrant), EXEMPT: entrant in self.exempt}
        return [EventNote(text, (entrant,)) for text, holds in broken.items() if holds]

    def of_pairings(self, pairings: Iterable[Pairing]) -> list[EventNote]:
        return [note for pairing in pairings for note in self._of_pairing(pairing)]

    def had_bye(self, entrant: EntrantId) -> bool:
        return self.byes[entrant] >= self.rules.most_byes

    def seats(self, one: EntrantId, other: EntrantId) -> tuple[EntrantId, EntrantId]:
        """White goes to the lower colour balance, else to the lower-ranked, as far as the limits allow."""
        white, black = sorted((one, other), key=lambda player: (self.balance[player], -self.place[player]))
        broken = len(self.of_game(white, black))
        return (black, white) if broken and len(self.of_game(black, white)) < broken else (white, black)

    def allows(self, one: EntrantId, other: EntrantId) -> bool:
        return not self.of_game(one, other) or not self.of_game(other, one)

    def game(self, white: EntrantId, black: EntrantId) -> Pairing:
        players = self.event.by_id[white].players[0].id, self.event.by_id[black].players[0].id
        return Pairing(white, black, (EventBoard(players),))

    def _of_pairing(self, pairing: Pairing) -> list[EventNote]:
        if any(board.result and board.result.is_forfeit for board in pairing.boards):
            return []
        if pairing.outsider:
            return self._barred[pairing.first, pairing.outsider[1].other]
        return self.of_bye(pairing.first) if pairing.second is None else self.of_game(pairing.first, pairing.second)

    def _of_rematch(self, white: EntrantId, black: EntrantId) -> list[EventNote]:
        met = self.meetings.get((white, black))
        if not met:
            return []
        in_period = sum(self._is_late(game.round) == self._is_late(self.number) for game in met)
        broken = {
            TOO_OFTEN: len(met) >= self.rules.most_meetings,
            TOO_SOON: self.number - met[-1].round <= self.rules.rounds_between,
            SAME_PERIOD: in_period >= self.rules.meetings_per_period,
            SAME_COLOURS: met[-1].side is Side.HOME,
        }
        return [EventNote(text, (white, black)) for text, holds in broken.items() if holds]

    def _is_late(self, number: int) -> bool:
        return self.event.day(number) > self._period_end

    def _of_colour(self, entrant: EntrantId, side: Side) -> list[EventNote]:
        leaning = self.balance[entrant] if side is Side.HOME else -self.balance[entrant]
        run = self.rules.colour_run
        broken = {BALANCE: leaning >= self.rules.colour_balance, RUN: self.colours[entrant][-run:] == [side] * run}
        return [EventNote(text, (entrant,)) for text, holds in broken.items() if holds]
