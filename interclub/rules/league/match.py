"""The facts of one match. Every moment is an aware datetime in UTC; every pair is (home, away)."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import Result, Side

#: A member's id, or one made up for a guest: see `Rulebook.is_member`.
PlayerId = str
TeamName = str
#: A round and the home team.
MatchKey = tuple[int, TeamName]


class Board(NamedTuple):
    players: tuple[PlayerId | None, PlayerId | None]
    result: Result | None


EMPTY_BOARD = Board((None, None), None)


@dataclass(frozen=True, slots=True)
class Card:
    """One revision of a match's card, with an entry for each of the division's boards."""

    boards: tuple[Board, ...]
    at: datetime
    #: The side that saved it; None for the RTN.
    by: Side | None = Side.HOME

    @property
    def is_complete(self) -> bool:
        return all(board.result for board in self.boards)

    @property
    def is_wipe(self) -> bool:
        """The RTN's blank revision, after which the match is played anew (art. 35.c)."""
        return self.by is None and all(board == EMPTY_BOARD for board in self.boards)


class StepKind(StrEnum):
    """The steps of art. 36.a."""

    SCORE = "score"
    ENTERED = "entered"
    SIGNED = "signed"
    CORRECTED = "corrected"
    CONFIRMED = "confirmed"


SIGNING_STEPS = {
    Side.HOME: (StepKind.ENTERED, StepKind.CONFIRMED),
    Side.AWAY: (StepKind.SIGNED, StepKind.CORRECTED),
}


@dataclass(frozen=True, slots=True)
class Step:
    kind: StepKind
    at: datetime
    #: The card's revision at that time, from 1; 0 before there was one.
    revision: int
    #: For SCORE: the team score that was sent, in half-points, if it is known.
    score: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """An announced forfeit of one board, or of the whole team if `board` is None."""

    side: Side
    board: int | None
    at: datetime
    withdrawn_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Lineup:
    """Whom a club means to field. Only the card says who played, so only the card is judged."""

    players: tuple[PlayerId | None, ...]
    at: datetime


class MatchKind(StrEnum):
    LEAGUE = "league"
    PLAY_OFF = "play-off"


@dataclass(frozen=True, slots=True)
class Match:
    #: A team has one match in a round at most. Play-offs are numbered on from the series' last round.
    round: int
    teams: tuple[TeamName, TeamName]
    #: The date that rules across a club's teams go by: the calendar's, or the actual one if the rulebook says so.
    first_date: date
    #: `UNDATED` while it has no date.
    starts_at: datetime
    kind: MatchKind = MatchKind.LEAGUE
    #: Empty for the home club's own venue.
    venue: str = ""
    #: Whether result deadlines are judged; not for an imported match whose times are unknown.
    timed: bool = False
    #: Every revision, oldest first.
    cards: tuple[Card, ...] = ()
    #: Oldest first.
    steps: tuple[Step, ...] = ()
    notices: tuple[Notice, ...] = ()
    lineups: tuple[Lineup | None, Lineup | None] = (None, None)
    #: The start that the fixtures gave it. None stands for the usual hour of its first date, or in a list of fixtures
    #: for a match that has never had a date.
    planned_at: datetime | None = None

    @property
    def is_dated(self) -> bool:
        return self.starts_at != UNDATED

    @property
    def sent_score(self) -> tuple[int, int] | None:
        """The last team score, unless the card was wiped since."""
        for step in reversed(self.steps):
            if step.score:
                return None if any(card.is_wipe for card in self.cards[step.revision :]) else step.score
        return None

    def with_step(self, step: Step) -> "Match":
        return replace(self, steps=tuple(sorted((*self.steps, step), key=lambda one: one.at)))

    @property
    def key(self) -> MatchKey:
        return (self.round, self.teams[Side.HOME])

    @property
    def card(self) -> Card | None:
        return self.cards[-1] if self.cards and not self.cards[-1].is_wipe else None

    @property
    def has_complete_card(self) -> bool:
        return self.card is not None and self.card.is_complete

    def first(self, *kinds: StepKind) -> datetime | None:
        """When one of these steps was first taken, since the card was last wiped."""
        for step in self.steps:
            if step.kind in kinds and not any(card.is_wipe for card in self.cards[step.revision :]):
                return step.at
        return None

    def signature(self, side: Side) -> Step | None:
        """That side's signature under the current revision: an edit voids the earlier ones."""
        current = (step for step in self.steps if step.revision == len(self.cards) > 0)
        return next((step for step in current if step.kind in SIGNING_STEPS[side]), None)

    def standing_notices(self, side: Side) -> list[Notice]:
        return [notice for notice in self.notices if notice.side is side and notice.withdrawn_at is None]

    def as_of(self, moment: datetime) -> "Match":
        home, away = (lineup if lineup and lineup.at <= moment else None for lineup in self.lineups)
        return replace(
            self,
            cards=tuple(card for card in self.cards if card.at <= moment),
            steps=tuple(step for step in self.steps if step.at <= moment),
            notices=tuple(
                replace(notice, withdrawn_at=None) if notice.withdrawn_at and notice.withdrawn_at > moment else notice
                for notice in self.notices
                if notice.at <= moment
            ),
            lineups=(home, away),
        )
