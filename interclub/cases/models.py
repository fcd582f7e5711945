"""Cases with their statements and votes, and the panels that decide them."""

from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from interclub.core.database import Base, EnumText, JSONRecord
from interclub.finance.models import BillRow
from interclub.rules.common.cases import DECISIONS, CaseKind, DisputeOutcome, PanelVote, Procedure, SanctionKind
from interclub.rules.common.deadline import Deadline


class CaseColumns:
    """What any case has, a league's dispute too. `operations.steps` changes them."""

    #: When it was sent, which for a letter is before it was recorded.
    at: Mapped[datetime]
    text: Mapped[str]
    outcome: Mapped[DisputeOutcome | None] = mapped_column(EnumText(DisputeOutcome))
    ended_at: Mapped[datetime | None]
    reason: Mapped[str] = mapped_column(default="")


class CaseRow(CaseColumns, Base):
    """Its party needs no account. It is a `MailReader`."""

    __tablename__ = "case_file"
    # A new case must not get the id, and with it the history, of a deleted one.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    #: The key of its `Forum`, such as "event:12".
    about: Mapped[str] = mapped_column(index=True)
    kind: Mapped[CaseKind] = mapped_column(EnumText(CaseKind))
    procedure: Mapped[Procedure] = mapped_column(JSONRecord(Procedure))
    round: Mapped[int | None]
    #: The case whose decision is taken to the disputes commission.
    against_id: Mapped[int | None] = mapped_column(ForeignKey("case_file.id"))
    #: The party: who filed it, or would be sanctioned.
    name: Mapped[str]
    email: Mapped[str] = mapped_column(default="")
    language: Mapped[str]
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))
    #: Of the party's link. None once they are erased.
    token: Mapped[str | None] = mapped_column(unique=True)
    #: One that came through the public form is no case until then.
    confirmed: Mapped[bool]
    #: The tournament director who attests the results of an objection (art. 12.h).
    attested_by: Mapped[str] = mapped_column(default="")
    sanction: Mapped[SanctionKind | None] = mapped_column(EnumText(SanctionKind))
    #: The id of the forum's `Respondent`.
    respondent: Mapped[int | None]
    fine: Mapped[int | None]
    bill_id: Mapped[int | None] = mapped_column(ForeignKey("bill.id"))
    bill: Mapped[BillRow | None] = relationship()
    #: The last day of a suspension. Without it, it lasts for the rest of the event.
    until: Mapped[date | None]
    #: While it is in force: the members for whom it has recorded a bar, and its days.
    barred: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]), default=())
    barred_from: Mapped[date | None]
    barred_until: Mapped[date | None]
    #: The first moment at which the party's view, and the decision, are late.
    answer_before: Mapped[datetime | None]
    due_before: Mapped[datetime | None]
    #: None once the reminder is sent.
    remind_at: Mapped[datetime | None]
    #: It was allowed, and nobody has said yet that what follows from that is done.
    to_carry_out: Mapped[bool] = mapped_column(default=False)
    statements: Mapped[list["CaseStatement"]] = relationship(
        cascade="all, delete-orphan", order_by=lambda: CaseStatement.id
    )
    votes: Mapped[list["CaseVote"]] = relationship(cascade="all, delete-orphan", order_by=lambda: CaseVote.seat)
    against: Mapped["CaseRow | None"] = relationship(remote_side=lambda: CaseRow.id, back_populates="appeals")
    appeals: Mapped[list["CaseRow"]] = relationship(back_populates="against", order_by=lambda: CaseRow.id)

    @property
    def subject(self) -> str:
        return f"case:{self.id}"

    @property
    def sender(self) -> str:
        """Whoever reads its mail. A sanction's name may be a team's, and its address the captain's."""
        return self.email if (self.against or self).sanction else self.name

    @property
    def is_decided(self) -> bool:
        return self.outcome in DECISIONS

    @property
    def answer_deadline(self) -> Deadline | None:
        return Deadline(self.answer_before, inclusive=False) if self.answer_before else None

    @property
    def due(self) -> Deadline | None:
        return Deadline(self.due_before, inclusive=False) if self.due_before else None

    @property
    def standing_appeal(self) -> "CaseRow | None":
        return next((one for one in self.appeals if one.outcome is not DisputeOutcome.WITHDRAWN), None)

    @property
    def is_overturned(self) -> bool:
        return any(one.outcome is DisputeOutcome.ALLOWED for one in self.appeals)

    @property
    def is_in_force(self) -> bool:
        return self.outcome is DisputeOutcome.ALLOWED and not self.is_overturned

    def awaits_view(self, now: datetime) -> bool:
        """Art. 14: the party has been invited to give its view of a sanction, and still may."""
        deadline = self.answer_deadline
        heard = any(one.by_party for one in self.statements)
        return bool(deadline and deadline.met_by(now) and not heard and not self.outcome)


class CaseStatement(Base):
    __tablename__ = "case_statement"

    id: Mapped[int] = mapped_column(primary_key=True)
    case_id: Mapped[int] = mapped_column(ForeignKey("case_file.id"), index=True)
    at: Mapped[datetime]
    name: Mapped[str]
    text: Mapped[str]
    by_party: Mapped[bool] = mapped_column(default=False)
    #: It is the reason for which the case was reopened.
    reopens: Mapped[bool] = mapped_column(default=False)


class CaseVote(Base):
    __tablename__ = "case_vote"

    case_id: Mapped[int] = mapped_column(ForeignKey("case_file.id"), primary_key=True)
    #: Its place in `Procedure.seats`, and who held it then.
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str]
    vote: Mapped[PanelVote] = mapped_column(EnumText(PanelVote))


class PanelMember(Base):
    __tablename__ = "case_panel"

    about: Mapped[str] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str]
