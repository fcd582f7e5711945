"""A small field that plays a round robin instead of the Swiss."""

from collections.abc import Sequence
from dataclasses import dataclass

from interclub.errors import translatable
from interclub.rules.common.berger import rounds_needed, schedule
from interclub.rules.events.event import EntrantId, Event, EventNote, EventPlan
from interclub.rules.events.settings import MAX_ROUNDS

ALL_PLAY_ALL = translatable("All play all. Rounds: %(value)s. The numbers were drawn by lot, in this order: %(names)s.")
BACK_TO_SWISS = translatable("The round robin was given up. From this round on, the Swiss system pairs the teams.")

#: Home and away; no second for a bye.
Match = tuple[EntrantId, EntrantId | None]


@dataclass(frozen=True)
class TeamRoundRobin:
    #: In the order of their Berger numbers.
    teams: tuple[EntrantId, ...]
    rounds: int

    @property
    def note(self) -> EventNote:
        return EventNote(ALL_PLAY_ALL, self.teams, str(self.rounds))

    @property
    def plan(self) -> EventPlan:
        return EventPlan(self.teams, self.rounds)

    @property
    def legs(self) -> int:
        return self.rounds // rounds_needed(len(self.teams))

    def places(self, event: Event) -> tuple[EntrantId, ...]:
        """In an odd field, the first latecomer takes the free number."""
        late = [one.id for one in event.entrants if one.id not in self.teams and event.takes_part(one, one.first_round)]
        return (*self.teams, *late[: len(self.teams) % 2])

    def matches(self, event: Event, number: int) -> list[Match]:
        """A team whose opponent is away has a bye."""
        present = {one.id for one in event.present(number)}
        seated = {place: team for place, team in enumerate(self.places(event), 1) if team in present}
        tables = [[seated[p] for p in pair if p in seated] for pair in schedule(len(self.teams), self.legs)[number - 1]]
        matches: list[Match] = [(table[0], table[1]) for table in tables if len(table) > 1]
        return matches + [(table[0], None) for table in tables if len(table) == 1]


def swiss_rounds(event: Event) -> int:
    return event.preset.rounds or MAX_ROUNDS


def fitting(event: Event) -> Sequence[TeamRoundRobin]:
    """The single and the double round robin, if the event has the rounds for them."""
    teams = tuple(event.lot("round-robin", (one.id for one in event.entrants if event.takes_part(one, 1))))
    lengths = (rounds_needed(len(teams), legs) for legs in (1, 2))
    return [TeamRoundRobin(teams, length) for length in lengths if 0 < length <= swiss_rounds(event)]


def round_robin_of(event: Event) -> TeamRoundRobin | None:
    latest = next((one.plan for one in reversed(event.rounds) if one.plan), EventPlan())
    return TeamRoundRobin(latest.teams, latest.rounds) if latest.teams else None


def regular_rounds(event: Event) -> int:
    """Without a play-off."""
    round_robin = round_robin_of(event)
    return round_robin.rounds if round_robin else swiss_rounds(event)


def is_over(event: Event) -> bool:
    count = regular_rounds(event)
    return len(event.rounds) >= count and all(one.is_complete for one in event.rounds[:count])
