"""Sends the mail that writes have queued. No transaction is open while the server is talked to."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from flask import current_app
from sqlalchemy import Select, func, select

from interclub import clock
from interclub.documents import mail as smtp
from interclub.errors import NotFoundError
from interclub.language import _
from interclub.services.actor import SYSTEM, Actor
from interclub.services.write import writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.operations import Mail

log = logging.getLogger(__name__)

#: Longer than a conversation in which every step takes until its timeout.
LEASE = timedelta(minutes=10)
#: The wait after each failed attempt; the last one repeats.
BACK_OFF = tuple(timedelta(minutes=minutes) for minutes in (1, 2, 5, 15, 30, 60))
#: About three days.
MOST_ATTEMPTS = 75
#: Per call, so that a long queue does not hold up the scheduler.
BATCH = 100
WORRYING_ATTEMPTS = 3
WORRYING_FOR = timedelta(days=7)
LONGEST_ERROR = 500

UNSENT = Mail.sent_at.is_(None)
FAILED = UNSENT & (Mail.last_error != "")


class Claimed(NamedTuple):
    """All of it tells the mail: after a restore, its id may be that of another."""

    id: int
    created_at: datetime
    recipient: str
    subject: str
    body: str


def has_server() -> bool:
    return bool(current_app.config["SETTINGS"].mail_server)


def deliver_due() -> int:
    """How many mails were sent. It takes no lock when nothing is due."""
    _record_sent()
    sent = 0
    for _turn in range(BATCH if has_server() else 0):
        claim = _claim()
        if claim is None:
            break
        error = _attempt(claim)
        sent += error is None
        if isinstance(error, smtp.ServerError):
            break
    return sent


def mail_for(actor: Actor, mail_id: int) -> Mail:
    actor.require(Role.ADMIN)
    mail = db.session.get(Mail, mail_id)
    if mail is None:
        raise NotFoundError(_("There is no such mail."))
    return mail


def subject(mail: Mail) -> str:
    return f"mail:{mail.id}"


def retry(actor: Actor, mail_id: int | None = None) -> int:
    """Makes one failed mail due now, or all of them. A mail that is being sent has no error, so it is left alone."""
    with writing(actor) as write:
        actor.require(Role.ADMIN)
        query = select(Mail).where(FAILED)
        if mail_id is not None:
            query = query.where(Mail.id == mail_for(actor, mail_id).id)
        mails = db.session.scalars(query).all()
        for mail in mails:
            write.audit(subject(mail), "mail.retried")
            mail.attempts, mail.next_attempt_at = 0, write.now
    return len(mails)


def count_failing() -> int:
    """Recent mail that was given up, or keeps failing."""
    stuck = Mail.next_attempt_at.is_(None) | (Mail.attempts >= WORRYING_ATTEMPTS)
    recent = Mail.next_attempt_at.is_not(None) | (Mail.created_at > clock.now() - WORRYING_FOR)
    return db.session.scalar(select(func.count()).where(UNSENT, stuck, recent)) or 0


def latest_error() -> str | None:
    """Of the mail that has failed and will be tried again."""
    query = select(Mail.last_error).where(FAILED, Mail.next_attempt_at.is_not(None))
    return db.session.scalar(query.order_by(Mail.id.desc()).limit(1))


def _due(now: datetime) -> Select[Mail]:
    return select(Mail).where(Mail.next_attempt_at <= now).order_by(Mail.next_attempt_at, Mail.id).limit(1)


@contextmanager
def _bookkeeping() -> Iterator[datetime]:
    with writing(SYSTEM, unseen=True) as write:
        write.housekeeping()
        yield write.now


def _claim() -> Claimed | None:
    """If the worker dies, the lease runs out and another sends the mail."""
    waiting = db.session.scalar(_due(clock.now()))
    db.session.rollback()
    if waiting is None:
        return None
    with _bookkeeping() as now:
        mail = db.session.scalar(_due(now))
        if mail is None:
            return None
        mail.attempts, mail.next_attempt_at, mail.last_error = mail.attempts + 1, now + LEASE, ""
        return Claimed(mail.id, mail.created_at, mail.recipient, mail.subject, mail.body)


def _attempt(mail: Claimed) -> smtp.DeliveryError | None:
    try:
        smtp.send(mail.recipient, mail.subject, mail.body)
    except smtp.DeliveryError as error:
        # The answer about one mail tends to quote its address.
        log.warning(
            "Mail %s is not sent. %s", mail.id, error if isinstance(error, smtp.ServerError) else "It is refused."
        )
        _record_failure(mail, error)
        return error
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
                mail.sent_at, mail.next_attempt_at = sent_at, None
        _unrecorded().pop(claim, None)


def _still_unsent(claim: Claimed) -> Mail | None:
    return db.session.scalar(select(Mail).filter_by(**claim._asdict()).where(UNSENT))


def _record_failure(claim: Claimed, error: smtp.DeliveryError) -> None:
    with _bookkeeping() as now:
        if (mail := _still_unsent(claim)) is None:
            return
        hopeless = isinstance(error, smtp.RefusedError) or mail.attempts >= MOST_ATTEMPTS
        mail.next_attempt_at = None if hopeless else now + BACK_OFF[min(mail.attempts, len(BACK_OFF)) - 1]
        mail.last_error = str(error).replace("\0", "")[:LONGEST_ERROR]
