"""Appointing arbiters, and their reports (art. 38bis)."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role, User, users_with
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import authorised_match, require_open
from interclub.league.arbiters.models import DutyRow, EarlierReportRow, duties_where, duty_of, earlier_reports_where
from interclub.league.arbiters.queries import appointment, clashes, day_of_duty, own_duty
from interclub.league.arbiters.queries.allowances import visit_of
from interclub.league.hall.operations import expect_arbiter
from interclub.league.models.matches import MatchRow
from interclub.league.state import state_of
from interclub.people.queries.clearance import obstacles
from interclub.rules.common.bars import IN_OFFICE
from interclub.rules.league.arrangement import MAX_KILOMETRES
from interclub.rules.league.rulebook import Part
from interclub.seasons.mail import season_mail


def assign(actor: Actor, arbiters: Mapping[int, int | None], seen: Mapping[int, str] | None = None) -> None:
    """By match id, the arbiter's user id, or None for nobody. All of them or none.

    `seen` has the fingerprint of each match's `appointment`.
    """
    with writing(actor) as write:
        changed = [
            _appoint(write, authorised_match(actor, match_id, None), user_id, None if seen is None else seen[match_id])
            for match_id, user_id in arbiters.items()
        ]
        duties = list(filter(None, changed))
        found = clashes(duties)
        for duty in duties:
            if other := found.get(duty.match_id):
                teams = {"one": duty.match.home.name, "other": other.home.name}
                raise UserError(_("%(name)s cannot be at %(one)s and at %(other)s at once.", name=duty.label, **teams))


def _appoint(write: Write, match: MatchRow, user_id: int | None, seen: str | None) -> DutyRow | None:
    """Gives the duty if it is a new one."""
    old = duty_of(match)
    if (old is None and user_id is None) or (old and user_id is not None and old.user_id == user_id):
        return None
    require_confirmed(seen, appointment(match, old))
    before = {"arbiter": _public_name(old)}
    if old:
        _release(write, old)
    new = None if user_id is None else DutyRow(match=match, user=_arbiter(match, user_id))
    if new:
        db.session.add(new)
        expect_arbiter(match)
        db.session.flush()
        season_mail(write, match.season, new.recipients, "arbiter-appointed", match=match, appointed=True)
    write.audit(match.subject, "arbiter-appointed", before, {"arbiter": _public_name(new)}, personal=True)
    return new


def _public_name(duty: DutyRow | None) -> str:
    return (duty.name or "?") if duty else ""


def _refuse_reported(row: DutyRow | EarlierReportRow) -> None:
    if row.reported_at:
        raise UserError(_("The arbiter at %(team)s has filed a report. Withdraw it first.", team=row.match.home.name))


def _release(write: Write, duty: DutyRow) -> None:
    _refuse_reported(duty)
    season_mail(write, duty.match.season, duty.recipients, "arbiter-appointed", match=duty.match, appointed=False)
    db.session.delete(duty)
    db.session.flush()


def _arbiter(match: MatchRow, user_id: int) -> User:
    if match.bye or not match.season.main.rulebook.has(Part.ARBITERS):
        raise UserError(_("The match at %(team)s takes no appointed arbiter.", team=match.home.name))
    user = next((user for user in users_with([Role.ARBITER]) if user.id == user_id), None)
    if user is None:
        raise UserError(_("That account does not have the role of arbiter."))
    if user.person_id and (obstacle := obstacles(IN_OFFICE, day_of_duty(match), [user.person_id]).get(user.person_id)):
        raise UserError(obstacle.words(user.label))
    return user


def file_report(actor: Actor, match_id: int, report: str, kilometres: int) -> None:
    """Art. 38bis.c. A later one corrects it, and the history keeps both. The distance holds for the whole visit."""
    with writing(actor) as write:
        duty, report = own_duty(actor, match_id), prose(report, _("Write the report."))
        require_open(actor, duty.match.season)
        if write.now < duty.match.starts_at:
            raise UserError(_("The report can be filed once the match has started."))
        if not 0 <= kilometres <= MAX_KILOMETRES:
            raise UserError(_("Give a distance from 0 to %(most)s km.", most=MAX_KILOMETRES))
        visit = visit_of(duty)
        before = {"report": duty.report, "kilometres": visit.kilometres if duty.reported_at else 0}
        after = {"report": report, "kilometres": kilometres}
        if before != after:
            duty.report, duty.reported_at = report, duty.reported_at or write.now
            for one in visit.reports:
                one.kilometres = kilometres
            write.audit(duty.subject, "arbiter-reported", before, after, personal=True)
            season_mail(write, duty.match.season, users_with([Role.RTN]), "arbiter-report", duty=duty)


def withdraw_report(actor: Actor, match_id: int, earlier_id: int | None = None) -> None:
    """For one that was filed by mistake. It earns nothing any more, and the arbiter can be replaced."""
    with writing(actor) as write:
        match = authorised_match(actor, match_id, None)
        earlier = {one.id: one for one in earlier_reports_where(MatchRow.id == match_id)}
        row = duty_of(match) if earlier_id is None else earlier.get(earlier_id)
        if row is None or not row.reported_at:
            return
        before = {"report": row.report, "kilometres": row.kilometres}
        write.audit(row.subject, "arbiter-report-withdrawn", before, dict.fromkeys(before, ""), personal=True)
        season_mail(write, match.season, row.recipients, "arbiter-report-withdrawn", match=match)
        if isinstance(row, DutyRow):
            _clear_report(row)
        else:
            db.session.delete(row)


def set_report_aside(match: MatchRow) -> None:
    """Within the write that is about to move a match to a time to come: the day that was spent on it stays owed."""
    if (duty := duty_of(match)) and duty.reported_at:
        names = ("match_id", "user_id", "imported_name", "reported_at", "report", "kilometres")
        kept = {name: getattr(duty, name) for name in names}
        db.session.add(EarlierReportRow(starts_at=match.starts_at, venue=state_of(match).venue, **kept))
        _clear_report(duty)


def _clear_report(duty: DutyRow) -> None:
    duty.reported_at, duty.report, duty.kilometres = None, "", 0


def release_arbiters(write: Write, matches: ColumnElement[bool]) -> None:
    """Within the write that is about to delete these matches. A report is owed for, so it never goes unnoticed."""
    for report in earlier_reports_where(matches):
        _refuse_reported(report)
    for duty in duties_where(matches):
        _release(write, duty)
