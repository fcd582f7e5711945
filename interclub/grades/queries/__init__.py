"""Who is in the register, and each arbiter's file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TypeVar

from sqlalchemy import select, union

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Grant, Role, User
from interclub.errors import ForbiddenError, NotFoundError
from interclub.grades.models import (
    REGISTER_TABLES,
    ArbiterAddress,
    GradeRow,
    GradeStepRow,
    OfArbiter,
    OutsideKind,
    OutsideRow,
    register_subject,
)
from interclub.grades.queries.activity import EventLed, SeasonLed, events_led, seasons_led
from interclub.rules.common.text import fold
from interclub.rules.league import grades as rules
from interclub.rules.league.grades import ArbiterGrade, DatedGrades, GradeRequirement, GradeStep, Norm
from interclub.rules.league.rulebook_sections import GradeRules
from interclub.seasons.models import every_season

Row = TypeVar("Row", bound=OfArbiter)
_REGISTERED = union(
    select(Grant.user_id).where(Grant.role == Role.ARBITER), *(select(table.user_id) for table in REGISTER_TABLES)
)


def current_rules() -> GradeRules:
    """Those of the latest season that keeps the register."""
    found = (season.rulebook.grades for season in every_season() if not season.rehearsal)
    return next(filter(None, found), GradeRules())


def rows_of_arbiter(table: type[Row], user_id: int) -> Sequence[Row]:
    return db.session.scalars(select(table).where(table.user_id == user_id).order_by(table.id)).all()


@dataclass(frozen=True)
class ArbiterFile:
    """What is derived is read when it is first asked for, so a list of files asks only for the grades and steps."""

    user: User
    recorded: Sequence[GradeRow]
    steps: Sequence[GradeStepRow]

    @property
    def subject(self) -> str:
        return register_subject(self.user.id)

    @property
    def grades(self) -> DatedGrades:
        awarded = ((one.grade, one.day) for one in self.steps if rules.awards_grade(one.step, one.grade))
        return sorted([*((one.grade, one.since) for one in self.recorded), *awarded], key=lambda pair: pair[0].rank)

    @property
    def grade(self) -> ArbiterGrade | None:
        """No grade is dated ahead, so the highest is held."""
        return rules.grade_on(self.grades, date.max)

    @property
    def pending(self) -> GradeStepRow | None:
        """The last step of the application that is open."""
        return self.steps[-1] if self.steps and self.steps[-1].step.is_open else None

    @property
    def wanted(self) -> ArbiterGrade | None:
        return self.pending.grade if self.pending else rules.next_grade(self.grade)

    @property
    def next_steps(self) -> tuple[GradeStep, ...]:
        return rules.steps_after(self.steps[-1].step if self.steps else None) if self.wanted else ()

    @cached_property
    def numbers(self) -> GradeRules:
        return current_rules()

    @cached_property
    def address(self) -> str:
        return "".join(row.address for row in rows_of_arbiter(ArbiterAddress, self.user.id))

    @cached_property
    def outside(self) -> Sequence[OutsideRow]:
        return rows_of_arbiter(OutsideRow, self.user.id)

    def outside_entry(self, outside_id: int) -> OutsideRow:
        row = next((one for one in self.outside if one.id == outside_id), None)
        if row is None:
            raise NotFoundError(_("That entry has been removed."))
        return row

    @cached_property
    def events(self) -> list[EventLed]:
        outside = [one for one in self.outside if one.kind is not OutsideKind.LEAGUE]
        return events_led(self.user.id, outside, self.numbers, self.grades)

    @cached_property
    def seasons(self) -> list[SeasonLed]:
        outside = [one for one in self.outside if one.kind is OutsideKind.LEAGUE]
        return seasons_led(self.user.id, outside, self.numbers, self.grades)

    @property
    def norms(self) -> list[Norm]:
        return [norm for norm in (*(one.norm for one in self.seasons), *(one.norm for one in self.events)) if norm]

    def requirements(self, day: date = date.max) -> list[GradeRequirement]:
        """For the grade that is `wanted`."""
        return rules.requirements(self.numbers, self.wanted, self.grades, self.norms, day) if self.wanted else []

    @property
    def is_eligible(self) -> bool:
        return self.wanted is not None and all(one.is_met for one in self.requirements())

    def counts(self, norm: Norm | None) -> bool:
        """Whether it is a norm towards the grade that is `wanted`, or towards the last one that takes norms."""
        wanted = self.wanted if self.wanted is ArbiterGrade.A else ArbiterGrade.FIDE
        return norm is not None and norm.grade is rules.HELD_BEFORE[wanted]


def own_file(actor: Actor, user_id: int) -> ArbiterFile:
    """For the arbiter, or the RTN."""
    if not (actor.has(Role.RTN) or (actor.has(Role.ARBITER) and actor.user_id == user_id)):
        raise ForbiddenError(_("This is for the arbiter and the {director}."))
    user = db.session.scalar(select(User).where(User.id == user_id, User.id.in_(_REGISTERED)))
    if user is None:
        raise NotFoundError(_("There is no such arbiter."))
    return ArbiterFile(user, rows_of_arbiter(GradeRow, user_id), rows_of_arbiter(GradeStepRow, user_id))


def register() -> list[ArbiterFile]:
    """Open applications come first."""
    grades, steps = _by_arbiter(GradeRow), _by_arbiter(GradeStepRow)
    users = db.session.scalars(select(User).where(User.id.in_(_REGISTERED)))
    files = (ArbiterFile(user, grades[user.id], steps[user.id]) for user in users)
    return sorted(files, key=lambda one: (not one.pending, fold(one.user.label)))


def _by_arbiter(table: type[Row]) -> dict[int, list[Row]]:
    found = defaultdict(list)
    for row in db.session.scalars(select(table).order_by(table.id)):
        found[row.user_id].append(row)
    return found
