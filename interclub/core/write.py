"""The one way to write: lock, change, audit, reassess, queue mail, commit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from blinker import Signal
from flask import render_template
from flask_babel import force_locale
from sqlalchemy import bindparam, func, select, update

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.database.bulk import Batch
from interclub.core.database.changes import hide_columns
from interclub.core.database.precedence import write_precedence
from interclub.core.database.revisions import OWN, STORED, require_own_schema
from interclub.core.models import AuditEntry, League, Mail, PersonalChange

#: Sent with a write that may have changed a fact, just before its commit. A receiver may add to it.
finishing = Signal()


class MailReader(Protocol):
    """An account, or somebody else who gets mail."""

    @property
    def email(self) -> str: ...
    @property
    def language(self) -> str: ...


class AuditBatch:
    """Thousands of audit entries: each has a subject, the values before and after, and whether those are personal."""

    def __init__(self, entries: Sequence[tuple[str, dict[str, Any], dict[str, Any], bool]]) -> None:
        self.subjects = {subject for subject, *_rest in entries}
        plain = [{"subject": one, "before": old, "after": new} for one, old, new, personal in entries if not personal]
        apart = [(one, {"before": old, "after": new}) for one, old, new, personal in entries if personal]
        self._plain = Batch(AuditEntry, plain)
        self._blank = Batch(AuditEntry, [{"subject": subject} for subject, _values in apart])
        self._personal = Batch(PersonalChange, [values for _subject, values in apart])

    def insert(self, **shared: object) -> None:
        """Under the lock, nobody else's entries come in between."""
        self._plain.insert((), **shared)
        last = db.session.scalar(select(func.max(AuditEntry.id))) or 0
        self._blank.insert((), before={}, after={}, **shared)
        added = select(AuditEntry.id).where(AuditEntry.id > last).order_by(AuditEntry.id)
        self._personal.insert(db.session.scalars(added).all())


@dataclass
class Write:
    actor: Actor
    #: Read before waiting for the lock, so that a queue makes nobody late.
    now: datetime
    accounted_for: bool = False
    #: Only then has it raised the league's revision, and does it end with `finishing`.
    changes_facts: bool = False
    #: Of its audit entries.
    subjects: set[str] = field(default_factory=set)

    def audit(
        self,
        subject: str,
        action: str,
        before: Mapping[str, Any] | None = None,
        after: Mapping[str, Any] | None = None,
        *,
        personal: bool = False,
    ) -> None:
        """Values are plain JSON. With names or addresses among them, they are `personal`."""
        values = {"before": dict(before or {}), "after": dict(after or {})}
        stored = {"before": {}, "after": {}, "personal": PersonalChange(**values)} if personal else values
        db.session.add(AuditEntry(at=self.now, actor_id=self.actor.user_id, subject=subject, action=action, **stored))
        self.subjects.add(subject)
        self.accounted_for = True
        self.change_facts()

    def audit_each(self, action: str, entries: AuditBatch) -> None:
        if entries.subjects:
            entries.insert(at=self.now, actor_id=self.actor.user_id, action=action)
            self.subjects |= entries.subjects
            self.accounted_for = True
            self.change_facts()

    def change_facts(self) -> None:
        if not self.changes_facts:
            _lock(step=1)
            self.changes_facts = True

    def housekeeping(self) -> None:
        """Marks a write that changes no fact, and so needs no audit entry."""
        self.accounted_for = True

    def mail(self, users: Iterable[MailReader], template: str, /, **context: Any) -> list[Mail]:
        """Queues `templates/mail/<template>.txt`, whose first line is the subject, in each user's language."""
        queued = []
        for user in dict.fromkeys(users):
            with force_locale(user.language):
                subject, _, body = render_template(f"mail/{template}.txt", user=user, **context).partition("\n")
            queued.append(self.queue(user.email, subject, body.strip()))
        return queued

    def queue(self, recipient: str, subject: str, body: str) -> Mail:
        subject = " ".join(subject.split())
        mail = Mail(created_at=self.now, next_attempt_at=self.now, recipient=recipient, subject=subject, body=body)
        db.session.add(mail)
        return mail


hide_columns(League, "last_tick_at")

#: It finds no row once another version has migrated the database.
_LOCK = (
    update(League)
    .where(STORED.scalar_subquery() == OWN)
    .values(revision=League.revision + bindparam("step"))
    .execution_options(synchronize_session=False, topics=())
)


def _lock(step: int) -> None:
    if not db.session.execute(_LOCK, {"step": step}).rowcount:  # type: ignore[attr-defined]
        require_own_schema(db.session.connection())


@contextmanager
def writing(actor: Actor, now: datetime | None = None, *, changes_facts: bool = True) -> Iterator[Write]:
    """Load and authorise inside it: what was read before the lock may be out of date, and is read again.

    A write that audits nothing stores nothing. Pass `changes_facts=False` for one that only keeps house, unless it
    audits or reassesses after all.
    """
    write = Write(actor, now or clock.now(), changes_facts=changes_facts)
    try:
        _lock(step=1 if changes_facts else 0)
        with write_precedence.taken():
            db.session.expire_all()
            yield write
            if write.accounted_for and write.changes_facts:
                finishing.send(write)
            if write.accounted_for:
                db.session.commit()
    finally:
        db.session.rollback()
