"""The valuation list and the score list, revalued round by round (art. 8.14 to 8.16, and 9), and their table."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from interclub.errors import translatable
from interclub.rules.events.event import EntrantId, Event, EventNote
from interclub.rules.events.keizer.evenings import evenings_of
from interclub.rules.events.keizer.pay import ScoreItem, ScoreSheet
from interclub.rules.events.table import EventOutcome, StandingsColumn, StandingsLine, StandingsTable

COLUMNS = (
    StandingsColumn("score", translatable("Score"), translatable("Keizer score")),
    StandingsColumn("value", translatable("Value"), translatable("Value for the next round"), aside=True),
    StandingsColumn("games", translatable("Games"), translatable("Games played"), aside=True),
    StandingsColumn("percentage", translatable("Pct"), translatable("Own percentage"), aside=True),
)
CHAMPION = translatable("Club champion: %(names)s")
FINAL = translatable(
    "These standings include the extra revaluation after the last round ({art:keizer-last-revaluation})."
)


class Ladder:
    """As it stands after the event's rounds, with those who enter for the next one."""

    def __init__(self, event: Event) -> None:
        self.rules = event.preset.keizer
        self.evenings = evenings_of(event)
        by_rating = sorted(event.entrants, key=lambda one: (-event.strength(one), one.number or 0, one.id))
        self._seeds = {one.id: place for place, one in enumerate(by_rating)}
        self.by_rating = list(self._seeds)
        self._joins = _first_rounds(event)
        self.accounts: dict[EntrantId, ScoreSheet] = {}
        #: Those at which the scores are counted: the values before the latest pass.
        self.counted: dict[EntrantId, int] = {}
        #: Those that the latest pass gave.
        self.values: dict[EntrantId, int] = {}
        self.valuations: dict[EntrantId, Fraction] = {}
        last = len(event.rounds)
        self.is_final = 0 < last == event.preset.rounds and event.rounds[-1].is_complete
        self._admit(0)
        for number in range(1, last + 1):
            for one, account in self.accounts.items():
                account.add([self.evenings[one][number - 1]])
            for _ in range(self.rules.passes + (self.rules.final_passes if self.is_final and number == last else 0)):
                self._revalue()
            self._admit(number)
        #: The valuation list, which gives the order of pairing.
        self.order = self._ranked(self.valuations)
        self.scores = {one: self._total(one, valuation=False) for one in self.accounts}
        #: The score list, which gives the standings.
        self.standings = self._ranked(self.scores)

    def items(self, entrant: EntrantId) -> list[ScoreItem]:
        return self.accounts[entrant].items(self.counted[entrant], self.counted)

    def _admit(self, played: int) -> None:
        """A newcomer starts at the value of their place by rating, and changes no value of the rounds before."""
        new = [one for one, first in self._joins.items() if first == played + 1]
        if not new:
            return
        start = self._values_for(sorted([*self.accounts, *new], key=self._seeds.__getitem__))
        for one in new:
            self.accounts[one] = ScoreSheet(self.rules)
            self.accounts[one].add(self.evenings[one][:played])
            self.values[one] = self.counted[one] = start[one]
            self.valuations[one] = self._total(one, valuation=True)

    def _revalue(self) -> None:
        self.counted = self.values
        self.valuations = {one: self._total(one, valuation=True) for one in self.accounts}
        self.values = self._values_for(self._ranked(self.valuations))

    def _total(self, entrant: EntrantId, *, valuation: bool) -> Fraction:
        return self.accounts[entrant].total(self.counted[entrant], self.counted, valuation=valuation)

    def _values_for(self, order: list[EntrantId]) -> dict[EntrantId, int]:
        return {one: self.rules.value_at(place) for place, one in enumerate(order)}

    def _ranked(self, totals: Mapping[EntrantId, Fraction]) -> list[EntrantId]:
        """Ties go by rating. The float only spares most of the slow, exact comparisons."""
        return sorted(totals, key=lambda one: (float(totals[one]), totals[one], -self._seeds[one]), reverse=True)


def ended(event: Event) -> Event:
    """With its latest round as the last, so that a season that ends early gets its extra pass too."""
    return replace(event, preset=event.preset.model_copy(update={"rounds": len(event.rounds)}))


def _first_rounds(event: Event) -> dict[EntrantId, int]:
    """Whoever was paired by hand before their first round has a value from then on."""
    first = {one.id: one.first_round for one in event.entrants}
    for played in event.rounds:
        for pairing in played.pairings:
            for one in pairing.entrants:
                first[one] = min(first[one], played.number)
    return first


def outcome(event: Event) -> EventOutcome:
    """A hidden player keeps their value and their place in both lists, but has no line (art. 10.1)."""
    ladder = Ladder(event)
    hidden = {one.id for one in event.entrants if one.hidden and one.withdrawn_from is not None}
    shown = [one for one in ladder.standings if one not in hidden]
    lines = []
    for rank, one in enumerate(shown, 1):
        account = ladder.accounts[one]
        percentage = None if account.percentage is None else 100 * account.percentage
        lines.append(
            StandingsLine(
                one, rank, (ladder.scores[one], Fraction(ladder.values[one]), Fraction(account.games), percentage)
            )
        )
    notes = (EventNote(FINAL),) if ladder.is_final and ladder.rules.final_passes else ()
    awards = (EventNote(CHAMPION, (shown[0],)),) if ladder.is_final and shown else ()
    return EventOutcome((StandingsTable(COLUMNS, tuple(lines), notes=notes),), awards)
