"""The conditions that a candidate must meet (art. 19, 39 and 61)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from interclub.errors import translatable
from interclub.rules.selections.call import BoardDecision, Call, CallCandidate, Ground, ground
from interclub.rules.selections.settings import Criterion, Requirement, Requirements

NO_MEMBER = translatable("Is not on the member list.")
BARRED = translatable("May not play on %(day)s.")
NOT_FEMALE = translatable("Is not listed as a woman or a girl.")
NOT_MALE = translatable("Is not listed as a man or a boy.")
NO_AGE = translatable("The member list has no year of birth.")
#: For each: what is said if it is not met, and if that is not known.
_WORDS = {
    Requirement.UNDER: (translatable("Is not under %(age)s on 1 January."), ""),
    Requirement.NATIONALITY: (
        translatable("Does not have the nationality %(country)s."),
        translatable("The nationality is not known."),
    ),
    Requirement.CHAMPIONSHIP_ENTRY: (
        translatable("Is no national of %(country)s, not on its FIDE list of January, and not resident since %(day)s."),
        translatable("It is not known whether they are a national of %(country)s, or resident since %(day)s."),
    ),
    Requirement.MIN_RATING: (
        translatable("The FIDE rating, %(rating)s, is under %(least)s."),
        translatable("The FIDE rating is not known."),
    ),
    Requirement.ACTIVE: (
        translatable("Is not active on the FIDE list."),
        translatable("It is not known whether they are active on the FIDE list."),
    ),
    Requirement.FEDERATION: (
        translatable("Is not on the FIDE list of %(country)s."),
        translatable("It is not known whether they are on the FIDE list of %(country)s."),
    ),
    Requirement.RESIDENT_YEARS: (
        translatable("Is no national of %(country)s, and not resident since %(day)s."),
        translatable("It is not known whether they are a national of %(country)s, or resident since %(day)s."),
    ),
    Requirement.GAMES: (
        translatable("FIDE-rated games at home in %(months)s months: %(games)s of the %(least)s that are needed."),
        translatable("The number of FIDE-rated games at home in %(months)s months is not known."),
    ),
    Requirement.CHAMPIONSHIP_YEARS: (
        translatable("Played no national championship from %(first)s to %(last)s."),
        translatable("It is not known whether they played a national championship from %(first)s to %(last)s."),
    ),
}
NOT_MET = translatable("A condition is not met. The officer tells the player which.")
_PERSONAL = (Requirement.UNDER, Requirement.NATIONALITY, Requirement.CHAMPIONSHIP_ENTRY, Requirement.RESIDENT_YEARS)
_PRIVATE = {BARRED, NOT_FEMALE, NOT_MALE, NO_AGE, *(text for one in _PERSONAL for text in _WORDS[one])}


def discreet(grounds: Iterable[Ground]) -> tuple[Ground, ...]:
    """Without what the member list keeps private."""
    return tuple(dict.fromkeys(ground(NOT_MET) if one.text in _PRIVATE else one for one in grounds))


@dataclass(frozen=True, slots=True)
class Fitness:
    unmet: tuple[Ground, ...] = ()
    #: What the officer must enter before they can be invited.
    unknown: tuple[Ground, ...] = ()


def fitness(call: Call, criterion: Criterion | None, one: CallCandidate) -> Fitness:
    """The board can waive any condition, but it does not let somebody play who is barred."""
    if call.preset.teams:
        return Fitness()
    if not one.is_member:
        return Fitness((ground(NO_MEMBER),))
    unmet = [ground(BARRED, day=call.starts_on)] if one.barred else []
    unknown = []
    if criterion and one.decision not in (BoardDecision.WAIVE, BoardDecision.PLACE):
        unmet += _of_the_member_list(call.preset.conditions, criterion, one)
        for requirement, is_met, values in _tests(call, one):
            if requirement not in criterion.waives and not is_met:
                if_unmet, if_unknown = _WORDS[requirement]
                if is_met is None:
                    unknown.append(ground(if_unknown, **values))
                else:
                    unmet.append(ground(if_unmet, **values))
    return Fitness(tuple(unmet), tuple(unknown))


def resident_since(conditions: Requirements, starts_on: date) -> date | None:
    """The day that `Particulars.resident` is about; None if no condition asks."""
    if conditions.resident_years is not None:
        return date(starts_on.year - conditions.resident_years, 1, 1)
    return date(starts_on.year, 1, 1) if conditions.championship_entry else None


def championship_years(conditions: Requirements, apply_by: date) -> range:
    return range(apply_by.year - conditions.championship_years, apply_by.year)


def _of_the_member_list(wanted: Requirements, criterion: Criterion, one: CallCandidate) -> Iterator[Ground]:
    if wanted.sex and Requirement.SEX not in criterion.waives and one.sex != wanted.sex:
        yield ground(NOT_FEMALE if wanted.sex == "F" else NOT_MALE)
    if wanted.under and Requirement.UNDER not in criterion.waives and one.age is None:
        yield ground(NO_AGE)


def _tests(call: Call, one: CallCandidate) -> Iterator[tuple[Requirement, bool | None, dict[str, str | int | date]]]:
    wanted, has = call.preset.conditions, one.particulars
    since = resident_since(wanted, call.starts_on) or call.starts_on
    if wanted.under and one.age is not None:
        yield Requirement.UNDER, one.age < wanted.under, {"age": wanted.under}
    if country := wanted.nationality:
        yield Requirement.NATIONALITY, _is(has.nationality, country), {"country": country}
    if country := wanted.championship_entry:
        is_met = one.january_federation == country or _either(_is(has.nationality, country), has.resident)
        yield Requirement.CHAMPIONSHIP_ENTRY, is_met, {"country": country, "day": since}
    if least := wanted.min_rating:
        yield Requirement.MIN_RATING, _reaches(has.fide_rating, least), {"rating": one.fide_rating, "least": least}
    if wanted.active:
        yield Requirement.ACTIVE, has.active, {}
    if country := wanted.federation:
        yield Requirement.FEDERATION, _is(has.federation, country), {"country": country}
        if wanted.resident_years is not None:
            is_met = _either(_is(has.nationality, country), has.resident)
            yield Requirement.RESIDENT_YEARS, is_met, {"country": country, "day": since}
    if least := wanted.games:
        counts: dict[str, str | int | date] = {"games": has.games or 0, "least": least, "months": wanted.games_months}
        yield Requirement.GAMES, _reaches(has.games, least), counts
    if years := championship_years(wanted, call.apply_by):
        yield Requirement.CHAMPIONSHIP_YEARS, has.played_championship, {"first": years[0], "last": years[-1]}


def _is(value: str | None, wanted: str) -> bool | None:
    return None if value is None else value == wanted


def _reaches(value: int | None, least: int) -> bool | None:
    return None if value is None else value >= least


def _either(one: bool | None, other: bool | None) -> bool | None:
    return True if one or other else None if None in (one, other) else False
