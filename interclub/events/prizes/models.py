"""The prizes that an organiser offers. Who wins them is worked out from the final standings."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, JSONRecord


class EventPrizeRow(Base):
    __tablename__ = "event_prize"

    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), primary_key=True)
    #: The key of a `PrizeRanking`.
    ranking: Mapped[str] = mapped_column(primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    cash: Mapped[int]
    goods: Mapped[str]
    goods_value: Mapped[int]


class PrizeTermsRow(Base):
    __tablename__ = "event_prize_terms"

    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), primary_key=True)
    #: Whether players with the same score share, rather than go by tie-break.
    shared: Mapped[bool]
    #: Net of refunds, and without those that registration counts.
    other_fees: Mapped[int]
    subsidy: Mapped[int]
    #: The entrants who take no prize.
    passed_over: Mapped[tuple[int, ...]] = mapped_column(JSONRecord(tuple[int, ...]))
