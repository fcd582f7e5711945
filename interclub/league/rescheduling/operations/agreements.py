"""Two clubs agree on another date, hour or venue, as far as the rulebook's `moving` allows."""

from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import require_open
from interclub.league.fixtures.cautions import require_heeded
from interclub.league.models.matches import MatchRow
from interclub.league.models.rescheduling import ChangeRow, change_by_id, changes_of
from interclub.league.rescheduling import queries
from interclub.league.rescheduling.operations import changes
from interclub.league.rescheduling.operations.moving import relocate
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import (
    ChangeKind,
    ChangeState,
    day_in_season,
    latest_agreed_start,
    notice_deadline,
    objection_deadline,
)


def propose(
    actor: Actor,
    match_id: int,
    side: Side,
    starts_at: datetime,
    venue: str = "",
    note: str = "",
    warned: str | None = None,
) -> ChangeRow:
    """An empty venue is the home club's own. A match has one open proposal at most."""
    with writing(actor) as write:
        match, venue = queries.managed_match(actor, match_id, side), prose(venue)
        _require_possible(write, match, starts_at)
        if (starts_at, venue) == (match.starts_at, match.venue):
            raise UserError(_("That is when and where the match is played already."))
        for earlier in changes_of(match, ChangeKind.AGREEMENT, ChangeState.ASKED):
            if (earlier.side, earlier.new_start, earlier.new_venue) == (side, starts_at, venue):
                return earlier
            if queries.standing(earlier, write.now).is_pending:
                raise UserError(_("Another proposal for this match is open. Answer or withdraw that one first."))
            earlier.state = ChangeState.LAPSED
        require_heeded(warned, match.teams, starts_at, venue, match)
        wish = {"new_start": starts_at, "new_venue": venue, "note": prose(note)}
        change = changes.add_change(write, match, ChangeKind.AGREEMENT, side, **wish)
        changes.record(write, change)
        return change


def answer(actor: Actor, change_id: int, *, agree: bool) -> None:
    """The other club's, unless the rules ask for the director's consent. Agreeing moves the match."""
    with writing(actor) as write:
        change, state = change_by_id(change_id), ChangeState.ACCEPTED if agree else ChangeState.REFUSED
        queries.require_answerer(actor, change)
        require_open(actor, change.match.season)
        if change.kind is not ChangeKind.AGREEMENT or change.new_start is None:
            raise UserError(_("The {director} decides on this."))
        if change.state is state:
            return
        changes.require_asked(change)
        change.state, change.answered_at = state, write.now
        if agree:
            _require_possible(write, change.match, change.new_start)
            relocate(write, change.match, change.new_start, change.new_venue, change.note)
        changes.record(write, change)


def object_to(actor: Actor, change_id: int, reason: str) -> None:
    """The RTN's objection puts the match back."""
    with writing(actor) as write:
        change = changes.change_for_rtn(actor, change_id, ChangeKind.AGREEMENT)
        match, rulebook = change.match, change.match.season.rulebook
        if change.state is ChangeState.OBJECTED:
            return
        if not change.in_force:
            raise UserError(_("This agreement is not in force."))
        if not (deadline := objection_deadline(rulebook, match.starts_at)).met_by(write.now):
            limit = figures.deadline(deadline, rulebook.timezone)
            raise UserError(_("An objection had to be made %(deadline)s ({art:calendar-changes}).", deadline=limit))
        changes.require_free(match, change.old_start, write.now)
        change.state, change.objected_at = ChangeState.OBJECTED, write.now
        change.reason = prose(reason, _("Give a reason."))
        relocate(write, match, change.old_start, change.old_venue, change.reason)
        changes.record(write, change)


def _require_possible(write: Write, match: MatchRow, starts_at: datetime) -> None:
    rulebook, moving = match.season.rulebook, match.series.rules.moving
    changes.require_movable(match, write.now)
    if reason := queries.why_not_agreed(match):
        raise UserError(reason)
    if starts_at > latest_agreed_start(moving, match.original_start, match.starts_at):
        raise UserError(_("Clubs may bring a match forward, but not put it off ({art:calendar-changes})."))
    if moving.latest and (starts_at > match.starts_at or not match.is_dated):
        latest = day_in_season(moving.latest, match.season.first_day)
        if rulebook.day_of(starts_at) > latest:
            raise UserError(_("A match can be put off until %(day)s at the latest.", day=figures.day(latest)))
    if (cup := match.season.knockout) and rulebook.day_of(starts_at) > (last := cup.last_day_of(match.round)):
        raise UserError(_("This round of the cup must be played by %(day)s.", day=figures.day(last)))
    changes.require_free(match, starts_at, write.now)
    deadline = notice_deadline(rulebook, moving, match.starts_at, starts_at)
    if not deadline.met_by(write.now) and not write.actor.has(Role.RTN):
        limit = figures.deadline(deadline, rulebook.timezone)
        raise UserError(
            _("For that date, both clubs had to agree %(deadline)s ({art:calendar-changes}).", deadline=limit)
        )
