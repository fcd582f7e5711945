"""The tournaments that are registered for the rating: how each stands, and what it lacks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from sqlalchemy import ColumnElement, Select, select, true

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, User, users_with
from interclub.errors import ForbiddenError, NotFoundError
from interclub.events.models import EventRow, load_events
from interclub.events.queries.access import organises_for
from interclub.events.systems.base import system_of
from interclub.league.entries.queries.club import OverdueReturn
from interclub.people.models.people import Person
from interclub.rating.labels import pace_problem
from interclub.rating.models import RatingReturn, RatingUpload
from interclub.rating.queries.pace import event_problems, exempt_events, highest_rating, participants, round_days
from interclub.rating.queries.register import OFFICERS, current_rules
from interclub.rules.common.time_control import TimeControl
from interclub.rules.events.event import Event
from interclub.rules.rating.returns import PaceProblem, due_day, rating_ceiling
from interclub.rules.rating.settings import RatingRules, months_before
from interclub.seasons.zones import day_of, local_today

#: How far back the pages list tournaments that nobody registered.
MONTHS_LISTED = 12
#: Of the players that a message names.
MAX_NAMED = 10


class ReturnState(StrEnum):
    PLANNED = "planned"
    DUE = "due"
    OVERDUE = "overdue"
    RECEIVED = "received"
    #: An event that art. 12.a keeps out of the rating, so that nothing is due.
    INELIGIBLE = "ineligible"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Particulars:
    """What art. 12.b asks of a tournament. An event that is run here has them already."""

    name: str
    #: Of each round.
    days: tuple[date, ...]
    arbiter: str
    time_control: TimeControl | None
    youth: bool = False


@dataclass(frozen=True)
class Registered:
    row: RatingReturn
    about: Particulars
    #: The last day on which the results are in time.
    due: date
    #: The lowest rating for which the time control is too fast.
    ceiling: int | None
    event: Event | None = None
    problems: Sequence[PaceProblem] = ()

    def state(self, today: date | None = None) -> ReturnState:
        today = today or local_today()
        if self.row.cancelled_at:
            return ReturnState.CANCELLED
        if self.problems:
            return ReturnState.INELIGIBLE
        if self.row.received_at:
            return ReturnState.RECEIVED
        if today > self.due:
            return ReturnState.OVERDUE
        return ReturnState.DUE if today > self.about.days[-1] else ReturnState.PLANNED

    @property
    def came_late(self) -> bool:
        return bool(self.row.received_at and day_of(self.row.received_at) > self.due)

    @property
    def is_binding(self) -> bool:
        """Whether only an officer can still put it off or cancel it. One that was registered late may be mistyped."""
        return self.state() is ReturnState.OVERDUE and day_of(self.row.registered_at) <= self.due


def event_particulars(row: EventRow, event: Event) -> Particulars:
    youth = bool(event.championship and event.championship.is_youth)
    return Particulars(event.name, round_days(row, event), event.arbiter, event.preset.play.time_control, youth)


def described(rows: Sequence[RatingReturn]) -> list[Registered]:
    """In as many queries as one takes."""
    if not rows:
        return []
    rules, events = current_rules(), load_events([row.event for row in rows if row.event])
    return [_registered(rules, row, events.get(row.event_id or 0)) for row in rows]


def _registered(rules: RatingRules, row: RatingReturn, event: Event | None) -> Registered:
    if row.event and event:
        about, problems = event_particulars(row.event, event), event_problems(rules, row.event, event)
    else:
        about, problems = Particulars(row.name, row.days, row.arbiter, row.time_control, row.youth), []
    ceiling = rating_ceiling(rules, about.time_control.minutes_for()) if about.time_control else None
    return Registered(row, about, due_day(rules, about.days[-1], youth=about.youth), ceiling, event, problems)


def returns_where(*conditions: ColumnElement[bool]) -> list[Registered]:
    return described(db.session.scalars(select(RatingReturn).where(*conditions).order_by(RatingReturn.id)).all())


def outstanding(*conditions: ColumnElement[bool]) -> list[Registered]:
    return returns_where(RatingReturn.received_at.is_(None), RatingReturn.cancelled_at.is_(None), *conditions)


def overdue_by_club(today: date, club_ids: Collection[int] | None = None) -> dict[int, list[OverdueReturn]]:
    """Art. 30.c."""
    found: dict[int, list[OverdueReturn]] = {}
    for one in outstanding(true() if club_ids is None else RatingReturn.club_id.in_(club_ids)):
        if one.row.club_id is not None and one.state(today) is ReturnState.OVERDUE:
            found.setdefault(one.row.club_id, []).append(OverdueReturn(one.row.id, one.about.name, one.due))
    return found


def return_of_event(event_id: int) -> RatingReturn | None:
    return db.session.scalar(select(RatingReturn).filter_by(event_id=event_id))


def return_of_upload(upload: RatingUpload) -> RatingReturn | None:
    return db.session.scalar(select(RatingReturn).filter_by(upload_id=upload.id))


def own_return(actor: Actor, return_id: int) -> Registered:
    row = db.session.get(RatingReturn, return_id)
    if row is None:
        raise NotFoundError(_("There is no such tournament."))
    if not (actor.has(*OFFICERS) or organises_for(actor, row.club_id)):
        raise ForbiddenError(_("Your account does not run this event."))
    return described([row])[0]


def _seen_by(actor: Actor, model: type[RatingReturn | EventRow]) -> ColumnElement[bool]:
    if actor.has(*OFFICERS) or organises_for(actor, None):
        return true()
    return model.club_id.in_(actor.clubs(Role.CLUB, Role.ORGANISER))


def listing(actor: Actor | None = None) -> Select[RatingReturn]:
    """An actor gets their own, with those that lack results first. The public gets the latest receipts first."""
    query = select(RatingReturn).order_by(RatingReturn.cancelled_at.is_not(None))
    waits, latest = RatingReturn.received_at.is_(None), (RatingReturn.received_at.desc(), RatingReturn.id.desc())
    return (
        query.where(_seen_by(actor, RatingReturn)).order_by(waits.desc(), *latest)
        if actor
        else query.order_by(waits, *latest)
    )


def unregistered_events(actor: Actor) -> list[EventRow]:
    """Return the rated events that are not finished and not registered."""
    registered = select(RatingReturn.event_id).where(RatingReturn.event_id.is_not(None))
    query = select(EventRow).where(
        _seen_by(actor, EventRow), EventRow.finished_at.is_(None), EventRow.id.not_in(registered)
    )
    return [row for row in db.session.scalars(query.order_by(EventRow.first_day, EventRow.id)) if row.preset.rated]


def other_uploads() -> Sequence[RatingUpload]:
    """Return the recent files that the ratings officer added without a registration."""
    registered = select(RatingReturn.upload_id).where(RatingReturn.upload_id.is_not(None))
    recent = RatingUpload.last_day >= months_before(local_today(), MONTHS_LISTED)
    query = select(RatingUpload).where(recent, RatingUpload.id.not_in(registered))
    return db.session.scalars(query.order_by(RatingUpload.uploaded_at.desc(), RatingUpload.id)).all()


def organisers_of(row: RatingReturn) -> Sequence[User]:
    roles = [Role.ORGANISER] if row.club_id is None else [Role.CLUB, Role.ORGANISER]
    return users_with(roles, row.club_id) or officers()


def officers() -> Sequence[User]:
    return users_with([Role.RATINGS]) or users_with([Role.RTN])


def why_not_rated(row: EventRow, event: Event) -> list[str]:
    """Return how an event that is marked as rated breaks art. 12.a, naming its strongest player."""
    if (
        not event.preset.rated
        or row.id in exempt_events()
        or not (problems := event_problems(current_rules(), row, event))
    ):
        return []
    strongest = max(participants(row, event), key=highest_rating, default=None)
    return [pace_problem(problem, strongest.name if strongest else "") for problem in problems]


def event_ceiling(event: Event) -> int | None:
    control = event.preset.play.time_control
    return rating_ceiling(current_rules(), control.minutes_for()) if control and event.preset.rated else None


def event_gaps(event: Event) -> list[str]:
    """Return what an event must have before it can be registered."""
    gaps = []
    if not (event.preset.rated and system_of(event.preset).may_be_rated(event.preset)):
        gaps.append(_("The event's settings do not mark it as rated."))
    if not event.arbiter:
        gaps.append(_("The event has no chief arbiter."))
    if not event.preset.play.time_control:
        gaps.append(_("The event has no time control."))
    return gaps


def has_results(one: Registered) -> bool:
    return bool(one.row.event.finished_at if one.row.event else one.row.upload)


def gaps_of(one: Registered) -> list[str]:
    """Return what keeps the results from being complete (art. 12.b)."""
    gaps, without_id, row = [], [], one.row
    if row.event and one.event:
        gaps = event_gaps(one.event)
        without_id = [player.name for player in participants(row.event, one.event) if not player.fide_id]
    elif row.upload:
        if unmatched := [player.name for player in row.upload.unmatched]:
            gaps.append(_("These players have no member number: %(names)s.", names=_some(unmatched)))
        known = fide_ids(row.upload)
        without_id = [player.name for player in row.upload.players if player.number not in known]
    if row.fide_rated and without_id:
        gaps.append(_("It is rated by FIDE, but these players have no FIDE id: %(names)s.", names=_some(without_id)))
    return gaps


def _some(names: Sequence[str]) -> str:
    return "; ".join([*names[:MAX_NAMED], *(["…"] if names[MAX_NAMED:] else [])])


def fide_ids(upload: RatingUpload) -> dict[int, int]:
    """By starting number: the member's own, or else the file's."""
    members = [player.person_id for player in upload.players if player.person_id]
    known = dict(db.session.execute(select(Person.id, Person.fide_id).where(Person.id.in_(members))).all())
    found = {}
    for player in upload.players:
        written = (
            int(player.written_id) if player.written_id.isdecimal() and player.written_id != player.person_id else 0
        )
        if fide_id := known.get(player.person_id or "") or written:
            found[player.number] = fide_id
    return found
