"""Giving a match another time or place; after force majeure, to be played anew (art. 29 and 35.c)."""

from datetime import datetime, timedelta
from typing import Any

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import User
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import Fixture, open_fixture, recipients
from interclub.league.arbiters.models import duty_of
from interclub.league.arbiters.operations import set_report_aside
from interclub.league.assessment import reassess
from interclub.league.effects import confirming
from interclub.league.hall.operations import forget_presence
from interclub.league.listing import follow_matches
from interclub.league.matchday.operations.cards import append_card
from interclub.league.models.matches import MatchRow
from interclub.league.models.rescheduling import changes_of
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.state import state_of
from interclub.rules.common.deadline import UNDATED
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.rules.league.match import EMPTY_BOARD, MatchKind
from interclub.seasons.mail import season_mail

#: Further from its first date than this, a new date is taken for a slip of the finger.
MAX_SHIFT = timedelta(days=300)


def move_match(
    actor: Actor,
    match_id: int,
    starts_at: datetime,
    venue: str,
    reason: str,
    *,
    replay: bool = False,
    seen: str | None = None,
) -> None:
    """Its deadlines follow it. `replay` sets its card and forfeit notices aside; both stay in its history."""
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, None)
        row = fixture.row
        reason, venue = prose(reason, _("Give a reason.")), prose(venue)
        require_in_season(row, starts_at)
        if (starts_at, venue) == (row.starts_at, row.venue):
            return
        if (row.outcome or state_of(row, write.now).sent) and starts_at > write.now and not replay:
            raise UserError(_("This match has a result. To have it played again, tick that box."))
        with confirming(write, row.season, seen):
            if replay:
                _set_aside(write, fixture, starts_at)
            relocate(write, row, starts_at, venue, reason)
        season_mail(write, row.season, concerned(row), "match-moved", match=row, reason=reason, replay=replay)


def relocate(write: Write, row: MatchRow, starts_at: datetime, venue: str, reason: str) -> None:
    """The core of every move. A proposal that started from the old time or place lapses."""
    before = _values(row)
    day_of = row.season.rulebook.day_of
    if starts_at > write.now and day_of(starts_at) != day_of(row.starts_at):
        forget_presence(row)
    if starts_at > write.now:
        set_report_aside(row)
    _redate(row, starts_at)
    row.venue = venue
    row.timed = row.timed or (starts_at > write.now and not row.cards)
    for change in changes_of(row, ChangeKind.AGREEMENT, ChangeState.ASKED):
        change.state = ChangeState.LAPSED
    write.audit(row.subject, "match-moved", before, _values(row) | {"reason": reason}, personal=True)
    reassess(write, row.season, row.clubs)


def _redate(row: MatchRow, starts_at: datetime) -> None:
    """The first date stays, unless eligibility goes by the actual date, or the match never had one."""
    series, is_league = row.series, row.kind is MatchKind.LEAGUE
    is_new = is_league and series.listing is not None and row.planned_at is None
    if is_new:
        row.planned_at = None if starts_at == UNDATED else starts_at
    elif is_league and (starts_at == UNDATED or series.rules.moving.eligibility == "actual"):
        row.planned_at = row.original_start
    row.starts_at = starts_at
    if is_league and row.is_dated and (is_new or series.rules.moving.eligibility == "actual"):
        row.first_date = row.season.rulebook.day_of(starts_at)
    if is_new:
        follow_matches(series)


def require_in_season(row: MatchRow, starts_at: datetime) -> None:
    if starts_at != UNDATED and abs(row.season.rulebook.day_of(starts_at) - row.first_date) > MAX_SHIFT:
        raise UserError(_("That date lies outside the season."))


def concerned(row: MatchRow, *, rtn: bool = False) -> list[User]:
    """Who must know of a new time or place: the two clubs and the arbiter."""
    duty = duty_of(row)
    return [*recipients(*row.teams, rtn=rtn), *(duty.recipients if duty else ())]


def _values(row: MatchRow) -> dict[str, Any]:
    return {"starts_at": row.starts_at.isoformat(), "venue": row.venue}


def _set_aside(write: Write, fixture: Fixture, starts_at: datetime) -> None:
    row = fixture.row
    forfeits = findings_where(FindingRow.match_id == row.id, FindingRow.code == Code.TEAM_FORFEIT)
    if starts_at <= write.now:
        raise UserError(_("A match that is played again needs a date to come."))
    if row.series.rules.forfeits.replay:
        forfeits = []
    if forfeits and row.series.has_rounds and row.round == len(row.series.dates):
        raise UserError(_("In the last round the score of a team forfeit stands."))
    if any(finding.status is not Status.DISMISSED for finding in forfeits):
        raise UserError(_("Dismiss the team forfeit first: that accepts the plea."))
    if fixture.match.card or row.steps or row.series.rules.forfeits.replay:
        append_card(write, fixture, None, (EMPTY_BOARD,) * row.series.rules.boards)
    for notice in row.notices:
        notice.withdrawn_at = notice.withdrawn_at or write.now
    row.timed = True
