"""A postponement for players on national duty (art. 29.e)."""

from collections.abc import Iterable
from datetime import date

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.models.matches import MatchRow
from interclub.league.models.rescheduling import ChangeRow, changes_of
from interclub.league.rescheduling import queries
from interclub.league.rescheduling.operations import changes
from interclub.league.rescheduling.operations.moving import relocate
from interclub.league.rescheduling.queries import listed_players, reserve_dates
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import ChangeKind, ChangeState, request_deadline


def ask(actor: Actor, match_id: int, side: Side, players: Iterable[str], entered_on: date, event: str) -> ChangeRow:
    """`entered_on` is the day on which the players were entered for the event."""
    with writing(actor) as write:
        match, named = queries.managed_match(actor, match_id, side), tuple(sorted(set(players)))
        changes.require_movable(match, write.now)
        if reason := queries.why_not_postponed(match, side):
            raise UserError(reason)
        _require_players(match, side, named)
        _require_in_time(write, match, entered_on)
        for earlier in changes_of(match, ChangeKind.POSTPONEMENT, ChangeState.ASKED):
            if (earlier.side, earlier.players, earlier.entered_on) == (side, named, entered_on):
                return earlier
            if earlier.side is side:
                raise UserError(_("The club has asked already. Withdraw that request first."))
        grounds = {"players": named, "entered_on": entered_on, "note": prose(event, _("Name the tournament."))}
        change = changes.add_change(write, match, ChangeKind.POSTPONEMENT, side, **grounds)
        changes.record(write, change)
        return change


def grant(actor: Actor, change_id: int, day: date, seen: str | None = None) -> None:
    """The match starts at the usual hour. It leaves a central round for the home club's venue."""
    with writing(actor) as write:
        change = changes.change_for_rtn(actor, change_id, ChangeKind.POSTPONEMENT)
        match, rulebook = change.match, change.match.season.rulebook
        start = rulebook.usual_start(match.series.division, day)
        if (change.state, change.new_start) == (ChangeState.ACCEPTED, start):
            return
        changes.require_asked(change)
        changes.require_movable(match, write.now)
        require_confirmed(seen, queries.appointments([match]))
        if day <= rulebook.day_of(match.starts_at):
            raise UserError(_("Pick a day after the match's present date."))
        if (reserves := reserve_dates(match, write.now)) and day not in reserves:
            raise UserError(_("Pick one of the season's reserve dates."))
        changes.require_free(match, start, write.now)
        change.old_start, change.old_venue = match.starts_at, match.venue
        change.new_start, change.new_venue = start, "" if queries.is_central(match) else match.venue
        change.state, change.answered_at = ChangeState.ACCEPTED, write.now
        relocate(write, match, start, change.new_venue, change.note)
        changes.record(write, change)


def refuse(actor: Actor, change_id: int, reason: str) -> None:
    with writing(actor) as write:
        change = changes.change_for_rtn(actor, change_id, ChangeKind.POSTPONEMENT)
        if change.state is not ChangeState.REFUSED:
            changes.require_asked(change)
            change.state, change.answered_at = ChangeState.REFUSED, write.now
            change.reason = prose(reason, _("Give a reason."))
            changes.record(write, change)


def _require_players(match: MatchRow, side: Side, players: tuple[str, ...]) -> None:
    needed = match.season.rulebook.preparation.duty_players
    if not set(players) <= set(listed_players(match, side)):
        raise UserError(_("Pick the players from the club's strength list."))
    if len(players) < needed:
        raise UserError(_("A postponement takes at least %(count)s players on national duty.", count=needed))


def _require_in_time(write: Write, match: MatchRow, entered_on: date) -> None:
    rulebook = match.season.rulebook
    if entered_on > rulebook.day_of(write.now):
        raise UserError(_("Give the day on which the players were entered. It cannot lie in the future."))
    deadline = request_deadline(rulebook, entered_on)
    if not deadline.met_by(write.now) and not write.actor.has(Role.RTN):
        limit = figures.deadline(deadline, rulebook.timezone)
        raise UserError(_("For that entry, the club had to ask %(deadline)s ({art:national-duty}).", deadline=limit))
