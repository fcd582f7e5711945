"""An event's facts, as frozen records. They are hashable, so what is worked out from them can be cached on them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import cached_property
from hashlib import sha256

from interclub.rules.common.results import Result, Side
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.preset import Preset

#: Both are ids within events, not member numbers.
EntrantId = int
PlayerId = int


@dataclass(frozen=True, slots=True)
class EventPlayer:
    """A person as the event knew them when they entered."""

    id: PlayerId
    last_name: str
    first_name: str = ""
    #: The member number; None for a guest.
    person_id: str | None = None
    #: A club or a school, as text.
    club: str = ""
    national_rating: int | None = None
    fide_rating: int | None = None
    fide_id: int | None = None
    sex: str = ""
    nationality: str = ""
    birth_year: int | None = None
    birth_date: date | None = None
    #: The organiser's word on who may win a title (art. 13.b); None leaves it to the nationality.
    eligible: bool | None = None
    #: The first round that a team may field them in; None until a late reserve is confirmed (art. 92.5).
    plays_from: int | None = 1

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True, slots=True)
class Entrant:
    """Whoever is paired: a player, or a team with its players in board order."""

    id: EntrantId
    players: tuple[EventPlayer, ...]
    team_name: str = ""
    #: The start number, from the first pairing on.
    number: int | None = None
    #: Empty for the one that their age gives.
    category: str = ""
    first_round: int = 1
    #: The first round that they no longer play.
    withdrawn_from: int | None = None
    #: A team's board orders before the present one, oldest first, each with the last round that it held for.
    earlier_orders: tuple[tuple[int, tuple[PlayerId, ...]], ...] = ()
    #: The group that the organiser chose for a team's first stage, from 0 (art. 94).
    first_group: int | None = None
    #: Left out of a ladder's standings for as long as they are withdrawn.
    hidden: bool = False
    #: Of a school's team (art. 81): whether its head teacher's certificate was shown, and the school one level down
    #: whose pupils may join it.
    certified: bool = False
    linked_school: str = ""

    def order_in(self, number: int) -> tuple[EventPlayer, ...]:
        """The board order that holds for that round. Seat and judge a round by it: `players` is only the latest.

        Reserves who joined later stand at its end; `Player.plays_from` says whether they may play.
        """
        held = next((order for last, order in self.earlier_orders if number <= last), ())
        return tuple(sorted(self.players, key=lambda one: held.index(one.id) if one.id in held else len(held)))

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)


class AbsenceKind(StrEnum):
    """Each system offers some of them."""

    NO_POINT = "no-point"
    HALF_POINT = "half-point"
    FULL_POINT = "full-point"
    #: The bye that a Swiss gives once to a player, here given before the round is paired.
    PAIRING_BYE = "pairing-bye"
    NOTIFIED = "notified"
    CLUB_DUTY = "club-duty"
    FORCE_MAJEURE = "force-majeure"
    UNANNOUNCED = "unannounced"


@dataclass(frozen=True, slots=True)
class Absence:
    entrant: EntrantId
    round: int
    kind: AbsenceKind


@dataclass(frozen=True, slots=True)
class EventBoard:
    """One game, seen from the pairing's first entrant."""

    players: tuple[PlayerId | None, PlayerId | None] = (None, None)
    result: Result | None = None


@dataclass(frozen=True, slots=True)
class Pairing:
    """The first has White, or is at home. With no second it is a bye, unless an outsider is the opponent."""

    first: EntrantId
    second: EntrantId | None
    boards: tuple[EventBoard, ...] = ()
    group: str = ""
    #: A cup game that counts in a ladder. It is arranged before the round is paired.
    cup: bool = False
    #: For a cup game against somebody from outside: their rating, 0 if they have none, and their side.
    outsider: tuple[int, Side] | None = None

    @property
    def is_bye(self) -> bool:
        return self.second is None and self.outsider is None

    @property
    def entrants(self) -> tuple[EntrantId, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def is_complete(self) -> bool:
        return all(board.result for board in self.boards)

    @property
    def is_forfeit(self) -> bool:
        """On every board."""
        return bool(self.boards) and all(board.result and board.result.is_forfeit for board in self.boards)

    @property
    def halves(self) -> tuple[int, int]:
        results = [board.result.halves for board in self.boards if board.result]
        return sum(first for first, _ in results), sum(second for _, second in results)


@dataclass(frozen=True, slots=True)
class EventNote:
    """A sentence for the reader's language. `text` is a message of the catalogues.

    It may use `first` and `second`, or `names`, for the entrants, and `value`. It holds no name to erase.
    """

    text: str
    entrants: tuple[EntrantId, ...] = ()
    value: str = ""


@dataclass(frozen=True, slots=True)
class EventPlan:
    """How a team Swiss is paired from some round on: as a round robin, or, with no teams, as a Swiss again."""

    #: In the order of their Berger numbers.
    teams: tuple[EntrantId, ...] = ()
    rounds: int = 0


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    #: In the order of the tables.
    pairings: tuple[Pairing, ...] = ()
    #: Until then it is the organiser's draft.
    published: bool = False
    #: What the public is told of how it came about: a lot, a fallback, a change by hand.
    notes: tuple[EventNote, ...] = ()
    #: Set on the round in which the organiser chose it, so that undoing the round undoes the choice.
    plan: EventPlan | None = None

    @property
    def is_complete(self) -> bool:
        return self.published and all(pairing.is_complete for pairing in self.pairings)

    @property
    def has_results(self) -> bool:
        return any(board.result for pairing in self.pairings for board in pairing.boards)


@dataclass(frozen=True)
class Event:
    name: str
    preset: Preset
    #: The day of each round, from round 1. The last one holds for any further round.
    dates: tuple[date, ...]
    #: Drawn once, when the event is made. Every lot follows from it.
    seed: str
    #: In the order of entry.
    entrants: tuple[Entrant, ...] = ()
    #: From round 1, with no gap. Only the last can be a draft.
    rounds: tuple[Round, ...] = ()
    absences: tuple[Absence, ...] = ()
    #: Entered, but in no team: those who wait for the duos to be drawn, and the reserves.
    pool: tuple[EventPlayer, ...] = ()
    place: str = ""
    #: Games that are fixed before their round is paired, each with that round.
    arranged: tuple[tuple[int, Pairing], ...] = ()
    #: The club whose own event it is; None for the federation's.
    club_id: int | None = None
    #: For its report: FIDE's code of the country, empty for the league's own, and the chief arbiter.
    federation: str = ""
    arbiter: str = ""
    #: The other arbiters.
    deputies: tuple[str, ...] = ()
    house_rules: str = ""
    championship: Championship | None = None
    #: The regional federation whose qualifier it is.
    region: str = ""
    level: EventLevel = EventLevel.LOCAL

    @cached_property
    def by_id(self) -> Mapping[EntrantId, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @cached_property
    def players(self) -> Mapping[PlayerId, EventPlayer]:
        return {one.id: one for one in (*self.pool, *(p for entrant in self.entrants for p in entrant.players))}

    @cached_property
    def absent(self) -> Mapping[tuple[EntrantId, int], AbsenceKind]:
        """By entrant and round."""
        return {(absence.entrant, absence.round): absence.kind for absence in self.absences}

    @property
    def has_results(self) -> bool:
        return any(one.has_results for one in self.rounds)

    def day(self, number: int) -> date:
        return self.dates[min(number, len(self.dates)) - 1]

    def starts_at(self, number: int) -> datetime | None:
        """When play starts on that round's day, if the notice says so."""
        play, day = self.preset.play, self.day(number)
        start = play.last_day_start if play.last_day_start and self.dates[0] < day == self.dates[-1] else play.start
        return None if start is None else datetime.combine(day, start, self.preset.timezone)

    def ends_at(self, number: int) -> datetime | None:
        """The scheduled end of play on that round's day: as announced, or else with games of 60 moves each."""
        play, day, start = self.preset.play, self.day(number), self.starts_at(number)
        if play.end is not None:
            end = datetime.combine(day, play.end, self.preset.timezone)
            return end + timedelta(days=1) if start and end <= start else end
        if not start or not play.time_control:
            return None
        rounds = range(1, max(self.preset.rounds or 0, len(self.dates), len(self.rounds), number) + 1)
        games = sum(self.day(one) == day for one in rounds)
        return start + timedelta(minutes=float(2 * games * play.time_control.minutes_for()))

    def takes_part(self, entrant: Entrant, number: int) -> bool:
        return entrant.first_round <= number and (entrant.withdrawn_from is None or number < entrant.withdrawn_from)

    def present(self, number: int) -> list[Entrant]:
        """Who is to be paired in that round."""
        return [one for one in self.entrants if self.takes_part(one, number) and (one.id, number) not in self.absent]

    def after(self, number: int) -> "Event":
        """With the published rounds up to that one."""
        return replace(self, rounds=tuple(one for one in self.rounds[:number] if one.published))

    def pairings_of(self, entrant: EntrantId) -> Iterator[tuple[Round, Pairing, Side]]:
        for one in self.rounds:
            for pairing in one.pairings:
                if entrant in pairing.entrants:
                    yield one, pairing, Side.HOME if pairing.first == entrant else Side.AWAY

    def rating(self, player: EventPlayer) -> int:
        """The one that seeds; 0 for the unrated."""
        national, fide = player.national_rating or 0, player.fide_rating or 0
        return {"national": national or fide, "fide": fide or national, "higher": max(national, fide)}[
            self.preset.seeding
        ]

    def strength(self, entrant: Entrant) -> int:
        """A team's is the average of the rated among its first players, as many as it has boards."""
        ratings = [rating for player in entrant.players[: self.preset.boards] if (rating := self.rating(player))]
        return sum(ratings) // len(ratings) if ratings else 0

    def lot(self, purpose: str, ids: Iterable[int]) -> list[int]:
        """A random order that is the same each time it is asked for, so undoing a round draws no second lot."""
        return sorted(ids, key=lambda one: sha256(f"{self.seed}:{purpose}:{one}".encode()).digest())
