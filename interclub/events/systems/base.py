"""What a way of pairing and ranking must say. It reads an `Event` and writes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import ClassVar

from interclub.errors import UserError
from interclub.rules.events.event import (
    AbsenceKind,
    Entrant,
    EntrantId,
    Event,
    EventBoard,
    EventNote,
    EventPlan,
    Pairing,
    PlayerId,
    Round,
)
from interclub.rules.events.preset import Preset
from interclub.rules.events.settings import MAX_ROUNDS, Pace
from interclub.rules.events.table import EventOutcome, StandingsColumn


@dataclass(frozen=True)
class ProposedRound:
    pairings: tuple[Pairing, ...]
    notes: tuple[EventNote, ...] = ()
    plan: EventPlan | None = None


@dataclass(frozen=True)
class Way:
    """A way on from a dead end. Its key is passed to `System.pair`."""

    key: str
    label: str
    explanation: str


class DeadEndError(UserError):
    """No legal pairing exists, or none was found in time. Pairing by hand is always a way on, beside `ways`."""

    def __init__(self, message: str, ways: Sequence[Way] = ()) -> None:
        super().__init__(message)
        self.ways = ways


class ChoiceError(DeadEndError):
    """Nothing went wrong, but the organiser must choose among the ways first."""


@dataclass(frozen=True)
class Reasons:
    """What lies behind a round's pairing, in the reader's words: a few short texts for each entrant."""

    headings: tuple[str, ...] = ()
    cells: Mapping[EntrantId, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class EventSetting:
    """One of a system's own, for the settings page. Texts are messages of the catalogues; `Preset` checks the value.

    It is a list to choose from if it has choices, a tick box if it is true or false, and otherwise typed: a number, a
    day, a time, a text, or several with commas between them.
    """

    #: Its place in `Preset`, such as "keizer.top_value".
    key: str
    label: str
    explanation: str = ""
    #: Each value, as a preset's file has it, with its label.
    choices: Mapping[str | int, str] = field(default_factory=dict)
    #: Whether it is fixed once a round is paired.
    locks: bool = True


class System(ABC):
    #: What an organiser can mark; the first is the usual one. Empty if nobody sits a round out.
    absences: ClassVar[tuple[AbsenceKind, ...]] = ()
    #: The tie-breaks that an organiser can choose from.
    tie_breaks: ClassVar[tuple[StandingsColumn, ...]] = ()
    #: Beyond it, entries are refused.
    most_entrants: ClassVar[int]
    takes_late_entries: ClassVar[bool] = True
    #: Whether players enter the pool, from which the system makes its entrants.
    draws_teams: ClassVar[bool] = False
    #: Whether a round can be paired while results of earlier ones are missing.
    pairs_ahead: ClassVar[bool] = False
    #: False where a game is between whole teams, with no colours and no players of its own.
    seats_players: ClassVar[bool] = True
    #: Whether it has its own rules, and its own page, for those who do not come to a published round.
    settles_no_shows: ClassVar[bool] = False
    #: Whether its entrants are teams, rather than single players.
    has_teams: ClassVar[bool] = False
    #: Whether the organiser divides the entrants into groups.
    has_groups: ClassVar[bool] = False
    #: Whether it keeps a ladder, with the pages on which players answer and report.
    has_ladder: ClassVar[bool] = False
    #: Whether it can rank by age, sex and rating, and award titles.
    has_categories: ClassVar[bool] = False
    #: Whether it can write a FIDE tournament report (TRF).
    has_report_file: ClassVar[bool] = False
    #: Whether all meet all, so that the cross table is a grid.
    all_play_all: ClassVar[bool] = False
    #: Whether its games are ordinary chess, which has a pace and can be rated.
    is_ratable: ClassVar[bool] = True
    #: Whether a team match's boards are shown with their colours.
    shows_board_colours: ClassVar[bool] = False
    for_children: ClassVar[bool] = False

    def settings(self) -> Sequence[EventSetting]:
        """Beside the rounds, dates, tie-breaks, seeding, pace and rating, which every event has."""
        return ()

    def round_count(self, event: Event) -> int:
        """As far as is known now: a play-off may add one."""
        return event.preset.rounds or MAX_ROUNDS

    def owes_play_off(self, event: Event) -> bool:
        """Whether all that is left to pair is a play-off."""
        return False

    def numbers(self, event: Event) -> dict[EntrantId, int]:
        """Start numbers for the next pairing. By strength and name; after round 1, newcomers join at the end."""
        kept = {one.id: one.number for one in event.entrants if one.number} if event.rounds else {}
        others = sorted(
            (one for one in event.entrants if one.id not in kept),
            key=lambda one: (-event.strength(one), one.team_name, [(p.last_name, p.first_name) for p in one.players]),
        )
        return kept | {one.id: number for number, one in enumerate(others, max(kept.values(), default=0) + 1)}

    def seat(self, event: Event, number: int, first: EntrantId, second: EntrantId) -> tuple[EventBoard, ...]:
        """The boards of a new pairing, with the players who are expected on them."""
        sides = [self.available(event, number, one) for one in (first, second)]
        home, away = ([*side, *[None] * event.preset.boards][: event.preset.boards] for side in sides)
        return tuple(EventBoard(players) for players in zip(home, away, strict=True))

    def available(self, event: Event, number: int, team: EntrantId) -> list[PlayerId]:
        """Who may play for the entrant in that round, in board order."""
        return [one.id for one in event.by_id[team].order_in(number) if one.plays_from and one.plays_from <= number]

    def expected(self, event: Event, number: int) -> list[Entrant]:
        """Who should have a game or a bye in that round. The organiser is shown those who have neither."""
        return event.present(number)

    def group_of(self, event: Event, number: int, entrant: EntrantId) -> str:
        """The `Pairing.group` of a pairing that is made by hand for this entrant."""
        return ""

    @abstractmethod
    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        """The event holds the earlier rounds, and start numbers. It runs outside the write lock."""

    @abstractmethod
    def warnings(self, event: Event, number: int) -> list[EventNote]:
        """The rules that this round breaks as it stands, such as after a change by hand."""

    @abstractmethod
    def outcome(self, event: Event) -> EventOutcome:
        """Over the event's rounds, which are all published; results may be missing, and there may be no round."""

    def final_outcome(self, event: Event) -> EventOutcome:
        """The one that is kept when the event finishes, which may be before its last round."""
        return self.outcome(event)

    def fits_round_robin(self, event: Event) -> bool:
        """Whether the event may be played as a round robin instead."""
        return False

    def may_be_rated(self, preset: Preset) -> bool:
        """Art. 12.a."""
        return self.is_ratable and preset.pace is Pace.STANDARD

    def rated_rounds(self, event: Event) -> Sequence[Round]:
        """Those whose games count for the national rating."""
        return event.rounds if event.preset.rated and self.may_be_rated(event.preset) else ()

    def reasons(self, event: Event, number: int) -> Reasons:
        return Reasons()


def system_of(preset: Preset) -> System:
    return _system(preset.system.name.lower())


@cache
def _system(name: str) -> System:
    """Each module of `systems` offers one `SYSTEM`."""
    system: System = import_module(f"interclub.events.systems.{name}").SYSTEM
    return system
