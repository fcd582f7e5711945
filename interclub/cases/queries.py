"""Finding cases, and who may see and decide them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import selectinload

from interclub.cases.forums import Forum, Occasion, forum_of, forums_of
from interclub.cases.models import CaseRow, PanelMember
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import ForbiddenError, NotFoundError
from interclub.people.personal_links import opened_by
from interclub.rules.common.bars import Authority, Bar
from interclub.rules.common.cases import CaseKind, Decider, DisputeOutcome, Procedure, SanctionKind, days_later

_WAITING = CaseRow.outcome.is_(None) | CaseRow.to_carry_out


def cases_query(*conditions: ColumnElement[bool]) -> Select[CaseRow]:
    """Those that wait come first, oldest first; then the rest, latest first."""
    order = (~_WAITING, CaseRow.ended_at.desc().nulls_first(), CaseRow.at, CaseRow.id)
    return select(CaseRow).where(*conditions).order_by(*order).options(selectinload(CaseRow.appeals))


def cases_about(about: str) -> Sequence[CaseRow]:
    return db.session.scalars(cases_query(CaseRow.about == about)).all()


def in_force(abouts: Collection[str], sanction: SanctionKind) -> list[CaseRow]:
    """Imposed, and not overturned."""
    imposed = (CaseRow.about.in_(abouts), CaseRow.sanction == sanction, CaseRow.outcome == DisputeOutcome.ALLOWED)
    rows = db.session.scalars(select(CaseRow).where(*imposed).options(selectinload(CaseRow.appeals)))
    return [row for row in rows if not row.is_overturned]


def sanctioned(about: str, sanction: SanctionKind) -> set[int]:
    return {row.respondent for row in in_force([about], sanction) if row.respondent}


def case_behind(person_id: str, bar: Bar) -> int | None:
    """The number of the sanction that has recorded this suspension."""
    if bar.authority is not Authority.DIRECTOR or not bar.first_day:
        return None
    rows = db.session.scalars(select(CaseRow).filter_by(barred_from=bar.first_day, barred_until=bar.last_day)).all()
    return next((row.id for row in rows if person_id in row.barred and forum_of(row.about).scope == bar.scope), None)


def own_forum(actor: Actor, about: str) -> Forum:
    forum = forum_of(about)
    if not forum.is_run_by(actor):
        raise ForbiddenError(_("Your account has no part in these cases."))
    return forum


def own_case(actor: Actor, case_id: int) -> tuple[CaseRow, Forum]:
    row = db.session.get(CaseRow, case_id)
    if row is None:
        raise NotFoundError(_("There is no such reserve, complaint or appeal."))
    return row, own_forum(actor, row.about)


def case_to_decide(actor: Actor, case_id: int) -> tuple[CaseRow, Forum]:
    row, forum = own_case(actor, case_id)
    if not forum.is_decided_by(actor, row.procedure):
        raise ForbiddenError(_("Only the {director} can record the decision in this case."))
    return row, forum


def case_of_link(token: str) -> tuple[CaseRow, Forum]:
    row = opened_by(CaseRow, token)
    return row, forum_of(row.about)


@dataclass(frozen=True)
class Docket:
    query: Select[CaseRow]
    forums: dict[str, Forum]


def docket(actor: Actor) -> Docket:
    """All the cases that the actor may see."""
    found = forums_of(db.session.scalars(select(CaseRow.about).distinct()))
    own = {about: forum for about, forum in found.items() if forum.is_run_by(actor)}
    return Docket(cases_query(CaseRow.about.in_(own)), own)


def waiting_for(actor: Actor, topic: str = "") -> list[tuple[CaseRow, Forum]]:
    """The actor's to-do list. `topic` is the start of the forums' keys."""
    rows = db.session.scalars(cases_query(_WAITING, CaseRow.about.startswith(topic))).all()
    forums = forums_of(row.about for row in rows)
    return [(row, forums[row.about]) for row in rows if row.about in forums and forums[row.about].is_work_of(actor)]


def has_cases() -> bool:
    return db.session.scalar(select(CaseRow.id).limit(1)) is not None


def panel_of(about: str) -> dict[int, str]:
    """By seat."""
    query = select(PanelMember.seat, PanelMember.name).filter_by(about=about).order_by(PanelMember.seat)
    return {row.seat: row.name for row in db.session.execute(query)}


def to_file(forum: Forum, now: datetime) -> list[Occasion]:
    """Those whose time has begun, even if it is over."""
    return [one for one in forum.occasions() if one.kind is not CaseKind.SANCTION and (one.opens_at or now) <= now]


def to_sanction(forum: Forum) -> Occasion | None:
    return next((one for one in forum.occasions() if one.kind is CaseKind.SANCTION), None)


def to_commission(row: CaseRow, forum: Forum) -> Occasion | None:
    """Art. 15. None if the decision is final, or if its party has won."""
    lost = DisputeOutcome.ALLOWED if row.kind is CaseKind.SANCTION else DisputeOutcome.REJECTED
    if row.outcome is not lost or not row.ended_at or not row.procedure.commission_days:
        return None
    deadline = days_later(row.ended_at, row.procedure.commission_days, forum.zone)
    return Occasion(CaseKind.COMMISSION, Procedure(decided_by=Decider.COMMISSION), deadline, row.round, row.ended_at)
