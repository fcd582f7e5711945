"""An arbiter with matches and reports, and a proposal that waits for the featured club."""

from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.demo.featured import CURRENT_ROUND
from interclub.demo.logins import featured_club
from interclub.league.arbiters.operations import assign, file_report
from interclub.league.arbiters.queries import round_progress
from interclub.league.models.matches import MatchRow, matches_where, of_clubs
from interclub.league.rescheduling.operations import agreements
from interclub.rules.common.results import Side
from interclub.seasons.models import SeasonRow


def add_to(row: SeasonRow, now: datetime) -> None:
    _arbiter(row)
    _proposal(row)


def _arbiter(row: SeasonRow) -> None:
    user = users_with([Role.ARBITER])[0]
    with writing(SYSTEM) as write:
        user.name = "Demo Arbiter"
        write.housekeeping()
    matches = [one.matches[0] for one in round_progress(row) if abs(one.number - CURRENT_ROUND) <= 2]
    assign(SYSTEM, {match.id: user.id for match in matches})
    for match in matches:
        if match.round < CURRENT_ROUND:
            report = "A quiet room with good light. The match started on time, and no decision was needed."
            file_report(SYSTEM, match.id, report, 21 * match.round)


def _proposal(row: SeasonRow) -> None:
    """For the club's last match, so that it can still be answered for a long while."""
    club_id = featured_club()
    own = matches_where(MatchRow.season_id == row.id, of_clubs([club_id]), ~MatchRow.bye)
    match = next(match for match in reversed(own) if match.home.club_id != club_id)
    note = "Our hall is taken that day. Could we play a day earlier?"
    agreements.propose(SYSTEM, match.id, Side.HOME, match.starts_at - timedelta(days=1), note=note)
