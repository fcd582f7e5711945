"""A round that is played in one place (art. 29.g)."""

from collections.abc import Collection
from datetime import datetime

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.services.actor import Actor
from interclub.services.calendar import changes
from interclub.services.matchday import require_open
from interclub.services.moving import relocate
from interclub.services.texts import prose
from interclub.services.write import Write, writing
from interclub.store.accounts import Role
from interclub.store.calendar import ChangeRow, changes_of
from interclub.store.matches import MatchRow
from interclub.store.seasons import SeasonRow


def centralise(
    actor: Actor, season: SeasonRow, number: int, divisions: Collection[int], venue: str, starts_at: datetime
) -> None:
    """Every match that is still to be played, also one that its clubs had moved."""
    with writing(actor) as write:
        venue = prose(venue, _("Give the venue."))
        for match in _matches(write, season, number, divisions):
            earlier = _in_force(match)
            if earlier and (match.starts_at, match.venue) == (starts_at, venue):
                continue
            changes.require_free(match, starts_at, write.now)
            change = changes.add_change(write, match, ChangeKind.CENTRAL, None, new_start=starts_at, new_venue=venue)
            change.state = ChangeState.ACCEPTED
            if earlier:
                earlier.state, earlier.answered_at = ChangeState.WITHDRAWN, write.now
                change.old_start, change.old_venue = earlier.old_start, earlier.old_venue
            relocate(write, match, starts_at, venue, "")
            changes.record(write, change)


def call_off(actor: Actor, season: SeasonRow, number: int, divisions: Collection[int]) -> None:
    """Each match returns to the time and place that it had."""
    with writing(actor) as write:
        for match in _matches(write, season, number, divisions):
            if change := _in_force(match):
                changes.require_free(match, change.old_start, write.now)
                change.state, change.answered_at = ChangeState.WITHDRAWN, write.now
                relocate(write, match, change.old_start, change.old_venue, "")
                changes.record(write, change)


def _in_force(match: MatchRow) -> ChangeRow | None:
    return next((one for one in changes_of(match, ChangeKind.CENTRAL, ChangeState.ACCEPTED) if one.in_force), None)


def _matches(write: Write, season: SeasonRow, number: int, divisions: Collection[int]) -> list[MatchRow]:
    write.actor.require(Role.RTN)
    require_open(write.actor, season)
    if not divisions or not set(divisions) <= season.rulebook.preparation.central_divisions:
        raise UserError(_("Pick at least one of the divisions that may play in one place (art. 29.g)."))
    matches = [one for one in changes.league_matches(season, divisions, number) if not changes.obstacle(one, write.now)]
    if not matches:
        raise UserError(_("These divisions have no match left to play in round %(number)s.", number=number))
    return matches
