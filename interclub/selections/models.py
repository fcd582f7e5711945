"""Calls, what is recorded of their candidates, and the applications that wait for their mail to be answered."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from interclub.core.database import Base, EnumText, JSONRecord
from interclub.finance.models import BillRow
from interclub.people.queries.search import plain
from interclub.rules.common.digest import digest
from interclub.rules.selections.call import (
    BoardDecision,
    CallBudget,
    CallInvitation,
    CallReply,
    CandidateKey,
    Particulars,
)
from interclub.rules.selections.settings import CallPreset

#: Event ids by `Criterion.source`.
ChosenEvents = tuple[tuple[str, tuple[int, ...]], ...]


def member_key(person_id: str) -> CandidateKey:
    return digest(("member", person_id))


def team_key(name: str) -> CandidateKey:
    """A team is the same one wherever it plays under that name."""
    return digest(("team", plain(name)))


class CallRow(Base):
    __tablename__ = "selection"
    # A new call must not get the id, and with it the history, of a deleted one.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    preset: Mapped[CallPreset] = mapped_column(JSONRecord(CallPreset))
    starts_on: Mapped[date]
    apply_by: Mapped[date]
    nominate_by: Mapped[date]
    confirm_by: Mapped[date | None]
    seed: Mapped[str]
    #: Who opened it, and hears of the answers.
    officer_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    #: For a criterion that is not here, the championships say which events it reads.
    sources: Mapped[ChosenEvents] = mapped_column(JSONRecord(ChosenEvents), default=())
    budget: Mapped[CallBudget] = mapped_column(JSONRecord(CallBudget), default=CallBudget())
    terms: Mapped[str] = mapped_column(default="")
    captain: Mapped[str] = mapped_column(default="")
    escort: Mapped[str] = mapped_column(default="")
    board_order: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]), default=())
    finished_at: Mapped[datetime | None]
    #: The event that it was entered in. It is no foreign key, since deleting an event deletes what refers to it.
    entered_in: Mapped[int | None]

    @property
    def subject(self) -> str:
        """Its name in the audit log."""
        return f"selection:{self.id}"


class CandidateRow(Base):
    """One who qualifies by a result has no row until something is recorded of them."""

    __tablename__ = "selection_candidate"
    __table_args__ = (UniqueConstraint("call_id", "key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    call_id: Mapped[int] = mapped_column(ForeignKey("selection.id"))
    key: Mapped[str]
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"), index=True)
    team_name: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    language: Mapped[str]
    #: Of their personal link.
    token: Mapped[str] = mapped_column(unique=True)
    applied_on: Mapped[date | None]
    motivation: Mapped[str] = mapped_column(default="")
    nominated_for: Mapped[str] = mapped_column(default="")
    region: Mapped[str] = mapped_column(default="")
    #: The order of the nominations.
    nomination: Mapped[int] = mapped_column(default=0)
    #: The officer's word, which goes before the lists'.
    entered: Mapped[Particulars] = mapped_column(JSONRecord(Particulars), default=Particulars())
    request: Mapped[str] = mapped_column(default="")
    decision: Mapped[BoardDecision | None] = mapped_column(EnumText(BoardDecision))
    reason: Mapped[str] = mapped_column(default="")
    invitation: Mapped[CallInvitation | None] = mapped_column(JSONRecord(CallInvitation))
    reply: Mapped[CallReply | None] = mapped_column(EnumText(CallReply))
    reply_note: Mapped[str] = mapped_column(default="")
    #: Whether the officer has heard that the invitation lapsed.
    lapse_told: Mapped[bool] = mapped_column(default=False)
    #: A JPEG in base 64, so that it is exported with the rest.
    photo: Mapped[str] = mapped_column(default="")
    #: It is online, or the officer has it.
    photo_elsewhere: Mapped[bool] = mapped_column(default=False)
    bill_id: Mapped[int | None] = mapped_column(ForeignKey("bill.id"))
    bill: Mapped[BillRow | None] = relationship(lazy="selectin")

    @property
    def subject(self) -> str:
        return candidate_subject(self.call_id, self.key)

    @property
    def paid_in_time(self) -> int:
        if self.bill is None or self.invitation is None:
            return 0
        # A later refund takes away only what it leaves unpaid, since it may return a later payment.
        return min(self.bill.paid, sum(one.amount for one in self.bill.standing if one.day <= self.invitation.until))


def candidate_subject(call_id: int | str, key: CandidateKey) -> str:
    return f"selection:{call_id}:{key}"


class CallApplicationRow(Base):
    """It counts for nothing until the link in its mail is used."""

    __tablename__ = "selection_application"

    id: Mapped[int] = mapped_column(primary_key=True)
    call_id: Mapped[int] = mapped_column(ForeignKey("selection.id"))
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"))
    email: Mapped[str]
    language: Mapped[str]
    motivation: Mapped[str]
    token: Mapped[str] = mapped_column(unique=True)
    sent_at: Mapped[datetime]
