"""The organiser's report, and the reminders of it."""

from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base


class EventReportRow(Base):
    """Earlier versions are in the audit log."""

    __tablename__ = "event_report"

    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), primary_key=True)
    text: Mapped[str] = mapped_column(default="")
    #: Of its first version.
    sent_at: Mapped[datetime | None]
    #: The director asks for none.
    waived: Mapped[bool] = mapped_column(default=False)
    #: The due days of which the organiser was told, beforehand and afterwards. New dates bring new reminders.
    reminded_of: Mapped[date | None]
    chased_for: Mapped[date | None]
