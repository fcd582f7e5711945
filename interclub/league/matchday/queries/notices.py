"""What announcing or withdrawing a forfeit would mean now (art. 35)."""

from dataclasses import dataclass
from datetime import datetime

from interclub.league.access import Fixture
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import NoticeTerms, notice_terms, notice_time, players_needed


@dataclass(frozen=True)
class NoticeOffer:
    """What the button that announces or withdraws a forfeit stands for."""

    terms: NoticeTerms
    #: Whether the opponent may be relying on the notice by now, so that only the RTN can withdraw it.
    binding: bool


def offer(fixture: Fixture, side: Side, board: int | None, now: datetime) -> NoticeOffer:
    """For the notice that stands, or else for one that is given now."""
    terms = notice_terms(fixture.season, fixture.match, board, notice_time(fixture.match, side, board) or now)
    return NoticeOffer(terms, not terms.withdrawal.met_by(now))


def spare_boards(fixture: Fixture, side: Side) -> int:
    """How many more boards the side can give up without forfeiting as a team."""
    announced = {notice.board for notice in fixture.match.standing_notices(side)}
    needed = players_needed(fixture.season, fixture.match.teams[side])
    return fixture.row.series.rules.boards - needed - len(announced)
