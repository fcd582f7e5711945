"""What keeps the league running: its revision, the audit log, the outbox and the login counters."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, ForeignKey, Index, bindparam, select
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship

from interclub.store.accounts import User
from interclub.store.database import Base, db

#: The audit action by which the demo's database is known.
DEMO_MARK = "demo-accounts-added"


class League(Base):
    """The one row. Every write starts by updating it, so writes take turns. Cached pages go by its revision."""

    __tablename__ = "league"

    id: Mapped[int] = mapped_column(primary_key=True)
    revision: Mapped[int]
    last_tick_at: Mapped[datetime | None]
    #: Signs logins and links on every node, unless the settings give a key.
    secret_key: Mapped[str | None] = mapped_column(deferred=True)
    #: When a person was last erased; each node drops the PDFs that it made before.
    erased_at: Mapped[datetime | None]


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
    last_error: Mapped[str] = mapped_column(default="")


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
