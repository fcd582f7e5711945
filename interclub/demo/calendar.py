"""An arbiter with matches and reports, a proposal that waits for the featured club, and changes to come."""

from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.demo.featured import CURRENT_ROUND
from interclub.demo.logins import featured_club
from interclub.league.arbiters.operations import assign, file_report
from interclub.league.arbiters.queries import round_progress
from interclub.league.matchday.operations import notices
from interclub.league.models.matches import MatchRow, in_common_round, matches_where, of_clubs
from interclub.league.rescheduling.operations import agreements
from interclub.league.rescheduling.operations.moving import move_match
from interclub.rules.common.results import Side
from interclub.seasons.models import SeasonRow


def add_to(row: SeasonRow, now: datetime) -> None:
    _arbiter(row)
    _proposal(row)
    _next_round(row)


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


def _next_round(row: SeasonRow) -> None:
    """Of other clubs' matches, the highest is moved and the lowest is called off."""
    ahead = (MatchRow.season_id == row.id, in_common_round(row, CURRENT_ROUND + 1), ~MatchRow.bye)
    others = sorted(matches_where(*ahead, ~of_clubs([featured_club()])), key=lambda match: match.series.division)
    if len(others) > 1:
        moved, called_off = others[0], others[-1]
        move_match(SYSTEM, moved.id, moved.starts_at - timedelta(days=1), "", "The hall is a polling station that day.")
        notices.announce(SYSTEM, called_off.id, Side.AWAY, None)


def _proposal(row: SeasonRow) -> None:
    """For the club's last match, so that it can still be answered for a long while."""
    club_id = featured_club()
    own = matches_where(MatchRow.season_id == row.id, of_clubs([club_id]), ~MatchRow.bye)
    match = next(match for match in reversed(own) if match.home.club_id != club_id)
    note = "Our hall is taken that day. Could we play a day earlier?"
    agreements.propose(SYSTEM, match.id, Side.HOME, match.starts_at - timedelta(days=1), note=note)
