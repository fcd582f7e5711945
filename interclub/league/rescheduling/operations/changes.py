"""What the three kinds of change share: their checks, their record, and withdrawing one."""

from datetime import datetime
from typing import Any

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import recipients, require_open
from interclub.league.models.matches import MatchRow, matches_where, of_clubs
from interclub.league.models.rescheduling import ChangeRow, change_by_id
from interclub.league.rescheduling.operations.moving import concerned, require_in_season
from interclub.league.rescheduling.queries import movers, obstacle, standing
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.seasons.mail import season_mail
from interclub.seasons.models import side_by_side


def require_movable(match: MatchRow, now: datetime) -> None:
    if cause := obstacle(match, now):
        raise UserError(cause)


def require_free(match: MatchRow, start: datetime, now: datetime) -> None:
    """A start to come, on a day on which neither team has another match, in any competition."""
    require_in_season(match, start)
    if start == UNDATED:
        return
    if start <= now:
        raise UserError(_("That time has passed."))
    day_of = match.season.rulebook.day_of
    seasons, names = [one.id for one in side_by_side(match.season)], [team.first_name for team in match.teams]
    for other in matches_where(MatchRow.season_id.in_(seasons), of_clubs(match.clubs), ~MatchRow.bye):
        busy = [team for team in other.teams if team.first_name in names]
        if busy and other is not match and day_of(other.starts_at) == day_of(start):
            day = figures.day(day_of(start))
            raise UserError(_("%(team)s has another match on %(day)s.", team=busy[0].name, day=day))


def change_for_rtn(actor: Actor, change_id: int, kind: ChangeKind) -> ChangeRow:
    actor.require(Role.RTN)
    change = change_by_id(change_id)
    require_open(actor, change.match.season)
    if change.kind is not kind:
        raise UserError(_("That cannot be done with this kind of change."))
    return change


def require_asked(change: ChangeRow) -> None:
    if change.state is not ChangeState.ASKED:
        raise UserError(_("This no longer waits for an answer."))


def add_change(write: Write, match: MatchRow, kind: ChangeKind, side: Side | None, **values: Any) -> ChangeRow:
    old = {"old_start": match.starts_at, "old_venue": match.venue}
    change = ChangeRow(match=match, kind=kind, state=ChangeState.ASKED, side=side, at=write.now, **old, **values)
    db.session.add(change)
    db.session.flush()
    return change


def record(write: Write, change: ChangeRow) -> None:
    """Audits the state that it has reached, and mails it. The arbiter hears only of what moves the match."""
    match = change.match
    write.audit(match.subject, "calendar-changed", after={"kind": change.kind, "state": change.state})
    moved = change.state in (ChangeState.ACCEPTED, ChangeState.OBJECTED) or change.kind is ChangeKind.CENTRAL
    rtn = change.kind is not ChangeKind.CENTRAL and (moved or change.answerer is None)
    people = concerned(match, rtn=rtn) if moved else recipients(*match.teams, rtn=rtn)
    season_mail(
        write, match.season, people, "calendar-change", match=match, standing=standing(change, write.now), moved=moved
    )


def withdraw(actor: Actor, change_id: int) -> None:
    """By the club that asked, until there is an answer."""
    with writing(actor) as write:
        change = change_by_id(change_id)
        actor.require_club(change.asker.club_id, *movers(change.match))
        require_open(actor, change.match.season)
        if change.state is not ChangeState.WITHDRAWN:
            require_asked(change)
            change.state, change.answered_at = ChangeState.WITHDRAWN, write.now
            record(write, change)
