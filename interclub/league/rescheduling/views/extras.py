"""What the calendar adds to the pages of a match and of a club. Templates fetch it themselves."""

from dataclasses import dataclass

from interclub.core import clock
from interclub.core.users import Role
from interclub.core.web.access import current_actor
from interclub.league.arbiters.models import DutyRow, duty_of
from interclub.league.arbiters.queries import is_arbiter
from interclub.league.models.matches import MatchRow, of_clubs
from interclub.league.models.rescheduling import ChangeRow, all_changes_of, games_of
from interclub.league.rescheduling import queries
from interclub.league.rescheduling.queries import ChangeStatus
from interclub.people.models.people import members
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.arrangement import ChangeState


@dataclass(frozen=True)
class Extras:
    """As the reader may see and use them."""

    duty: DutyRow | None
    games: int
    may_send: bool
    may_report: bool
    involved: bool
    standings: list[ChangeStatus]
    #: Why the match cannot be moved, if it cannot.
    obstacle: str | None
    #: Those for which the reader may ask for a change.
    sides: list[Side]


def calendar_of(match: MatchRow) -> Extras:
    actor, duty = current_actor(), duty_of(match)
    involved, is_rtn = any(map(actor.acts_for, match.clubs)), actor.has(Role.RTN)
    may_send = queries.may_send_games(actor, match)
    # Time changes nothing here for a visitor.
    now = clock.now() if involved or may_send else clock.peek()
    is_open, obstacle = match.season.may_be_changed(by_rtn=is_rtn), queries.obstacle(match, now)
    managed = [side for side in SIDES if actor.acts_for(match.teams[side].club_id, *queries.movers(match))]
    return Extras(
        duty=duty,
        games=len(games_of(match)),
        may_send=is_open and queries.games_are_due(match, now) and may_send,
        may_report=duty is not None and (is_rtn or is_arbiter(actor, match)),
        involved=involved,
        standings=[queries.standing(change, now) for change in reversed(all_changes_of(match))] if involved else [],
        obstacle=obstacle,
        sides=managed if is_open and not obstacle else [],
    )


def proposals_for(club_id: int) -> list[ChangeStatus]:
    asked = queries.standings(clock.now(), of_clubs([club_id]), ChangeRow.state == ChangeState.ASKED)
    return [one for one in asked if one.waits_for(club_id)]


def venue_name(venue: str, match: MatchRow) -> str:
    """An empty venue is the home team's own."""
    return venue or match.home.venue or match.home.name


def players_on_duty(change: ChangeRow) -> str:
    return ", ".join(sorted(member.name for member in members(change.match.season_id, change.players).values()))
