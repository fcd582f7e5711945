"""What a club says about a finding (art. 14 and 35.c)."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from interclub.rules.league.match import TeamName


class PleaKind(StrEnum):
    ACCEPT = "accept"
    CONTEST = "contest"
    FORCE_MAJEURE = "force-majeure"


@dataclass(frozen=True, slots=True)
class Plea:
    code: str
    round: int
    team: TeamName
    board: int | None
    kind: PleaKind
    at: datetime
    text: str = ""
    #: The number of the ruling that had decided the finding already. Force majeure may still be pleaded against it.
    ruling: int | None = None
