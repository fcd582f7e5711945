"""What cases can be about. A feature subclasses `Forum`, and registers how to find its own with `finder`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from interclub.cases.models import CaseRow
from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.providers import Provider
from interclub.core.users import Role, User, users_with
from interclub.errors import NotFoundError
from interclub.rules.common.cases import CaseKind, Decider, PanelSeat, Procedure, SanctionRules
from interclub.rules.common.deadline import Deadline

TOPICS = ("event", "rating")
_RTN = (Decider.DIRECTOR, Decider.COMMISSION)


@dataclass(frozen=True)
class CaseLink:
    label: str
    endpoint: str
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Occasion:
    """One thing that a case can be opened about."""

    kind: CaseKind
    procedure: Procedure
    #: None if there is no limit.
    deadline: Deadline | None = None
    round: int | None = None
    #: Nothing can have been handed in before it.
    opens_at: datetime | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.round or 0}"

    def is_open(self, at: datetime) -> bool:
        return self.deadline is None or self.deadline.met_by(at)


@dataclass(frozen=True)
class Respondent:
    """A player or a team that can be sanctioned."""

    id: int
    name: str
    #: The numbers of its players who are members.
    members: tuple[str, ...] = ()
    #: None for a team.
    person_id: str | None = None


class Forum(ABC):
    """Making one takes no query of its own, so that a list of cases can have one for each."""

    #: Its topic, a colon and the rest, such as "event:12".
    about: str
    zone: ZoneInfo
    sanctions = SanctionRules()
    #: Of its panel, if it has one.
    seats: Sequence[PanelSeat] = ()
    #: The template that the officials' list of its cases extends. It has a block `page`.
    layout = "cases/layout.html"

    @property
    @abstractmethod
    def page(self) -> CaseLink:
        """Its public page, under a name that the public may see."""

    @property
    def desk(self) -> CaseLink:
        """Its page for officials."""
        return self.page

    def layout_values(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    def occasions(self) -> Sequence[Occasion]:
        """Also those whose time is over."""

    @abstractmethod
    def is_run_by(self, actor: Actor) -> bool:
        """Who runs it sees its cases, and records those that are handed in."""

    @abstractmethod
    def officials(self) -> Sequence[User]:
        """Those of them who get its mail."""

    @abstractmethod
    def corrections(self, case: CaseRow, actor: Actor) -> Sequence[CaseLink]:
        """The pages on which the actor can carry out the decision, or take that back."""

    def is_work_of(self, actor: Actor) -> bool:
        """Whether its cases are on the to-do list of somebody who may see them."""
        return self.is_run_by(actor)

    def advice(self, case: CaseRow) -> str:
        """For whoever decides."""
        return ""

    def respondents(self) -> Sequence[Respondent]:
        return ()

    @property
    def scope(self) -> str:
        """Of a suspension from it."""
        return self.about

    def days_left(self) -> Sequence[date]:
        """Of the rounds that a suspension can still reach."""
        return ()

    def is_decided_by(self, actor: Actor, procedure: Procedure) -> bool:
        """The decision of a panel, a committee or a board is recorded by whoever runs the forum."""
        return actor.has(Role.RTN) if procedure.decided_by in _RTN else self.is_run_by(actor)

    def deciders(self, procedure: Procedure) -> Sequence[User]:
        """The RTN stands in if nobody else would hear of it."""
        return (procedure.decided_by not in _RTN and self.officials()) or users_with([Role.RTN])


def finder(topic: str) -> Provider[[Sequence[str]], Iterable[Forum]]:
    """From keys of that topic to the forums that exist."""
    return Provider(f"forums.{topic}")


def forums_of(abouts: Iterable[str]) -> dict[str, Forum]:
    keys = defaultdict(list)
    for about in set(abouts):
        keys[about.partition(":")[0]].append(about)
    return {forum.about: forum for topic in TOPICS if topic in keys for forum in finder(topic)(keys[topic])}


def forum_of(about: str) -> Forum:
    forum = forums_of([about]).get(about) if about.isprintable() else None
    if forum is None:
        raise NotFoundError(_("There is no such event or rating."))
    return forum
