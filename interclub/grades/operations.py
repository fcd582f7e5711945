"""Recording grades, work from outside, and the steps of an application."""

from dataclasses import asdict, dataclass, replace
from datetime import date

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.text import MAX_FIELD_LENGTH, line, prose
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.errors import ConflictError, UserError
from interclub.grades.labels import grade_name, requirement_words
from interclub.grades.models import ArbiterAddress, GradeRow, GradeStepRow, OutsideKind, OutsideRow
from interclub.grades.queries import ArbiterFile, own_file, rows_of_arbiter
from interclub.rules.common.text import fold
from interclub.rules.league.grades import ArbiterGrade, GradeStep, season_year
from interclub.seasons.zones import local_today

#: No rules: they catch a slip of the finger.
EARLIEST = date(1920, 1, 1)
MAX_PLAYERS, MAX_MATCHES, MAX_AVERAGE = 10_000, 200, 3000
MAX_OUTSIDE = 500


def _require_past(day: date) -> None:
    if not EARLIEST <= day <= local_today():
        raise UserError(_("Give a day from %(year)s up to today.", year=EARLIEST.year))


def record_grade(actor: Actor, user_id: int, grade: ArbiterGrade, since: date, note: str = "") -> None:
    """Recording it again corrects its day."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        file, note = own_file(actor, user_id), line(note, MAX_FIELD_LENGTH)
        _require_past(since)
        row = next((one for one in file.recorded if one.grade is grade), None)
        for other, day in file.grades:
            if (other is grade and row is None) or (other.rank - grade.rank) * (since - day).days > 0:
                known = {"grade": grade_name(other), "day": figures.day(day)}
                raise UserError(_("That does not fit what is recorded: %(grade)s since %(day)s.", **known))
        before = _grade_values(row) if row else None
        row = row or GradeRow(user_id=user_id, grade=grade)
        row.since, row.note = since, note
        db.session.add(row)
        if before != _grade_values(row):
            write.audit(file.subject, "grade-recorded", before, _grade_values(row), personal=True)


def remove_grade(actor: Actor, user_id: int, grade_id: int) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        file = own_file(actor, user_id)
        if row := next((one for one in file.recorded if one.id == grade_id), None):
            write.audit(file.subject, "grade-removed", _grade_values(row), personal=True)
            db.session.delete(row)


def _grade_values(row: GradeRow) -> dict[str, str]:
    return {"grade": row.grade.value, "day": row.since.isoformat(), "note": row.note}


def take_step(actor: Actor, user_id: int, step: GradeStep, day: date | None = None, reason: str = "") -> None:
    """The RTN records any step, for the commission and the board too. An arbiter applies or withdraws, as of today."""
    with writing(actor) as write:
        file = own_file(actor, user_id)
        if day or step not in (GradeStep.APPLIED, GradeStep.WITHDRAWN):
            actor.require(Role.RTN)
        day, reason = day or local_today(), prose(reason, _("Give a reason.") if step.needs_reason else None)
        if file.wanted is None or step not in file.next_steps:
            raise ConflictError(_("The application has moved on meanwhile. Check where it stands."))
        _require_past(day)
        if file.steps and day < file.steps[-1].day:
            raise UserError(_("The step before this one was on %(day)s.", day=figures.day(file.steps[-1].day)))
        if step.needs_eligibility and (unmet := [one for one in file.requirements(day) if not one.is_met]):
            words = (requirement_words(one, file.wanted, file.numbers) for one in unmet)
            raise UserError("\n".join([_("On %(day)s the requirements are not met.", day=figures.day(day)), *words]))
        row = GradeStepRow(user_id=user_id, grade=file.wanted, step=step, day=day, reason=reason)
        db.session.add(row)
        write.audit(file.subject, "grade-step", after=_step_values(row), personal=True)
        told = [] if actor.has(Role.RTN) else users_with([Role.RTN])
        write.mail([*told, *([file.user] if file.user.active else [])], "grade-step", arbiter=file.user, row=row)


def undo_step(actor: Actor, user_id: int, step_id: int) -> None:
    """Takes back the last one, with the grade that it gave."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        file = own_file(actor, user_id)
        if not file.steps or (row := file.steps[-1]).id != step_id:
            raise ConflictError(_("The application has moved on meanwhile. Check where it stands."))
        write.audit(file.subject, "grade-step-undone", _step_values(row), personal=True)
        write.mail([file.user] if file.user.active else [], "grade-step", arbiter=file.user, row=row, undone=True)
        db.session.delete(row)


def _step_values(row: GradeStepRow) -> dict[str, str]:
    return {"grade": row.grade.value, "step": row.step.value, "day": row.day.isoformat(), "note": row.reason}


@dataclass(frozen=True)
class OutsideWork:
    """See `OutsideRow`."""

    kind: OutsideKind
    name: str
    first_day: date
    last_day: date
    size: int
    place: str = ""
    organiser: str = ""
    chief: bool = False
    time_control: str = ""
    nationally_rated: bool = False
    fide_rated: bool = False
    fide_average: int | None = None
    winners: str = ""
    appeals: str = ""


def enter_outside(actor: Actor, user_id: int, work: OutsideWork, outside_id: int | None = None) -> None:
    """With `outside_id` it corrects that entry."""
    texts = {name: line(value, MAX_FIELD_LENGTH) for name, value in asdict(work).items() if type(value) is str}
    work = replace(work, **texts)  # type: ignore[arg-type]
    with writing(actor) as write:
        file = own_file(actor, user_id)
        row = file.outside_entry(outside_id) if outside_id else OutsideRow(user_id=user_id)
        _check(file, work, outside_id)
        before = _outside_values(row) if outside_id else None
        for name, value in asdict(work).items():
            setattr(row, name, value)
        db.session.add(row)
        write.audit(file.subject, "outside-work-entered", before, _outside_values(row), personal=True)


def _check(file: ArbiterFile, work: OutsideWork, outside_id: int | None) -> None:
    is_league = work.kind is OutsideKind.LEAGUE
    if not work.name:
        raise UserError(_("Say which matches they were.") if is_league else _("Give the event a name."))
    for day in (work.first_day, work.last_day):
        _require_past(day)
    if work.last_day < work.first_day:
        raise UserError(_("The last day lies before the first."))
    most = MAX_MATCHES if is_league else MAX_PLAYERS
    if not 1 <= work.size <= most:
        raise UserError(_("Give a number from 1 to %(most)s.", most=most))
    if work.fide_average is not None and not 1 <= work.fide_average <= MAX_AVERAGE:
        raise UserError(_("Give an average rating from 1 to %(most)s, or none.", most=MAX_AVERAGE))
    if is_league and season_year(file.numbers, work.first_day) != season_year(file.numbers, work.last_day):
        raise UserError(_("These days lie in different seasons. Enter each season by itself."))
    if not outside_id and len(file.outside) >= MAX_OUTSIDE:
        raise UserError(_("A file takes %(most)s entries from outside at most.", most=MAX_OUTSIDE))
    known = [(one.name, one.first_day) for one in file.outside if one.id != outside_id]
    known += [(one.name, one.first_day) for one in file.events if one.event_id]
    if any((fold(name), day) == (fold(work.name), work.first_day) for name, day in known):
        raise UserError(_("“%(name)s” of that day is in the file already.", name=work.name))


def remove_outside(actor: Actor, user_id: int, outside_id: int) -> None:
    with writing(actor) as write:
        file = own_file(actor, user_id)
        if row := next((one for one in file.outside if one.id == outside_id), None):
            write.audit(file.subject, "outside-work-removed", _outside_values(row), personal=True)
            db.session.delete(row)


def _outside_values(row: OutsideRow) -> dict[str, object]:
    """What its norm rests on. The key `name` is avoided: erasure would take it for the arbiter's."""
    facts = {"kind": row.kind.value, "size": row.size, "chief": row.chief, "average": row.fide_average}
    return {
        "work": row.name,
        "day": row.first_day.isoformat(),
        "rated": row.nationally_rated or row.fide_rated,
        **facts,
    }


def set_address(actor: Actor, user_id: int, address: str) -> None:
    with writing(actor) as write:
        file, address = own_file(actor, user_id), line(address, MAX_FIELD_LENGTH)
        if address != file.address:
            write.audit(file.subject, "arbiter-address", {"postal": file.address}, {"postal": address}, personal=True)
            for row in rows_of_arbiter(ArbiterAddress, user_id):
                db.session.delete(row)
            db.session.add_all([ArbiterAddress(user_id=user_id, address=address)] if address else [])
