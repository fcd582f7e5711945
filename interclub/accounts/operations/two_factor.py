"""Two-factor login: codes from an authenticator app (RFC 6238), and recovery codes for when the app is lost."""

import hashlib
import hmac
import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import pyotp
from flask import current_app
from flask_security.utils import verify_password
from sqlalchemy import func, select

from interclub.accounts import queries
from interclub.accounts.operations import profiles
from interclub.core import links, outbox, text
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
RECOVERY_CODES, FEW_RECOVERY_CODES = 10, 3
#: A guess is right three times in a million, so a limit per quarter of an hour alone would fall within a year or two.
MAX_REFUSED = {timedelta(minutes=15): 5, timedelta(days=1): 20}
#: From the password to the code.
TICKET_LIFETIME = timedelta(minutes=10)
TICKET = "two-factor"
LINK, LINK_LIFETIME = "two-factor-set-up", timedelta(hours=1)


@dataclass(frozen=True, repr=False)
class TwoFactorSetup:
    """What its holder is shown once, to set up with. Nothing is stored until a code proves that the app has it."""

    secret: str
    recovery_codes: list[str]

    def address(self, user: User) -> str:
        return pyotp.TOTP(self.secret).provisioning_uri(user.email, issuer_name="Interclub")


def new_offer() -> TwoFactorSetup:
    return TwoFactorSetup(
        pyotp.random_base32(), [pyotp.random_base32()[:16].lower() for _code in range(RECOVERY_CODES)]
    )


def is_required(user: User) -> bool:
    return Actor.of(user).has(*current_app.config["SETTINGS"].two_factor_roles)


def lacks_link(user: User, token: str) -> bool:
    """Where it is required, a stolen password must not be enough to set it up.

    With no mail server the link would wait in the outbox, which the administrator cannot open before setting it up.
    """
    signed = links.signed_value(LINK, token, LINK_LIFETIME)
    return is_required(user) and outbox.has_server() and signed != _hashed(user.fs_uniquifier)


def send_link(actor: Actor) -> None:
    with writing(actor) as write:
        user = db.session.get_one(User, actor.user_id)
        write.audit(profiles.subject(user), LINK_SENT)
        write.mail([user], "two_factor_link", token=links.sign(LINK, _hashed(user.fs_uniquifier)))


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
        user.second_factor = SecondFactor(offer.secret, step, tuple(map(_hashed, offer.recovery_codes)))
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


def ticket_for(user: User) -> str:
    """Says that the password was right. Whatever ends the account's logins voids it."""
    return links.sign(TICKET, _hashed(user.fs_uniquifier) + f":{user.id}")


def ticket_holder(ticket: str) -> User | None:
    key, _colon, user_id = (links.signed_value(TICKET, ticket, TICKET_LIFETIME) or "").partition(":")
    user = db.session.get(User, int(user_id)) if user_id else None
    return user if user and user.active and user.second_factor and _hashed(user.fs_uniquifier) == key else None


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
        write.audit(profiles.subject(user), REFUSED)
    raise UserError(_("That code is wrong, or was used already."))


def _require_room_to_count(write: Write, user: User) -> None:
    """A full disk may refuse a wrong code's new row, and still take a right code's change to an old one."""
    with db.session.begin_nested() as trial:
        db.session.add(AuditEntry(at=write.now, subject=profiles.subject(user), action=REFUSED, before={}, after={}))
        db.session.flush()
        trial.rollback()


def _use(write: Write, user: User, factor: SecondFactor, code: str) -> bool:
    step = _step_of(factor.secret, code, write.now)
    if step is not None and step > factor.used_step:
        user.second_factor = replace(factor, used_step=step)
        write.housekeeping()
        return True
    if (hashed := _hashed(code)) in factor.recovery:
        user.second_factor = replace(factor, recovery=tuple(one for one in factor.recovery if one != hashed))
        write.audit(profiles.subject(user), RECOVERED)
        return True
    return False


def _check_attempts(user: User, now: datetime) -> None:
    """Only a new secret wipes the slate. A new password must not: whoever reads the mail can set one at will."""
    own = AuditEntry.subject == profiles.subject(user)
    set_up = db.session.scalar(select(func.max(AuditEntry.id)).where(own, AuditEntry.action == ON)) or 0
    refused = select(func.count()).where(own, AuditEntry.action == REFUSED, AuditEntry.id > set_up)
    for period, most in MAX_REFUSED.items():
        if db.session.execute(refused.where(AuditEntry.at > now - period)).scalar_one() >= most:
            raise UserError(_("Too many wrong codes. Try again later, or ask the administrator for a reset."))


def _step_of(secret: str, code: str, now: datetime) -> int | None:
    """The steps before and after count too: typing takes time, and a phone's clock may be off."""
    app, current = pyotp.TOTP(secret), int(now.timestamp()) // STEP_SECONDS
    steps = (current + 1, current, current - 1)
    return next((step for step in steps if hmac.compare_digest(app.generate_otp(step), _plain(code))), None)


def _plain(code: str) -> str:
    return re.sub(r"[^a-z0-9]", "", code.lower())


def _hashed(code: str) -> str:
    """A recovery code has 80 random bits, so it needs no slow hash. It has no 0 or 1: those are misread letters."""
    return hashlib.sha256(_plain(code).replace("0", "o").replace("1", "l").encode()).hexdigest()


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
    write.audit(profiles.subject(user), action)
    write.mail([user], "two_factor", on=action == ON)
