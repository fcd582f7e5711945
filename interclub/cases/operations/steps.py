"""The steps that every case takes, a league's dispute too. The caller checks who may, and tells those concerned."""

from datetime import datetime
from zoneinfo import ZoneInfo

from interclub.cases.models import CaseColumns
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.write import Write
from interclub.errors import ConflictError, UserError
from interclub.rules.common.cases import DECISIONS, DisputeOutcome
from interclub.rules.common.deadline import Deadline


def sent_at(write: Write, posted_at: datetime | None) -> datetime:
    """The time by which a deadline is judged. `posted_at` is that of a letter, which is recorded later."""
    if posted_at and posted_at > write.now:
        raise UserError(_("The time at which it was sent lies in the future."))
    return posted_at or write.now


def require_in_time(deadline: Deadline | None, at: datetime, zone: ZoneInfo) -> None:
    if deadline and not deadline.met_by(at):
        shown = figures.deadline(deadline, zone)
        raise UserError(_("The time is over: it had to be sent %(deadline)s.", deadline=shown))


def require_pending(row: CaseColumns) -> None:
    if row.outcome is DisputeOutcome.WITHDRAWN:
        raise ConflictError(_("It has been withdrawn."))
    if row.outcome:
        raise ConflictError(_("It has been decided already."))


def withdraw(write: Write, row: CaseColumns) -> bool:
    """False if it is withdrawn already."""
    if row.outcome is DisputeOutcome.WITHDRAWN:
        return False
    require_pending(row)
    end(write, row, DisputeOutcome.WITHDRAWN)
    return True


def new_decision(row: CaseColumns, outcome: DisputeOutcome | None, reason: str) -> tuple[DisputeOutcome, str] | None:
    """The decision as it is to be stored; None if the case has that very one, as when a form is sent twice."""
    reason = prose(reason, _("Give a reason."))
    if outcome is None or outcome not in DECISIONS:
        raise UserError(_("Choose whether it is allowed or rejected."))
    if (row.outcome, row.reason) == (outcome, reason):
        return None
    require_pending(row)
    return outcome, reason


def end(write: Write, row: CaseColumns, outcome: DisputeOutcome, reason: str = "") -> None:
    row.outcome, row.ended_at, row.reason = outcome, write.now, reason


def reopen(row: CaseColumns, taken_over_by: int | None) -> None:
    """`taken_over_by` is the number of an appeal that stands in its way."""
    if row.outcome is None:
        raise ConflictError(_("The case is open."))
    if taken_over_by:
        raise ConflictError(_("Case %(number)s has taken over this matter. Decide that one.", number=taken_over_by))
    row.outcome, row.ended_at, row.reason = None, None, ""
