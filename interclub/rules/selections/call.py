"""A call and its candidates, as frozen records."""

from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum

from interclub.rules.common.bars import IN_SELECTION, Contest, championship_scope
from interclub.rules.selections.settings import CallPreset

#: Names a candidate within a call.
CandidateKey = str


@dataclass(frozen=True, slots=True)
class Ground:
    """A sentence for the reader's language. `text` is a message of the catalogues."""

    text: str
    values: tuple[tuple[str, str | int | date], ...] = ()


def ground(text: str, **values: str | int | date) -> Ground:
    return Ground(text, tuple(values.items()))


class BoardDecision(StrEnum):
    """An exception (art. 1.c)."""

    WAIVE = "waive"
    PLACE = "place"
    EXCLUDE = "exclude"
    REFUSE = "refuse"


class CallReply(StrEnum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class InvitationState(StrEnum):
    NONE = "none"
    OPEN = "open"
    #: Something is still needed to make it final.
    ACCEPTED = "accepted"
    CONFIRMED = "confirmed"
    DECLINED = "declined"
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"

    @property
    def holds_place(self) -> bool:
        return self in (InvitationState.OPEN, InvitationState.ACCEPTED, InvitationState.CONFIRMED)


@dataclass(frozen=True, slots=True)
class CallInvitation:
    #: The key of its criterion; empty for a place that the board gave.
    criterion: str
    #: The last day, which counts in full.
    until: date
    #: The estimate that it named, in cents.
    owed: int = 0


@dataclass(frozen=True, slots=True)
class Particulars:
    """What the conditions and the ranking read. None is not known."""

    nationality: str | None = None
    #: 0 for the unrated.
    fide_rating: int | None = None
    active: bool | None = None
    federation: str | None = None
    #: Whether they live in the country since the day that the conditions name.
    resident: bool | None = None
    games: int | None = None
    played_championship: bool | None = None


@dataclass(frozen=True, slots=True)
class CallCandidate:
    key: CandidateKey
    name: str
    particulars: Particulars = Particulars()
    is_member: bool = True
    #: On the day of the start.
    barred: bool = False
    sex: str = ""
    #: On 1 January of the year of the start.
    age: int | None = None
    born: date | None = None
    title: str = ""
    previous_rating: int = 0
    national_rating: int = 0
    #: On the FIDE list of January.
    january_federation: str = ""
    applied_on: date | None = None
    is_motivated: bool = False
    #: The key of a criterion. Under one that reads results, it is the officer's word on who qualified.
    nominated_for: str = ""
    region: str = ""
    decision: BoardDecision | None = None
    invitation: CallInvitation | None = None
    reply: CallReply | None = None
    has_photo: bool = False
    #: By the invitation's last day, in cents.
    paid: int = 0
    #: The name of the other call in which they have used a place that is given once.
    used_in: str = ""

    @property
    def fide_rating(self) -> int:
        return self.particulars.fide_rating or 0

    @property
    def higher_rating(self) -> int:
        return max(self.fide_rating, self.national_rating)


@dataclass(frozen=True, slots=True)
class Finisher:
    candidate: CandidateKey
    #: Shared by those whom nothing parts.
    rank: int
    #: The rating that the event used.
    rating: int = 0
    female: bool = False
    may_hold_title: bool = True
    #: The age limit of their category; 0 without one.
    category: int = 0


@dataclass(frozen=True, slots=True)
class FinalStandings:
    event: str
    finishers: tuple[Finisher, ...]


@dataclass(frozen=True, slots=True)
class CallBudget:
    """In cents."""

    #: For one player, by the key of the cost.
    amounts: tuple[tuple[str, int], ...] = ()
    #: The most that the federation pays in all; None for no limit.
    limit: int | None = None
    #: Free stays in each age category.
    lodgings: int = 0


@dataclass(frozen=True)
class Call:
    preset: CallPreset
    starts_on: date
    apply_by: date
    nominate_by: date
    confirm_by: date | None = None
    #: Drawn once. Every lot follows from it.
    seed: str = ""
    #: Those who are nominated stand in the order of their nominations.
    candidates: tuple[CallCandidate, ...] = ()
    #: By `Criterion.source`, the latest first.
    results: Mapping[str, tuple[FinalStandings, ...]] = field(default_factory=dict)
    #: The members of each regional federation on 1 January.
    regions: Mapping[str, int] = field(default_factory=dict)
    budget: CallBudget = field(default_factory=CallBudget)
    #: The captain's board order, if there is one.
    order: tuple[CandidateKey, ...] = ()


def contest_of(preset: CallPreset) -> Contest:
    """Whoever is suspended from a championship gets no place in it either."""
    if preset.event and preset.event.championship:
        return replace(IN_SELECTION, scopes=IN_SELECTION.scopes | {championship_scope(preset.event.championship)})
    return IN_SELECTION


def list_day(preset: CallPreset, starts_on: date, apply_by: date) -> date:
    """The lists that are current on this day count (art. 11.b and 39.3)."""
    return apply_by if preset.list_months is None else months_before(starts_on, preset.list_months)


def months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def usual_dates(preset: CallPreset, starts_on: date, events_ended: date | None) -> tuple[date, date, date | None]:
    """The last days to apply, to nominate and to confirm (art. 20 and 65)."""
    deadlines = preset.deadlines
    apply_by = starts_on - timedelta(deadlines.apply or 0)
    if deadlines.apply_after_events is not None and events_ended:
        apply_by = min(starts_on, events_ended + timedelta(deadlines.apply_after_events))
    nominate_by = apply_by if deadlines.nominate is None else starts_on - timedelta(deadlines.nominate)
    return apply_by, nominate_by, None if deadlines.confirm is None else starts_on - timedelta(deadlines.confirm)


def answer_by(call: Call, today: date) -> date:
    """The last day of an invitation that is sent today (art. 20.d and 67)."""
    if call.confirm_by and today < call.confirm_by:
        return call.confirm_by
    return max(today, min(today + timedelta(call.preset.deadlines.answer), call.starts_on))


def invitation_of(preset: CallPreset, candidate: CallCandidate) -> CallInvitation | None:
    """One for a place that is given once is void when they have taken that place elsewhere (art. 61)."""
    invitation = candidate.invitation
    criterion = preset.criterion(invitation.criterion) if invitation else None
    return None if criterion and criterion.once and candidate.used_in and not candidate.reply else invitation


def lacks_photo(preset: CallPreset, candidate: CallCandidate) -> bool:
    return bool(preset.confirming.photo) and not candidate.has_photo


def invitation_state(preset: CallPreset, candidate: CallCandidate, today: date) -> InvitationState:
    if candidate.reply in (CallReply.DECLINED, CallReply.WITHDRAWN):
        return InvitationState(candidate.reply.value)
    invitation = invitation_of(preset, candidate)
    if invitation is None:
        return InvitationState.NONE
    if candidate.reply and candidate.paid >= invitation.owed and not lacks_photo(preset, candidate):
        return InvitationState.CONFIRMED
    if today > invitation.until:
        return InvitationState.LAPSED
    return InvitationState.ACCEPTED if candidate.reply else InvitationState.OPEN
