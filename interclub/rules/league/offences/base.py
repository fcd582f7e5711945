"""What every offence has, and the registry of offences."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, TypeVar

from interclub.rules.league.codes import Code

#: Plain JSON values; moments are ISO 8601.
Evidence = dict[str, Any]


class Effect(StrEnum):
    """What upholding does to the score."""

    NONE = "none"
    GAME_LOST = "game-lost"
    ALL_GAMES_LOST = "all-games-lost"
    MATCH_FORFEITED = "match-forfeited"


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


class Offence:
    """One way to break the rules. Each family of offences adds the method that tests for it."""

    code: ClassVar[Code]
    title: ClassVar[str]
    #: What happened, with the evidence and `player` as placeholders. Not needed if `wording` is overridden.
    sentence: ClassVar[str]
    #: The keys of the evidence that hold the id of another player, or a list of ids.
    other_players: ClassVar[tuple[str, ...]] = ()
    effect: ClassVar[Effect] = Effect.NONE
    #: Whether upholding it excludes the team.
    excludes: ClassVar[bool] = False
    fine_kind: ClassVar[FineKind] = FineKind.IRREGULAR_BOARD
    #: Whether the RTN can grant a dispensation from the rule.
    dispensable: ClassVar[bool] = False
    #: Whether it upholds itself once the time to plead is over (art. 35.c).
    routine: ClassVar[bool] = False
    #: Whether force majeure can excuse it.
    excusable: ClassVar[bool] = False

    def wording(self, facts: Evidence) -> Wording:
        """Says what happened. `facts` is the evidence, with names in place of the players' ids."""
        return Phrase(self.sentence, facts)


#: In the order of registration. Ask the package for it, which has imported every offence.
OFFENCES: dict[Code, Offence] = {}

AnyOffence = TypeVar("AnyOffence", bound=Offence)


def register(offence: type[AnyOffence]) -> type[AnyOffence]:
    if offence.code in OFFENCES:
        raise ValueError(f"Two offences have the code {offence.code}")
    OFFENCES[offence.code] = offence()
    return offence


def family(kind: type[AnyOffence]) -> tuple[AnyOffence, ...]:
    """The registered offences of one kind, in order."""
    return tuple(offence for offence in OFFENCES.values() if isinstance(offence, kind))
