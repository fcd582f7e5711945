"""Announcing a forfeit, and withdrawing the announcement (art. 35)."""

from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import Fixture, open_fixture, recipients, require_board
from interclub.league.arbiters.models import duty_of
from interclub.league.assessment import reassess
from interclub.league.effects import confirming
from interclub.league.matchday.queries.notices import offer, spare_boards
from interclub.league.models.matches import NoticeRow
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import Tariff, notice_terms, notice_time, tariff
from interclub.seasons.mail import season_mail


def announce(actor: Actor, match_id: int, side: Side, board: int | None, seen: str | None = None) -> Tariff:
    """For one board, or with None for the whole team. The server's clock sets the tariff."""
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, side)
        _require_ahead(fixture, write.now)
        if earlier := notice_time(fixture.match, side, board):
            return tariff(fixture.season, fixture.match, board, earlier)
        if board is not None:
            _require_spare_board(fixture, side, board)
        offered = offer(fixture, side, board, write.now)
        fine = figures.euros(offered.terms.tariff.fine)
        changed = _(
            "Nothing is announced: the terms have changed, and it now costs %(fine)s. Announce it again.", fine=fine
        )
        require_confirmed(seen, offered, changed)
        fixture.row.notices.append(NoticeRow(side=side, board=board, at=write.now, author_id=actor.user_id))
        _record(write, fixture, side, board, "forfeit-announced")
        return offered.terms.tariff


def withdraw(actor: Actor, match_id: int, side: Side, board: int | None, seen: str | None = None) -> None:
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, side)
        if not actor.has(Role.RTN):
            _require_ahead(fixture, write.now)
        standing = [n for n in fixture.row.notices if (n.side, n.board, n.withdrawn_at) == (side, board, None)]
        if not standing:
            raise UserError(_("That forfeit is not announced, or is withdrawn already."))
        offered = offer(fixture, side, board, write.now)
        if offered.binding and not actor.has(Role.RTN):
            raise UserError(
                _("The opponent may be staying at home by now. If it agrees, the {director} can withdraw this.")
            )
        require_confirmed(seen, offered)
        for notice in standing:
            notice.withdrawn_at = write.now
        _record(write, fixture, side, board, "forfeit-withdrawn")


def record_notice(
    actor: Actor, match_id: int, side: Side, board: int | None, at: datetime, seen: str | None = None
) -> Tariff:
    """One that reached the RTN by phone, at its true time; also after the match."""
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, None)
        if at > write.now or at >= fixture.match.starts_at:
            raise UserError(_("A notice dates from the past, and from before the start of the match."))
        if board is not None:
            require_board(fixture.row, board)
        earlier = notice_time(fixture.match, side, board)
        if earlier is None or at < earlier:
            with confirming(write, fixture.row.season, seen):
                fixture.row.notices.append(NoticeRow(side=side, board=board, at=at, author_id=actor.user_id))
                _record(write, fixture, side, board, "forfeit-announced", at)
        return tariff(fixture.season, fixture.match, board, min(at, earlier or at))


def _require_ahead(fixture: Fixture, now: datetime) -> None:
    if now >= fixture.match.starts_at:
        raise UserError(_("The match has started: absences now go on the match card."))


def _require_spare_board(fixture: Fixture, side: Side, board: int) -> None:
    require_board(fixture.row, board)
    if spare_boards(fixture, side) <= 0:
        raise UserError(_("One more empty board leaves too few players. Announce a team forfeit instead."))


def _record(
    write: Write, fixture: Fixture, side: Side, board: int | None, action: str, at: datetime | None = None
) -> None:
    row, at = fixture.row, at or write.now
    write.audit(row.subject, action, after={"team": row.teams[side].name, "board": board, "at": at.isoformat()})
    reassess(write, row.season, row.clubs)
    duty = duty_of(row) if board is None else None
    season_mail(
        write,
        row.season,
        [*recipients(*row.teams, rtn=True), *(duty.recipients if duty else ())],
        action,
        match=row,
        team=row.teams[side],
        opponent=row.teams[side.other],
        board=board,
        at=at,
        sent_at=write.now,
        terms=notice_terms(fixture.season, fixture.match, board, at),
        still_forfeited=[n.board for n in row.notices if n.side is side and not n.withdrawn_at],
    )
