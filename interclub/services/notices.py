"""Announcing a forfeit, and withdrawing the announcement (art. 35)."""

from datetime import datetime

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import Tariff, notice_time, players_needed, tariff
from interclub.services.actor import Actor
from interclub.services.matchday import Fixture, open_fixture, to_tell
from interclub.services.write import Write, writing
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
        _require_ahead(fixture, write.now)
        standing = [n for n in fixture.row.notices if (n.side, n.board, n.withdrawn_at) == (side, board, None)]
        if not standing:
            raise UserError(_("That forfeit is not announced, or is withdrawn already."))
        for notice in standing:
            notice.withdrawn_at = write.now
        _record(write, fixture, side, board, "forfeit-withdrawn")


def spare_boards(fixture: Fixture, side: Side) -> int:
    """How many more boards the side can give up without forfeiting as a team."""
    announced = {notice.board for notice in fixture.match.standing_notices(side)}
    needed = players_needed(fixture.season, fixture.match.teams[side])
    return fixture.row.series.rules.boards - needed - len(announced)


def _require_ahead(fixture: Fixture, now: datetime) -> None:
    if now >= fixture.match.starts_at:
        raise UserError(_("The match has started: absences now go on the match card."))


def _require_spare_board(fixture: Fixture, side: Side, board: int) -> None:
    if not 1 <= board <= fixture.row.series.rules.boards:
        raise UserError(_("This match has no board %(board)s.", board=board))
    if spare_boards(fixture, side) <= 0:
        raise UserError(_("One more empty board leaves too few players. Announce a team forfeit instead."))


def _record(write: Write, fixture: Fixture, side: Side, board: int | None, action: str) -> None:
    row = fixture.row
    write.audit(row.subject, action, after={"team": row.teams[side].name, "board": board})
    write.reassess(row.season, row.clubs)
    write.mail(to_tell(*row.teams, rtn=True), action, match=row, team=row.teams[side], board=board, at=write.now)
