"""Sends the mail that writes have queued. No transaction is open while the server is talked to."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from flask import current_app
from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from interclub.core import clock, smtp
from interclub.core.actor import SYSTEM, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.mail_causes import explained
from interclub.core.models import Mail
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.errors import NotFoundError

log = logging.getLogger(__name__)

#: Longer than a conversation in which every step takes until its timeout.
LEASE = timedelta(minutes=10)
#: The wait after each failed attempt; the last one repeats.
BACK_OFF = tuple(timedelta(minutes=minutes) for minutes in (1, 2, 5, 15, 30, 60))
#: About three days. Mail that waits because the server refuses the sender is never given up.
MAX_ATTEMPTS = 75
#: Per call, so that a long queue does not hold up the scheduler.
BATCH = 100
WORRYING_ATTEMPTS = 3
WORRYING_FOR = timedelta(days=7)
KEPT_FOR = timedelta(days=90)
#: Per call, so that years of mail do not hold up a save.
DISCARD_BATCH = 1000
MAX_ERROR_LENGTH = 500
ADDRESS = re.compile(r"\S*@\S*")

UNSENT = Mail.sent_at.is_(None)
_HAS_REASON = Mail.cause.is_not(None) | (Mail.last_error != "")
FAILED = UNSENT & (_HAS_REASON | Mail.held)
GIVEN_UP = UNSENT & Mail.next_attempt_at.is_(None)


class Claimed(NamedTuple):
    """All of it tells the mail: after a restore, its id may be that of another."""

    id: int
    created_at: datetime
    recipient: str
    subject: str
    body: str


class Stop(NamedTuple):
    """The server is down, or refuses the sender."""

    waiting: int
    retry_at: datetime
    reason: str


def has_server() -> bool:
    return bool(current_app.config["SETTINGS"].mail_server)


def deliver_due() -> int:
    """How many mails were sent. It takes no lock when nothing is due."""
    _record_sent()
    sent, error = 0, None
    for _turn in range(BATCH if has_server() else 0):
        claim = _claim()
        if claim is None:
            break
        error = _attempt(claim, after_success=sent > 0 and error is None)
        sent += error is None
        if isinstance(error, smtp.ServerError):
            break
    return sent


def discard_old() -> None:
    """Mail that a server may still take is kept. It takes no lock when nothing is old."""
    old = func.coalesce(Mail.sent_at, Mail.created_at) <= clock.now() - KEPT_FOR
    if has_server():
        old &= Mail.next_attempt_at.is_(None)
    if ids := db.session.scalars(select(Mail.id).where(old).limit(DISCARD_BATCH)).all():
        with _bookkeeping():
            db.session.execute(delete(Mail).where(old, Mail.id.in_(ids)))


def mail_for(actor: Actor, mail_id: int) -> Mail:
    actor.require(Role.ADMIN)
    mail = db.session.get(Mail, mail_id)
    if mail is None:
        raise NotFoundError(_("There is no such mail."))
    return mail


def subject(mail: Mail) -> str:
    return f"mail:{mail.id}"


def retry(actor: Actor, mail_id: int | None = None, *, only_held: bool = False) -> int:
    """Makes one failed mail due now, or all of them. A mail that is being sent has no error, so it is left alone."""
    with writing(actor) as write:
        actor.require(Role.ADMIN)
        query = select(Mail).where(Mail.held if only_held else FAILED)
        if mail_id is not None:
            query = query.where(Mail.id == mail_for(actor, mail_id).id)
        mails = db.session.scalars(query).all()
        for mail in mails:
            write.audit(subject(mail), "mail.retried")
            mail.attempts, mail.next_attempt_at = 0, write.now
    return len(mails)


def current_stop(connection: Connection | None = None) -> Stop | None:
    """It lasts until a mail goes through."""
    execute = (connection or db.session).execute
    waiting, retry_at = execute(select(func.count(), func.min(Mail.next_attempt_at)).where(Mail.held)).one()
    if not retry_at:
        return None
    tried = execute(select(Mail.cause, Mail.last_error).where(Mail.held, _HAS_REASON).order_by(Mail.id)).first()
    return Stop(waiting, retry_at, explained(*tried) if tried else "")


def recently_given_up() -> ColumnElement[bool]:
    return GIVEN_UP & (Mail.created_at > clock.now() - WORRYING_FOR)


def count_failing() -> int:
    """Recent mail that was given up, and mail that its recipient's server keeps putting off."""
    put_off = Mail.next_attempt_at.is_not(None) & ~Mail.held & (Mail.attempts >= WORRYING_ATTEMPTS)
    return db.session.scalar(select(func.count()).where(recently_given_up() | put_off)) or 0


def count_given_up() -> int:
    return db.session.scalar(select(func.count()).where(GIVEN_UP)) or 0


def latest_error() -> str | None:
    """Of the mail that has failed and will be tried again."""
    query = select(Mail).where(FAILED, Mail.next_attempt_at.is_not(None))
    mail = db.session.scalar(query.order_by(Mail.id.desc()).limit(1))
    return mail.failure if mail else None


def _is_any_due(now: datetime) -> bool:
    return db.session.scalar(select(Mail.id).where(Mail.next_attempt_at <= now).limit(1)) is not None


def _queued(now: datetime) -> ColumnElement[bool]:
    """New mail is a reason to try the server again, but does not overtake the mail that a stop holds."""
    return (Mail.next_attempt_at <= now) | Mail.held


@contextmanager
def _bookkeeping() -> Iterator[datetime]:
    with writing(SYSTEM, changes_facts=False) as write:
        write.housekeeping()
        yield write.now


def _claim() -> Claimed | None:
    """If the worker dies, the lease runs out and another sends the mail."""
    waiting = _is_any_due(clock.now())
    db.session.rollback()
    if not waiting:
        return None
    with _bookkeeping() as now:
        if not _is_any_due(now):
            return None
        queue = select(Mail).where(_queued(now)).order_by(Mail.stops, Mail.urgent.desc(), Mail.id)
        mail = db.session.scalars(queue.limit(1)).one()
        mail.attempts, mail.next_attempt_at, mail.held = mail.attempts + 1, now + LEASE, False
        mail.cause, mail.last_error = None, ""
        return Claimed(mail.id, mail.created_at, mail.recipient, mail.subject, mail.body)


def _attempt(mail: Claimed, *, after_success: bool) -> smtp.DeliveryError | None:
    try:
        smtp.send(current_app.config["SETTINGS"], mail.recipient, mail.subject, mail.body, mail.created_at)
    except smtp.DeliveryError as error:
        # An answer tends to quote the address.
        log.warning(
            "Mail %s is not sent. %s",
            mail.id,
            ADDRESS.sub("…", str(error)) if isinstance(error, smtp.ServerError) else "It is refused.",
        )
        return _record_failure(mail, error, after_success=after_success)
    _unrecorded()[mail] = clock.now()
    _record_sent()
    return None


def _unrecorded() -> dict[Claimed, datetime]:
    sent: dict[Claimed, datetime] = current_app.extensions.setdefault("unrecorded_mail", {})
    return sent


def _record_sent() -> None:
    """If the database fails just after a mail has gone, the next call records it, so that it does not go twice."""
    for claim, sent_at in _unrecorded().copy().items():
        with _bookkeeping():
            if mail := _still_unsent(claim):
                mail.sent_at, mail.next_attempt_at, mail.held = sent_at, None, False
            db.session.execute(update(Mail).where(Mail.held).values(held=False, next_attempt_at=sent_at))
        _unrecorded().pop(claim, None)


def _still_unsent(claim: Claimed) -> Mail | None:
    return db.session.scalar(select(Mail).filter_by(**claim._asdict()).where(UNSENT))


def _record_failure(claim: Claimed, error: smtp.DeliveryError, *, after_success: bool) -> smtp.DeliveryError:
    """Gives the error as it was judged."""
    with _bookkeeping() as now:
        if (mail := _still_unsent(claim)) is None:
            return error
        if isinstance(error, smtp.SenderRefusedError):
            if mail.stops and after_success:
                # Refused once more while other mail passes, so it is this mail that the server objects to.
                error = smtp.DeliveryError(error.words, error.cause)
            mail.stops += 1
        if isinstance(error, smtp.ServerError):
            mail.held = True
            _hold_queue(now)
        elif isinstance(error, smtp.RefusedError) or mail.attempts >= MAX_ATTEMPTS:
            mail.next_attempt_at = None
        else:
            mail.next_attempt_at = now + _wait_after(mail.attempts)
        mail.cause, mail.last_error = error.cause, error.words.replace("\0", "")[:MAX_ERROR_LENGTH]
    return error


def _hold_queue(now: datetime) -> None:
    """All queued mail waits for the same next attempt. Only the mail that was tried keeps the reason."""
    attempts = db.session.scalar(select(func.sum(Mail.attempts)).where(Mail.held)) or 1
    held = {"held": True, "next_attempt_at": now + _wait_after(attempts), "cause": None, "last_error": ""}
    db.session.execute(update(Mail).where(_queued(now)).values(held))


def _wait_after(attempts: int) -> timedelta:
    return BACK_OFF[min(attempts, len(BACK_OFF)) - 1]
