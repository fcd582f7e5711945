"""Two-factor login: codes from an authenticator app (RFC 6238), and recovery codes for when the app is lost."""

import hmac
from dataclasses import replace
from datetime import datetime, timedelta

import pyotp
from flask_security.utils import verify_password
from sqlalchemy import func, select

from interclub.accounts import queries
from interclub.accounts.operations import profiles
from interclub.accounts.queries.two_factor import LINK, TwoFactorSetup, hashed, lacks_link, plain, ticket_holder
from interclub.core import clock, links, text
from interclub.core.actor import VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import AuditEntry
from interclub.core.users import Role, SecondFactor, User
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, NotFoundError, UserError

ON, OFF, RESET = "account.two-factor-on", "account.two-factor-off", "account.two-factor-reset"
REFUSED, RECOVERED = "account.code-refused", "account.recovery-code-used"
LINK_SENT = "account.two-factor-link"
STEP_SECONDS = 30
#: A guess is right three times in a million, so a limit per quarter of an hour alone would fall within a year or two.
MAX_REFUSED = {timedelta(minutes=15): 5, timedelta(days=1): 20}


def send_link(actor: Actor) -> None:
    with writing(actor) as write:
        user = db.session.get_one(User, actor.user_id)
        write.audit(queries.account_subject(user), LINK_SENT)
        write.mail([user], "two_factor_link", token=links.sign(LINK, hashed(user.fs_uniquifier)))


def switch_on(actor: Actor, password: str, offer: TwoFactorSetup, code: str, token: str = "") -> User:
    """Every login that was made without a code ends."""
    key = _check_password(actor, password)
    with writing(actor) as write:
        user = _unchanged(actor, key)
        if lacks_link(user, token):
            raise UserError(_("To set it up, open a link that is mailed to you."))
        step = _step_of(offer.secret, code, write.now)
        if step is None:
            raise UserError(_("That code is wrong, or was used already."))
        if user.second_factor:
            raise ConflictError(_("This account has just been changed. Please start again."))
        user.second_factor = SecondFactor(offer.secret, step, tuple(map(hashed, offer.recovery_codes)))
        profiles.end_sessions(user)
        _record(write, user, ON)
    return user


def switch_off(actor: Actor, password: str) -> None:
    key = _check_password(actor, password)
    with writing(actor) as write:
        user = _unchanged(actor, key)
        if user.second_factor:
            user.second_factor = None
            _record(write, user, OFF)


def reset(actor: Actor, user_id: int) -> None:
    """For somebody who has lost the app and the recovery codes. The lost phone may be logged in, so logins end."""
    with writing(actor) as write:
        actor.require(Role.ADMIN)
        if user_id == actor.user_id:
            raise UserError(_("Switch your own two-factor login off under My account."))
        user = queries.account_for(actor, user_id)
        if user.second_factor:
            user.second_factor = None
            profiles.end_sessions(user)
            _record(write, user, RESET)


def admit(ticket: str, code: str) -> User:
    """Counting, checking and using up happen under one lock, so attempts that come together gain nothing."""
    with writing(VISITOR) as write:
        user = ticket_holder(ticket)
        if user is None or user.second_factor is None:
            raise NotFoundError(_("This account has just been changed. Please start again."))
        _check_attempts(user, write.now)
        _require_room_to_count(write, user)
        if _use(write, user, user.second_factor, code):
            return user
        write.audit(queries.account_subject(user), REFUSED)
    raise UserError(_("That code is wrong, or was used already."))


def _require_room_to_count(write: Write, user: User) -> None:
    """A full disk may refuse a wrong code's new row, and still take a right code's change to an old one."""
    with db.session.begin_nested() as trial:
        db.session.add(
            AuditEntry(at=write.now, subject=queries.account_subject(user), action=REFUSED, before={}, after={})
        )
        db.session.flush()
        trial.rollback()


def _use(write: Write, user: User, factor: SecondFactor, code: str) -> bool:
    step = _step_of(factor.secret, code, write.now)
    if step is not None and step > factor.used_step:
        user.second_factor = replace(factor, used_step=step)
        write.housekeeping()
        return True
    if (used := hashed(code)) in factor.recovery:
        user.second_factor = replace(factor, recovery=tuple(one for one in factor.recovery if one != used))
        write.audit(queries.account_subject(user), RECOVERED)
        return True
    return False


def _check_attempts(user: User, now: datetime) -> None:
    """Only a new secret wipes the slate. A new password must not: whoever reads the mail can set one at will."""
    own = AuditEntry.subject == queries.account_subject(user)
    set_up = db.session.scalar(select(func.max(AuditEntry.id)).where(own, AuditEntry.action == ON)) or 0
    refused = select(func.count()).where(own, AuditEntry.action == REFUSED, AuditEntry.id > set_up)
    for period, most in MAX_REFUSED.items():
        if db.session.execute(refused.where(AuditEntry.at > now - period)).scalar_one() >= most:
            raise UserError(_("Too many wrong codes. Try again later, or ask the administrator for a reset."))


def _step_of(secret: str, code: str, now: datetime) -> int | None:
    """The steps before and after count too: typing takes time, and a phone's clock may be off."""
    app, current = pyotp.TOTP(secret), int(clock.on_machine(now).timestamp()) // STEP_SECONDS
    steps = (current + 1, current, current - 1)
    return next((step for step in steps if hmac.compare_digest(app.generate_otp(step), plain(code))), None)


def _check_password(actor: Actor, password: str) -> str:
    """Slow on purpose, so before the lock. Gives the key of the logins for which the password was right."""
    user = db.session.get_one(User, actor.user_id)
    password = text.normal_password(password)
    if len(password) > text.MAX_FIELD_LENGTH or not user.password or not verify_password(password, user.password):
        raise UserError(_("That is not your password."))
    return user.fs_uniquifier


def _unchanged(actor: Actor, key: str) -> User:
    user = db.session.get_one(User, actor.user_id)
    if user.fs_uniquifier != key:
        raise ConflictError(_("This account has just been changed. Please start again."))
    return user


def _record(write: Write, user: User, action: str) -> None:
    write.audit(queries.account_subject(user), action)
    write.mail([user], "two_factor", on=action == ON)
