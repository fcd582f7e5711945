"""Appointing arbiters, and their reports (art. 38bis)."""

from collections.abc import Mapping

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role, User, users_with
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import authorised_match, require_open
from interclub.league.arbiters.models import DutyRow, duty_of
from interclub.league.arbiters.queries import appointment, clash, needs_arbiter, own_duty
from interclub.league.hall.operations import expect_arbiter
from interclub.league.models.matches import MatchRow
from interclub.rules.league.arrangement import MAX_KILOMETRES


def assign(actor: Actor, arbiters: Mapping[int, int | None], seen: Mapping[int, str] | None = None) -> None:
    """By match id, the arbiter's user id, or None for nobody. All of them or none.

    `seen` has the fingerprint of each match's `appointment`.
    """
    with writing(actor) as write:
        changed = [
            _appoint(write, authorised_match(actor, match_id, None), user_id, None if seen is None else seen[match_id])
            for match_id, user_id in arbiters.items()
        ]
        for duty in filter(None, changed):
            if other := clash(duty):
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
        write.mail(new.recipients, "arbiter-appointed", match=match, appointed=True)
    write.audit(match.subject, "arbiter-appointed", before, {"arbiter": _public_name(new)}, personal=True)
    return new


def _public_name(duty: DutyRow | None) -> str:
    return (duty.name or "?") if duty else ""


def _release(write: Write, duty: DutyRow) -> None:
    if duty.reported_at:
        raise UserError(_("The arbiter at %(team)s has filed a report, and stays.", team=duty.match.home.name))
    write.mail(duty.recipients, "arbiter-appointed", match=duty.match, appointed=False)
    db.session.delete(duty)
    db.session.flush()


def _arbiter(match: MatchRow, user_id: int) -> User:
    if not needs_arbiter(match):
        raise UserError(_("The match at %(team)s takes no appointed arbiter.", team=match.home.name))
    user = next((user for user in users_with([Role.ARBITER]) if user.id == user_id), None)
    if user is None:
        raise UserError(_("That account does not have the role of arbiter."))
    return user


def file_report(actor: Actor, match_id: int, report: str, kilometres: int) -> None:
    """Art. 38bis.c. A later one corrects it, and the history keeps both."""
    with writing(actor) as write:
        duty, report = own_duty(actor, match_id), prose(report, _("Write the report."))
        require_open(actor, duty.match.season)
        if write.now < duty.match.starts_at:
            raise UserError(_("The report can be filed once the match has started."))
        if not 0 <= kilometres <= MAX_KILOMETRES:
            raise UserError(_("Give a distance from 0 to %(most)s km.", most=MAX_KILOMETRES))
        before = {"report": duty.report, "kilometres": duty.kilometres}
        after = {"report": report, "kilometres": kilometres}
        if before != after:
            duty.report, duty.kilometres, duty.reported_at = report, kilometres, duty.reported_at or write.now
            write.audit(duty.subject, "arbiter-reported", before, after, personal=True)
            write.mail(users_with([Role.RTN]), "arbiter-report", duty=duty)
