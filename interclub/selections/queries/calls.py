"""Finds calls and candidates, and says who may run them."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from sqlalchemy import Select, exists, false, or_, select

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, wording
from interclub.core.models import AuditEntry
from interclub.core.rule_files import RuleFileKind, own_files
from interclub.core.users import Role, User, users_with
from interclub.errors import ForbiddenError, NotFoundError
from interclub.events.queries import roster
from interclub.events.queries.access import organises_for
from interclub.people.personal_links import opened_by
from interclub.people.queries.initials import Initials
from interclub.people.queries.search import stored_id
from interclub.rules.events.event import EventPlayer
from interclub.seasons.zones import local_today
from interclub.selections.models import CallApplicationRow, CallRow, CandidateRow, candidate_subject, member_key

#: How long an application waits for the link in its mail to be used.
APPLICATION_LIFETIME = timedelta(days=2)
MAX_SHOWN = 20
MIN_QUERY_LENGTH = 3


def runs_calls(actor: Actor) -> bool:
    """Whoever runs the federation's events."""
    return organises_for(actor, None)


def require_officer(actor: Actor) -> None:
    if not runs_calls(actor):
        raise ForbiddenError(_("Your account does not have the role that this needs."))


def has_calls() -> bool:
    return bool(db.session.scalar(select(exists().select_from(CallRow))))


def makes_selections() -> bool:
    """The built-in presets are a federation's, so any other league sees nothing until it adds its own."""
    return bool(wording.current().federation or has_calls() or own_files(RuleFileKind.SELECTION))


def all_calls() -> Select[CallRow]:
    return select(CallRow).order_by(CallRow.finished_at.is_not(None), CallRow.starts_on.desc(), CallRow.id)


def call_by_id(call_id: int) -> CallRow:
    row = db.session.get(CallRow, call_id)
    if row is None:
        raise NotFoundError(_("There is no such selection."))
    return row


def takes_applications(row: CallRow) -> bool:
    return row.preset.takes_applications and not row.finished_at and local_today() <= row.apply_by


def officers_of(row: CallRow) -> Sequence[User]:
    opener = db.session.get(User, row.officer_id) if row.officer_id else None
    return [opener] if opener and runs_calls(Actor.of(opener)) else users_with([Role.RTN])


def candidate_by_token(token: str) -> CandidateRow:
    return opened_by(CandidateRow, token)


def application_by_token(token: str) -> CallApplicationRow | None:
    recent = CallApplicationRow.sent_at > clock.now() - APPLICATION_LIFETIME
    query = select(CallApplicationRow).filter_by(token=token).where(recent)
    return db.session.scalar(query)


def candidate_subjects(person_ids: Collection[str]) -> list[str]:
    """Under which the audit log has these people, also in calls that were deleted."""
    own = (AuditEntry.subject.like(candidate_subject("%", member_key(one))) for one in person_ids)
    return list(db.session.scalars(select(AuditEntry.subject).where(or_(false(), *own)).distinct()))


def addresses_of_others(person_ids: Collection[str]) -> set[str]:
    """A parent or a coach gives one address for several players, so its mail is not that of any one of them."""
    return set(db.session.scalars(select(CandidateRow.email).where(CandidateRow.person_id.not_in(person_ids))))


def member(number: str) -> EventPlayer | None:
    return next(iter(roster.by_number([stored_id(number)]).values()), None)


def members_named(text: str, *, for_public: bool) -> list[EventPlayer]:
    """The public finds somebody who is shown by initials by their number only."""
    if exact := member(text):
        return [exact]
    found = roster.search(text)[0] if len(text.strip()) >= MIN_QUERY_LENGTH else []
    hidden = Initials() if for_public else ()
    return [one for one in found if str(one.person_id) not in hidden][:MAX_SHOWN]


def public_name(player: EventPlayer) -> str:
    return player.name if not player.person_id else Initials().text(player.name)


def candidate_name(row: CandidateRow) -> str:
    """As the public sees it."""
    player = member(row.person_id) if row.person_id else None
    return public_name(player) if player else row.team_name
