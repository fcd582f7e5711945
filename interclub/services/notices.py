"""Announcing a forfeit, and withdrawing the announcement (art. 35)."""

from datetime import datetime

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import Tariff, notice_time, players_needed, tariff
from interclub.services.actor import Actor
from interclub.services.matchday import Fixture, open_fixture, require_board, to_tell
from interclub.services.write import Write, writing
from interclub.store.accounts import Role
from interclub.store.matches import NoticeRow


def announce(actor: Actor, match_id: int, side: Side, board: int | None) -> Tariff:
    """For one board, or with None for the whole team. The server's clock sets the tariff."""
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, side)
        _require_ahead(fixture, write.now)
        if earlier := notice_time(fixture.match, side, board):
            return tariff(fixture.season, fixture.match, board, earlier)
        if board is not None:
            _require_spare_board(fixture, side, board)
        fixture.row.notices.append(NoticeRow(side=side, board=board, at=write.now, author_id=actor.user_id))
        _record(write, fixture, side, board, "forfeit-announced")
        return tariff(fixture.season, fixture.match, board, write.now)


def withdraw(actor: Actor, match_id: int, side: Side, board: int | None) -> None:
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, side)
        if not actor.has(Role.RTN):
            _require_ahead(fixture, write.now)
            _require_not_relied_on(fixture, side, board, write.now)
        standing = [n for n in fixture.row.notices if (n.side, n.board, n.withdrawn_at) == (side, board, None)]
        if not standing:
            raise UserError(_("That forfeit is not announced, or is withdrawn already."))
        for notice in standing:
            notice.withdrawn_at = write.now
        _record(write, fixture, side, board, "forfeit-withdrawn")


def record_notice(actor: Actor, match_id: int, side: Side, board: int | None, at: datetime) -> Tariff:
    """One that reached the RTN by phone, at its true time; also after the match."""
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, None)
        if at > write.now or at >= fixture.match.starts_at:
            raise UserError(_("A notice dates from the past, and from before the start of the match."))
        if board is not None:
            require_board(fixture.row, board)
        earlier = notice_time(fixture.match, side, board)
        if earlier is None or at < earlier:
            fixture.row.notices.append(NoticeRow(side=side, board=board, at=at, author_id=actor.user_id))
            _record(write, fixture, side, board, "forfeit-announced", at)
        return tariff(fixture.season, fixture.match, board, min(at, earlier or at))


def spare_boards(fixture: Fixture, side: Side) -> int:
    """How many more boards the side can give up without forfeiting as a team."""
    announced = {notice.board for notice in fixture.match.standing_notices(side)}
    needed = players_needed(fixture.season, fixture.match.teams[side])
    return fixture.row.series.rules.boards - needed - len(announced)


def _require_ahead(fixture: Fixture, now: datetime) -> None:
    if now >= fixture.match.starts_at:
        raise UserError(_("The match has started: absences now go on the match card."))


def _require_not_relied_on(fixture: Fixture, side: Side, board: int | None, now: datetime) -> None:
    """After the deadline the opponent may be staying at home, and would then be the one who forfeits."""
    notice = tariff(fixture.season, fixture.match, board or 1, notice_time(fixture.match, side, board))
    if notice.announced and not notice.deadline.met_by(now):
        raise UserError(_("The opponent may be staying at home by now. If it agrees, the RTN can withdraw this."))


def _require_spare_board(fixture: Fixture, side: Side, board: int) -> None:
    require_board(fixture.row, board)
    if spare_boards(fixture, side) <= 0:
        raise UserError(_("One more empty board leaves too few players. Announce a team forfeit instead."))


def _record(
    write: Write, fixture: Fixture, side: Side, board: int | None, action: str, at: datetime | None = None
) -> None:
    row, at = fixture.row, at or write.now
    write.audit(row.subject, action, after={"team": row.teams[side].name, "board": board, "at": at.isoformat()})
    write.reassess(row.season, row.clubs)
    write.mail(to_tell(*row.teams, rtn=True), action, match=row, team=row.teams[side], board=board, at=at)
