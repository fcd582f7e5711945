"""Arbiters' grades, the norms that lead to them, and the way of an application (art. 9)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from interclub.rules.league.rulebook_sections import GradeRules


class ArbiterGrade(StrEnum):
    """From the lowest up."""

    C = "c"
    B = "b"
    A = "a"
    FIDE = "fide"
    INTERNATIONAL = "international"

    @property
    def rank(self) -> int:
        return list(ArbiterGrade).index(self)


#: Each grade that is applied for, with the one that the applicant must hold.
HELD_BEFORE = {
    ArbiterGrade.A: ArbiterGrade.B,
    ArbiterGrade.FIDE: ArbiterGrade.A,
    ArbiterGrade.INTERNATIONAL: ArbiterGrade.FIDE,
}
#: Each with the first day on which it is held.
DatedGrades = Sequence[tuple[ArbiterGrade, date]]


def grade_on(grades: DatedGrades, day: date) -> ArbiterGrade | None:
    return max((grade for grade, since in grades if since <= day), key=lambda grade: grade.rank, default=None)


def next_grade(held: ArbiterGrade | None) -> ArbiterGrade | None:
    """The one to apply for. Grades C and B are given by the regional federations (art. 9.b)."""
    return next((grade for grade in HELD_BEFORE if held is None or grade.rank > held.rank), None)


class NormGround(StrEnum):
    LEAGUE = "league"
    CHAMPIONSHIP = "championship"
    RATED = "rated"
    STRONG = "strong"
    LARGE = "large"


@dataclass(frozen=True, slots=True)
class EventField:
    """What decides whether an event is a norm."""

    players: int
    rated: bool = False
    #: The national championship of the juniors or the seniors.
    championship: bool = False
    #: National or international.
    national: bool = False
    #: Those with a FIDE rating, and their average, rounded down.
    fide_players: int = 0
    fide_average: int = 0


def norm_ground(rules: GradeRules, field: EventField) -> NormGround | None:
    """Art. 9.c: why the event is a norm, if it is."""
    is_strong = field.fide_players >= rules.strong_players and field.fide_average >= rules.strong_average
    grounds = {
        NormGround.CHAMPIONSHIP: field.championship,
        NormGround.RATED: field.rated and field.players > rules.rated_over,
        NormGround.STRONG: field.rated and is_strong,
        NormGround.LARGE: field.national and field.players > rules.large_over,
    }
    return next((ground for ground, holds in grounds.items() if holds), None)


@dataclass(frozen=True, slots=True)
class Norm:
    ground: NormGround
    #: When it was complete.
    day: date
    #: The grade in which it was earned.
    grade: ArbiterGrade | None
    chief: bool = False


def event_norm(
    rules: GradeRules, grades: DatedGrades, field: EventField, days: tuple[date, date], *, chief: bool
) -> Norm | None:
    """It is earned in the grade that was held on its first day."""
    ground = norm_ground(rules, field)
    return Norm(ground, days[1], grade_on(grades, days[0]), chief) if ground else None


def season_year(rules: GradeRules, day: date) -> int:
    """The year in which the season of that day began."""
    return day.year - (day.month < rules.season_month)


def league_norm(rules: GradeRules, grades: DatedGrades, days: Iterable[date]) -> Norm | None:
    """The one norm of a season, from the day of each trouble-free match. All its matches are led in one grade.

    Grades below B lead nowhere, so their norm gives way to a later one.
    """
    counts: Counter[ArbiterGrade | None] = Counter()
    norms = []
    for day in sorted(days):
        counts[grade := grade_on(grades, day)] += 1
        if counts[grade] == rules.league_matches:
            norms.append(Norm(NormGround.LEAGUE, day, grade))
    return next(iter([*(norm for norm in norms if norm.grade in HELD_BEFORE.values()), *norms]), None)


class Demand(StrEnum):
    GRADE = "grade"
    NORMS = "norms"
    LEAGUE = "league"
    CHIEF = "chief"


@dataclass(frozen=True, slots=True)
class GradeRequirement:
    demand: Demand
    has: int
    needs: int

    @property
    def is_met(self) -> bool:
        return self.has >= self.needs


def requirements(
    rules: GradeRules, wanted: ArbiterGrade, grades: DatedGrades, norms: Iterable[Norm], day: date
) -> list[GradeRequirement]:
    """Art. 9.c and d, as of that day. Only norms that were earned in the grade before `wanted` count."""
    before = HELD_BEFORE[wanted]
    found = [GradeRequirement(Demand.GRADE, int(grade_on(grades, day) is before), 1)]
    own = [norm for norm in norms if norm.grade is before and norm.day <= day]
    if wanted is ArbiterGrade.A:
        league = sum(norm.ground is NormGround.LEAGUE for norm in own)
        found += [
            GradeRequirement(Demand.NORMS, len(own) - max(0, league - rules.most_league_norms), rules.norms),
            GradeRequirement(Demand.LEAGUE, league, rules.least_league_norms),
            GradeRequirement(Demand.CHIEF, sum(norm.chief for norm in own), rules.chief_norms),
        ]
    elif wanted is ArbiterGrade.FIDE:
        found.append(GradeRequirement(Demand.NORMS, len(own), rules.fide_norms))
    return [one for one in found if one.needs]


class GradeStep(StrEnum):
    APPLIED = "applied"
    #: These two are the commission's advice.
    FAVOURABLE = "favourable"
    UNFAVOURABLE = "unfavourable"
    #: These two are the board's decision. It does not refuse, but asks the commission to look again (art. 9.e).
    CONFIRMED = "confirmed"
    SENT_BACK = "sent-back"
    WITHDRAWN = "withdrawn"

    @property
    def is_open(self) -> bool:
        """Whether the application waits for somebody after it."""
        return self in (self.APPLIED, self.FAVOURABLE, self.SENT_BACK)

    @property
    def needs_reason(self) -> bool:
        return self in (self.UNFAVOURABLE, self.SENT_BACK)

    @property
    def needs_eligibility(self) -> bool:
        return self in (self.APPLIED, self.FAVOURABLE, self.CONFIRMED)


def steps_after(last: GradeStep | None) -> tuple[GradeStep, ...]:
    if last is GradeStep.FAVOURABLE:
        return GradeStep.CONFIRMED, GradeStep.SENT_BACK, GradeStep.WITHDRAWN
    if last and last.is_open:
        return GradeStep.FAVOURABLE, GradeStep.UNFAVOURABLE, GradeStep.WITHDRAWN
    return (GradeStep.APPLIED,)


def awards_grade(step: GradeStep, grade: ArbiterGrade) -> bool:
    """The board gives grade A. It passes the other applications on to FIDE."""
    return step is GradeStep.CONFIRMED and grade is ArbiterGrade.A
