"""A round that is played in one place (art. 29.g)."""

from collections.abc import Collection
from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import require_open
from interclub.league.models.matches import MatchRow, league_matches
from interclub.league.models.rescheduling import ChangeRow, changes_of
from interclub.league.rescheduling import queries
from interclub.league.rescheduling.operations import changes
from interclub.league.rescheduling.operations.moving import relocate
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.seasons.models import SeasonRow


def centralise(
    actor: Actor,
    season: SeasonRow,
    number: int,
    divisions: Collection[int],
    venue: str,
    starts_at: datetime,
    seen: str | None = None,
) -> None:
    """Every match that is still to be played, also one that its clubs had moved."""
    with writing(actor) as write:
        venue = prose(venue, _("Give the venue."))
        shown = _shown(season, number)
        for match in _matches(write, season, number, divisions):
            earlier = _in_force(match)
            if earlier and (match.starts_at, match.venue) == (starts_at, venue):
                continue
            require_confirmed(seen, shown)
            changes.require_free(match, starts_at, write.now)
            change = changes.add_change(write, match, ChangeKind.CENTRAL, None, new_start=starts_at, new_venue=venue)
            change.state = ChangeState.ACCEPTED
            if earlier:
                earlier.state, earlier.answered_at = ChangeState.WITHDRAWN, write.now
                change.old_start, change.old_venue = earlier.old_start, earlier.old_venue
            relocate(write, match, starts_at, venue, "")
            changes.record(write, change)


def call_off(actor: Actor, season: SeasonRow, number: int, divisions: Collection[int], seen: str | None = None) -> None:
    """Each match returns to the time and place that it had."""
    with writing(actor) as write:
        shown = _shown(season, number)
        for match in _matches(write, season, number, divisions):
            if change := _in_force(match):
                require_confirmed(seen, shown)
                changes.require_free(match, change.old_start, write.now)
                change.state, change.answered_at = ChangeState.WITHDRAWN, write.now
                relocate(write, match, change.old_start, change.old_venue, "")
                changes.record(write, change)


def _shown(season: SeasonRow, number: int) -> dict[int, tuple[datetime, str]]:
    return queries.appointments(league_matches(season, season.rulebook.preparation.central_divisions, number))


def _in_force(match: MatchRow) -> ChangeRow | None:
    return next((one for one in changes_of(match, ChangeKind.CENTRAL, ChangeState.ACCEPTED) if one.in_force), None)


def _matches(write: Write, season: SeasonRow, number: int, divisions: Collection[int]) -> list[MatchRow]:
    write.actor.require(Role.RTN)
    require_open(write.actor, season)
    if not divisions or not set(divisions) <= season.rulebook.preparation.central_divisions:
        raise UserError(_("Pick at least one of the {divisions} that may play in one place ({art:central-rounds})."))
    matches = [one for one in league_matches(season, divisions, number) if not queries.obstacle(one, write.now)]
    if not matches:
        raise UserError(_("These {divisions} have no match left to play in round %(number)s.", number=number))
    return matches
