"""What every offence has, and the registry of offences."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, TypeVar

from interclub.rules.league.codes import Code
from interclub.rules.league.rulebook_eligibility import RuleFine
from interclub.rules.league.rulebook_values import Points

#: Plain JSON values; moments are ISO 8601.
Evidence = dict[str, Any]


class Effect(StrEnum):
    """What upholding does to the score."""

    NONE = "none"
    GAME_LOST = "game-lost"
    LOST_FROM_BOARD = "lost-from-board"
    ALL_GAMES_LOST = "all-games-lost"
    MATCH_FORFEITED = "match-forfeited"


@dataclass(frozen=True, slots=True)
class Penalty:
    """What upholding a finding does. It is stored with the finding, which so speaks for itself."""

    effect: Effect = Effect.NONE
    excludes: bool = False
    #: Half-points off the team's score in the match.
    board_points: int = 0
    #: Off the team's total in the table.
    match_points: Points = 0
    #: The fine as the rule states it, whatever the RTN has made of it.
    tariff: RuleFine = 0

    @property
    def changes_points(self) -> bool:
        return self.effect is not Effect.NONE or bool(self.excludes or self.board_points or self.match_points)


NO_PENALTY = Penalty()


class FineKind(StrEnum):
    BOARD_FORFEIT = "board-forfeit"
    IRREGULAR_BOARD = "irregular-board"
    TEAM_FORFEIT = "team-forfeit"
    LATE = "late"
    COMPENSATION = "compensation"
    WRONG_DATA = "wrong-data"
    SANCTION = "sanction"


class Phrase(NamedTuple):
    """An untranslated message with its values, which may be moments, averages, phrases or lists of phrases."""

    text: str
    values: Mapping[str, Any]


class PluralPhrase(NamedTuple):
    """A phrase whose form depends on a number."""

    singular: str
    plural: str
    number: int
    values: Mapping[str, Any]


Wording = Phrase | PluralPhrase | list[Phrase]


class Worded:
    """What can say what happened."""

    title: ClassVar[str]
    #: What happened, with the evidence and `player` as placeholders. Not needed if `wording` is overridden.
    sentence: ClassVar[str]

    def wording(self, facts: Evidence) -> Wording:
        """Says what happened. `facts` is the evidence and the `code`, with names in place of the players' ids."""
        return Phrase(self.sentence, facts)


class Offence(Worded):
    """One way to break the rules that every league has. Each family adds the method that tests for it."""

    code: ClassVar[Code]
    fine_kind: ClassVar[FineKind] = FineKind.IRREGULAR_BOARD
    #: Whether it upholds itself once the time to plead is over (art. 35.c).
    routine: ClassVar[bool] = False
    #: Whether force majeure can excuse it.
    excusable: ClassVar[bool] = False


#: The keys of any evidence that hold the id of another player, or a list of ids.
OTHER_PLAYERS = ("above", "below", "outside")

#: In the order of registration. Ask the package for it, which has imported every offence.
OFFENCES: dict[str, Offence] = {}

AnyOffence = TypeVar("AnyOffence", bound=Offence)


def register(offence: type[AnyOffence]) -> type[AnyOffence]:
    if offence.code in OFFENCES:
        raise ValueError(f"Two offences have the code {offence.code}")
    OFFENCES[offence.code] = offence()
    return offence


def family(kind: type[AnyOffence]) -> tuple[AnyOffence, ...]:
    """The registered offences of one kind, in order."""
    return tuple(offence for offence in OFFENCES.values() if isinstance(offence, kind))
