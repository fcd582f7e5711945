"""What a sanction does by itself: a fine is billed, and a suspension bars the members. Both go if it falls."""

from datetime import date, timedelta

from sqlalchemy import select

from interclub.cases.forums import Forum, forum_of
from interclub.cases.models import CaseRow
from interclub.cases.queries import in_force
from interclub.core.database import db
from interclub.core.write import Write, finishing
from interclub.finance.operations import bills
from interclub.people.models.standing import BarRow
from interclub.rules.common.bars import Authority, BarKind
from interclub.rules.common.cases import SanctionKind


def follow_sanction(write: Write, row: CaseRow, forum: Forum) -> bool:
    """Brings its effects in line with how it stands. False if that leaves something to be done by hand."""
    today = write.now.astimezone(forum.zone).date()
    if row.sanction is SanctionKind.FINE:
        _follow_fine(write, row, forum, today)
    if row.sanction is SanctionKind.EXCLUSION:
        _lift(row, forum)
        if row.is_in_force:
            _bar(row, forum, today)
    # The organiser still has to take the entrant out of the pairings, or to bring them back.
    return row.sanction not in (None, SanctionKind.RESULT, SanctionKind.EXCLUSION)


def install() -> None:
    finishing.connect(follow_rounds)


def follow_rounds(write: Write) -> None:
    """At the end of each write: a suspension goes by days, so it moves with the rounds that it is for."""
    abouts = [subject for subject in write.subjects if subject.startswith("event:")]
    for row in in_force(abouts, SanctionKind.EXCLUSION) if abouts else ():
        forum = forum_of(row.about)
        _bar(row, forum, write.now.astimezone(forum.zone).date())


def _follow_fine(write: Write, row: CaseRow, forum: Forum, today: date) -> None:
    owed = (row.fine or 0) if row.is_in_force else 0
    due_on = today + timedelta(forum.sanctions.pay_days)
    if row.bill:
        if owed > row.bill.amount:
            row.bill.due_on = due_on
        bills.set_amount(write, row.bill, owed)
    elif owed:
        row.bill = bills.open_bill(write, row.subject, forum.page.label, row.name, owed, due_on)


def _bar(row: CaseRow, forum: Forum, today: date) -> None:
    """From the next round on, so that the games that were played stand."""
    who = next((one for one in forum.respondents() if one.id == row.respondent), None)
    days = [day for day in forum.days_left() if today <= day <= (row.until or date.max)]
    if not (who and who.members and days):
        return
    new = row.barred or who.members, min(row.barred_from or date.max, *days), row.until or max(days)
    if new != (row.barred, row.barred_from, row.barred_until):
        _lift(row, forum)
        row.barred, row.barred_from, row.barred_until = new
        db.session.add_all(BarRow(**_bar_columns(row, forum, member)) for member in row.barred)


def _lift(row: CaseRow, forum: Forum) -> None:
    """One record each: another case may have given the same."""
    for member in row.barred:
        if bar := db.session.scalars(select(BarRow).filter_by(**_bar_columns(row, forum, member))).first():
            db.session.delete(bar)
    row.barred, row.barred_from, row.barred_until = (), None, None


def _bar_columns(row: CaseRow, forum: Forum, member: str) -> dict[str, object]:
    what = {"kind": BarKind.SUSPENSION, "authority": Authority.DIRECTOR, "scope": forum.scope, "source_id": None}
    return what | {"person_id": member, "first_day": row.barred_from, "last_day": row.barred_until}
