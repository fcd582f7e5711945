"""One thing to tell a club or the RTN. A mail holds all of a person's notes of one job."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from interclub.rules.common.results import Side
from interclub.rules.league.finding import Finding
from interclub.rules.league.rulebook import Deadline
from interclub.store.schedule import Job, claimed


@dataclass(frozen=True)
class Note:
    job: Job
    #: Its claim. That of a reminder holds the deadline, so a deadline that moves gets a reminder of its own.
    key: str
    due_at: datetime
    season_id: int
    #: These three are None for a note to the RTN.
    club_id: int | None = None
    match_id: int | None = None
    side: Side | None = None
    deadline: Deadline | None = None
    findings: tuple[Finding, ...] = ()
    #: The empty boards to announce; none if it takes a team forfeit.
    boards: tuple[int, ...] = ()


def untold(notes: Iterable[Note]) -> list[Note]:
    by_key = {note.key: note for note in notes}
    done = claimed(by_key)
    return [note for key, note in by_key.items() if key not in done]
