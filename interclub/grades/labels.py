"""Grades, norms and applications in words."""

from interclub.core.language import _
from interclub.grades.models import OutsideKind
from interclub.rules.league.grades import (
    HELD_BEFORE,
    ArbiterGrade,
    Demand,
    GradeRequirement,
    GradeStep,
    Norm,
    NormGround,
)
from interclub.rules.league.rulebook_sections import GradeRules


def grade_name(grade: ArbiterGrade | None) -> str:
    if grade is None:
        return _("No grade")
    names = {ArbiterGrade.FIDE: _("FIDE arbiter"), ArbiterGrade.INTERNATIONAL: _("International arbiter")}
    return names.get(grade) or _("Grade %(letter)s", letter=grade.value.upper())


def step_name(step: GradeStep) -> str:
    return {
        GradeStep.APPLIED: _("Application received"),
        GradeStep.FAVOURABLE: _("The commission advises in favour"),
        GradeStep.UNFAVOURABLE: _("The commission advises against"),
        GradeStep.CONFIRMED: _("The board confirms"),
        GradeStep.SENT_BACK: _("The board sends it back to the commission"),
        GradeStep.WITHDRAWN: _("Application withdrawn"),
    }[step]


def waits_for(step: GradeStep) -> str:
    return _("waits for the board") if step is GradeStep.FAVOURABLE else _("waits for the commission")


def outside_kinds() -> dict[OutsideKind, str]:
    return {
        OutsideKind.LOCAL: _("Local or regional event"),
        OutsideKind.NATIONAL: _("National or international event"),
        OutsideKind.CHAMPIONSHIP: _("National junior or senior championship"),
    }


def norm_words(norm: Norm, rules: GradeRules) -> str:
    """Why it is one."""
    return {
        NormGround.LEAGUE: _("%(count)s trouble-free matches in one season", count=rules.league_matches),
        NormGround.CHAMPIONSHIP: _("National junior or senior championship"),
        NormGround.RATED: _("Rated, with over %(count)s players", count=rules.rated_over),
        NormGround.STRONG: _(
            "Rated, with %(count)s or more players who average %(average)s FIDE",
            count=rules.strong_players,
            average=rules.strong_average,
        ),
        NormGround.LARGE: _("National or international, with over %(count)s players", count=rules.large_over),
    }[norm.ground]


def requirement_words(requirement: GradeRequirement, wanted: ArbiterGrade, rules: GradeRules) -> str:
    held, counts = grade_name(HELD_BEFORE[wanted]), {"has": requirement.has, "needs": requirement.needs}
    match requirement.demand:
        case Demand.GRADE:
            return _("Grade to be held: %(grade)s.", grade=held)
        case Demand.LEAGUE:
            return _("Norms from the league: %(has)s (%(needs)s needed).", **counts)
        case Demand.CHIEF:
            return _("Norms as chief arbiter: %(has)s (%(needs)s needed).", **counts)
        case Demand.NORMS if wanted is ArbiterGrade.A:
            return _(
                "Norms earned in grade B: %(has)s (%(needs)s needed). At most %(most)s from the league count.",
                most=rules.most_league_norms,
                **counts,
            )
    return _("Norms earned in grade A: %(has)s (%(needs)s needed).", **counts)
