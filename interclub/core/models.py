"""The tables under every feature: revision, audit log, outbox, tasks, rate counters, uploads and erasable text."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, ForeignKey, Index, bindparam, false, func, select
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, declared_attr, joinedload, mapped_column, relationship

from interclub.core.database import BUSY_SECONDS, Base, EnumText, JSONRecord, db
from interclub.core.identity import Identity
from interclub.core.mail_causes import MailCause, explained
from interclub.core.users import User

#: The audit action by which the demo's database is known.
DEMO_MARK = "demo-accounts-added"
#: A task that is silent for longer has died. One that lives may have to wait its turn to write.
HEARTBEAT_TIMEOUT = timedelta(seconds=BUSY_SECONDS + 10)


class TaskRow(Base):
    """A task that has started, and is neither finished nor cancelled. One that failed stays until the next."""

    __tablename__ = "task"

    #: What it works on, such as "draw:3". Only one task at a time has this key.
    key: Mapped[str] = mapped_column(primary_key=True)
    #: Tells this run from an earlier one with the same key.
    token: Mapped[str]
    percent: Mapped[int]
    heartbeat_at: Mapped[datetime]
    #: Why it failed, for the user; empty if that is only in the log. None unless it has failed.
    error: Mapped[str | None]

    def is_alive(self, now: datetime) -> bool:
        return self.error is None and now - self.heartbeat_at <= HEARTBEAT_TIMEOUT


class League(Base):
    """The one row. Every write starts by updating it, so writes take turns."""

    __tablename__ = "league"

    id: Mapped[int] = mapped_column(primary_key=True)
    revision: Mapped[int]
    last_tick_at: Mapped[datetime | None]
    #: Signs logins and links on every node, unless the settings give a key.
    secret_key: Mapped[str | None] = mapped_column(deferred=True)
    #: When a person was last erased; each node drops the PDFs that it made before.
    erased_at: Mapped[datetime | None]
    identity: Mapped[Identity | None] = mapped_column(JSONRecord(Identity))
    #: A PNG.
    logo: Mapped[bytes | None] = mapped_column(deferred=True)


class PersonalChange(Base):
    """The values of a change that holds names or addresses; unlike the log itself, they can be erased."""

    __tablename__ = "audit_personal"

    id: Mapped[int] = mapped_column(ForeignKey("audit.id"), primary_key=True)
    before: Mapped[dict[str, Any]]
    after: Mapped[dict[str, Any]]


class AuditEntry(Base):
    __tablename__ = "audit"
    __table_args__ = (Index(None, "actor_id", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    #: None for the command line and the scheduler.
    actor_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    #: The object that changed, such as "match:12".
    subject: Mapped[str] = mapped_column(index=True)
    action: Mapped[str]
    before: Mapped[dict[str, Any]]
    after: Mapped[dict[str, Any]]
    actor: Mapped[User | None] = relationship(lazy="selectin")
    personal: Mapped[PersonalChange | None] = relationship(lazy="selectin")


class Mail(Base):
    __tablename__ = "outbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    created_at: Mapped[datetime]
    recipient: Mapped[str]
    subject: Mapped[str]
    body: Mapped[str]
    attempts: Mapped[int] = mapped_column(default=0)
    #: None once it is sent or given up. A worker claims a mail by moving this on.
    next_attempt_at: Mapped[datetime | None] = mapped_column(index=True)
    sent_at: Mapped[datetime | None]
    #: Why the last attempt failed, and what the server or the connection said.
    cause: Mapped[MailCause | None] = mapped_column(EnumText(MailCause))
    last_error: Mapped[str] = mapped_column(default="")
    #: It waits because the server is down or refuses the sender, until some mail goes through.
    held: Mapped[bool] = mapped_column(default=False, server_default=false(), index=True)
    #: How often a refusal of this mail stopped the queue. It then goes last, in case the mail itself is the cause.
    stops: Mapped[int] = mapped_column(default=0, server_default="0")
    #: Its reader is waiting for it, so it goes ahead of the queue.
    urgent: Mapped[bool] = mapped_column(default=False, server_default=false())

    @property
    def failure(self) -> str:
        """In the reader's language; empty unless the last attempt failed."""
        return explained(self.cause, self.last_error)


class RateCounter(Base):
    __tablename__ = "rate_counter"

    key: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    expires_at: Mapped[datetime] = mapped_column(index=True)


class PendingUpload(Base):
    """A list between its preview and its import."""

    __tablename__ = "pending_upload"

    token: Mapped[str] = mapped_column(primary_key=True)
    source: Mapped[str]
    at: Mapped[datetime]
    content: Mapped[bytes]


def league() -> League:
    return db.session.get_one(League, 1)


def identity() -> Identity:
    return db.session.scalar(select(League.identity)) or Identity()


def demo_folder(connection: Connection) -> str | None:
    """The data folder in which this database was built as the demo; None for a real league's."""
    mark = connection.scalar(select(AuditEntry.after).where(AuditEntry.action == DEMO_MARK).limit(1))
    return None if mark is None else str(mark.get("folder"))


_CHANGES = (
    select(AuditEntry)
    .where(AuditEntry.subject.in_(bindparam("subjects", expanding=True)))
    .options(joinedload(AuditEntry.actor).lazyload(User.grants), joinedload(AuditEntry.personal))
    .order_by(AuditEntry.id.desc())
)


def changes_to(*subjects: str) -> Sequence[AuditEntry]:
    """Latest first."""
    return db.session.scalars(_CHANGES, {"subjects": subjects}).all()


class Prose(Base):
    """Free text of an append-only row. It is kept apart, so that an erasure can mask a name in it."""

    __tablename__ = "prose"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


class HasProse:
    """A mixin for an append-only row with one free text, which the row names by `prose_attribute`."""

    #: None if the text is empty.
    prose_id: Mapped[int | None] = mapped_column(ForeignKey("prose.id"))

    @declared_attr
    @classmethod
    def prose(cls) -> Mapped[Prose | None]:
        return relationship(Prose, lazy="joined")


def prose_attribute() -> hybrid_property[str]:
    """Give the text as an attribute, which works like a column in a constructor, on a row and in a query."""

    def read(row: HasProse) -> str:
        return row.prose.text if row.prose else ""

    def write(row: HasProse, text: str) -> None:
        row.prose = Prose(text=text) if text else None

    def column(model: type[HasProse]) -> ColumnElement[str]:
        text = select(Prose.text).where(Prose.id == model.prose_id).correlate_except(Prose)
        return func.coalesce(text.scalar_subquery(), "")

    return hybrid_property(read, write, expr=column)
