"""When a finding arose, which starts the club's time to answer it (art. 14 and 35.c).

A moved match or a corrected list leaves no trace of when it changed a finding. So that moment is recorded as a fact.
"""

from datetime import datetime, timedelta

from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.match import Match
from interclub.rules.league.offences import EXCUSABLE, LATE
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Arising

SECOND = timedelta(seconds=1)


def arising(
    rulebook: Rulebook, match: Match, before: Finding | None, after: Finding, now: datetime, awaited: datetime | None
) -> Arising | None:
    """What to record of a finding that has changed, if anything.

    `awaited` is when time was next to change the match. What time brought dates from then, even if seen later.
    """
    upheld_early = before and before.status is Status.OPEN and after.upheld_itself and not (awaited and awaited <= now)
    if before and not upheld_early and not _is_worse(before, after):
        return None
    at = now
    if before is None and awaited and (due := _brought_by_time(match, after)) and awaited - SECOND <= due <= now:
        at = due
    # A deadline at midnight belongs to the day that it ends.
    day = rulebook.day_of(at - SECOND if after.code in LATE else at)
    later = after.code in EXCUSABLE and day > rulebook.day_of(match.starts_at)
    by_an_earlier_ruling = after.upheld and after.is_ruled and after.code is not Code.HIDDEN_RATING
    is_new = after.arose_at is None or at > after.arose_at
    return Arising(*after.key, at) if (later or by_an_earlier_ruling) and is_new else None


def _is_worse(before: Finding, after: Finding) -> bool:
    """It costs more, has lost its ruling, or would have less time because its match or its deadline moved back."""
    if after.is_ruled:
        return after.ruling == before.ruling and after.fine > before.fine
    moved_back = after.evidence.get("deadline", "") < before.evidence.get("deadline", "")
    return before.is_ruled or after.fine > before.fine or (moved_back and not before.upheld)


def _brought_by_time(match: Match, finding: Finding) -> datetime | None:
    if finding.code in LATE:
        return datetime.fromisoformat(finding.evidence["deadline"])
    return None if match.card else match.starts_at
