"""What registering for an event costs, and its deadlines (art. 5, 20.j, 26, 28bis, 49 and 52)."""

from calendar import monthrange
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from interclub.rules.events.settings import PresetSection


class RegistrationRules(PresetSection):
    """They bind the federation's events. A club's own event only starts from them."""

    #: The highest fee in cents, before a surcharge (art. 26.b, 28bis.c).
    fee_cap: Annotated[int, Field(ge=0)] | None = None
    #: Otherwise the fees go to the federation (art. 5).
    paid_to_organiser: bool = False
    #: A surcharge may be asked of those who register in so many days before the start (art. 20.j).
    late_days: Annotated[int, Field(ge=1, le=365)] = 7
    #: Registering and paying end this long before the start (art. 52).
    months_ahead: Annotated[int, Field(ge=0, le=12)] = 0
    #: Whether the form asks for all that art. 52 lists.
    youth_form: bool = False
    #: The youth director gets the field this long before the start (art. 52); 0 for never.
    field_days: Annotated[int, Field(ge=0, le=365)] = 0
    #: Players report in person this long before round 1 (art. 49).
    check_in_minutes: Annotated[int, Field(ge=0, le=1440)] = 0

    def last_closing(self, first_day: date) -> date:
        year, month = divmod(first_day.year * 12 + first_day.month - 1 - self.months_ahead, 12)
        return date(year, month + 1, min(first_day.day, monthrange(year, month + 1)[1]))

    def late_from(self, first_day: date) -> date:
        return first_day - timedelta(self.late_days)

    def field_due(self, first_day: date) -> date | None:
        return first_day - timedelta(self.field_days) if self.field_days else None


@dataclass(frozen=True, slots=True)
class Reduction:
    """With an age on 1 January it applies by itself; without one, to whoever claims it."""

    name: str
    fee: int
    under: int | None = None
    from_age: int | None = None

    @property
    def by_age(self) -> bool:
        return self.under is not None or self.from_age is not None

    def applies(self, age: int | None, claims: Collection[str]) -> bool:
        if not self.by_age:
            return self.name in claims
        return age is not None and age >= (self.from_age or 0) and (self.under is None or age < self.under)


class OnSite(StrEnum):
    """What is announced about paying on site."""

    NO = "no"
    SAME_FEE = "same-fee"
    SURCHARGE = "surcharge"


@dataclass(frozen=True, slots=True)
class EventFees:
    """In cents, as they are announced."""

    base: int = 0
    reductions: tuple[Reduction, ...] = ()
    #: It is asked once, even of somebody who is late and pays on site.
    surcharge: int = 0
    when_late: bool = False
    on_site: OnSite = OnSite.SAME_FEE

    @property
    def is_free(self) -> bool:
        return not (self.base or self.surcharge)

    def reduction(self, age: int | None, claims: Collection[str] = ()) -> Reduction | None:
        """The lowest that applies."""
        return min((one for one in self.reductions if one.applies(age, claims)), key=lambda one: one.fee, default=None)

    def fee(self, age: int | None, claims: Collection[str] = (), *, late: bool = False, on_site: bool = False) -> int:
        reduction = self.reduction(age, claims)
        fee = reduction.fee if reduction else self.base
        # Somebody who plays for free has nothing to pay on site.
        surcharged = (late and self.when_late) or (on_site and fee and self.on_site is OnSite.SURCHARGE)
        return fee + (self.surcharge if surcharged else 0)
