"""What the rules find. A finding holds ids and numbers only; `league.labels` puts it into words."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.offences import LATE
from interclub.rules.league.offences.base import NO_PENALTY, Effect, Penalty

#: The rule, the round, the team and the board (None for the whole team).
FindingKey = tuple[str, int, TeamName, int | None]
#: In evidence that names a `team` which was renamed since the fixtures were published: its name then.
PUBLISHED_AS = "published_as"


class Status(StrEnum):
    OPEN = "open"
    UPHELD = "upheld"
    DISMISSED = "dismissed"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True)
class Finding:
    #: A member of `Code`, or the name of an eligibility rule.
    code: str
    round: int
    team: TeamName
    board: int | None = None
    player_id: PlayerId | None = None
    #: Plain JSON values; moments are ISO 8601.
    evidence: Mapping[str, Any] = field(default_factory=dict)
    #: In cents, were this the only finding; `fines.dues` says what is owed in all.
    fine: int = 0
    #: The half-points on the card that upholding takes away.
    halves: int = 0
    status: Status = Status.OPEN
    #: The number of the ruling that gave the status, or that the evidence has outdated if the finding is open.
    ruling: int | None = None
    #: When it last came or got worse; None if that was with its match.
    arose_at: datetime | None = None
    penalty: Penalty = NO_PENALTY

    @property
    def key(self) -> FindingKey:
        return (self.code, self.round, self.team, self.board)

    @property
    def effect(self) -> Effect:
        return self.penalty.effect

    @property
    def excludes(self) -> bool:
        return self.penalty.excludes

    @property
    def upheld(self) -> bool:
        return self.status is Status.UPHELD

    @property
    def is_ruled(self) -> bool:
        """Whether a ruling gave it its status."""
        return self.ruling is not None and self.status in (Status.UPHELD, Status.DISMISSED)

    @property
    def upheld_itself(self) -> bool:
        return self.upheld and self.ruling is None

    @property
    def fingerprint(self) -> str:
        """Changes with the evidence. Taking a late step at last does not alter it, and nor does renaming a team."""
        evidence = dict(self.evidence)
        if PUBLISHED_AS in evidence:
            evidence["team"] = evidence.pop(PUBLISHED_AS)
        seen = evidence["deadline"] if self.code in LATE else [self.player_id, evidence]
        return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
