"""What follows by itself for a registered tournament: its receipt, a warning that it cannot count, and reminders."""

from datetime import date, datetime
from functools import partial

from interclub.core.actor import SYSTEM
from interclub.core.write import Write, finishing, writing
from interclub.league.models.tasks import Job, claimed
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.rating.models import RatingReturn
from interclub.rating.queries import returns
from interclub.rating.queries.register import current_rules
from interclub.rating.queries.returns import Registered, ReturnState
from interclub.rules.rating.returns import reminder_day
from interclub.rules.rating.settings import RatingRules
from interclub.seasons.zones import day_of


def install() -> None:
    finishing.connect(follow)


def follow(write: Write) -> None:
    """At the end of each write to a registration or to its event, whichever page made it."""

    def ids(kind: str) -> list[int]:
        parts = (subject.split(":") for subject in write.subjects)
        return [int(part[1]) for part in parts if part[0] == kind and part[1:] and part[1].isdecimal()]

    if (events := ids("event")) + (own := ids("return")):
        touched = RatingReturn.event_id.in_(events) | RatingReturn.id.in_(own)
        for one in returns.returns_where(touched, RatingReturn.cancelled_at.is_(None)):
            _settle(write, one)


def _is_complete(one: Registered) -> bool:
    return returns.has_results(one) and not one.problems and not returns.gaps_of(one)


def _settle(write: Write, one: Registered) -> None:
    """A receipt stands while the results are corrected."""
    row = one.row
    if one.problems and not row.warned:
        write.mail([*returns.organisers_of(row), *returns.officers()], "return-ineligible", one=one)
    row.warned = bool(one.problems)
    if not row.received_at and _is_complete(one):
        row.received_at = write.now
        write.audit(row.subject, "return.received")
        write.mail(returns.organisers_of(row), "return-received", one=one)


def return_reminders(now: datetime) -> list[DueTask]:
    """For the tick. After downtime, only the latest reminder of each tournament is sent."""
    if not (waiting := returns.outstanding()):
        return []
    rules = current_rules()
    keys = {key: one for one in waiting if (key := _key(rules, one, day_of(now)))}
    done = claimed(keys)
    return [
        DueTask(Job.RETURNS, key, "", now, partial(_remind, one.row.id, now))
        for key, one in keys.items()
        if key not in done
    ]


def _key(rules: RatingRules, one: Registered, today: date) -> str | None:
    day = reminder_day(rules, one.about.days[-1], one.due, today)
    return f"return:{one.row.id}:{one.due}:{day}" if day and not one.problems else None


def _remind(return_id: int, now: datetime) -> int:
    with writing(SYSTEM, now, changes_facts=False) as write:
        for one in returns.outstanding(RatingReturn.id == return_id):
            if (key := _key(current_rules(), one, day_of(now))) and not claimed([key]):
                # A change of the rules may have made it complete.
                _settle(write, one)
                overdue = one.state(day_of(now)) is ReturnState.OVERDUE
                readers = [*returns.organisers_of(one.row), *(returns.officers() if overdue else ())]
                mails = write.mail(() if one.row.received_at else readers, "return-reminder", one=one, overdue=overdue)
                claim(write, Job.RETURNS, key, now, mailed=bool(mails))
                return 1
    return 0
