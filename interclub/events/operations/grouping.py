"""The organiser's choice of the first groups (art. 94)."""

from collections.abc import Mapping

from sqlalchemy import select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import ConflictError, UserError
from interclub.events.models import EntrantRow
from interclub.events.operations.access import changing
from interclub.events.queries.entrants import require_open_groups
from interclub.rules.events.all_play_all import starters
from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.groups.allocation import fits, group_count
from interclub.rules.events.groups.settings import GROUP_SIZE, MIN_TEAMS
from interclub.rules.events.groups.stages import FIRST_GROUPS


def choose_groups(actor: Actor, event_id: int, groups: Mapping[EntrantId, int] | None) -> None:
    """Each team's group, from 0. With None, the groups are proposed by strength again."""
    with changing(actor, event_id) as change:
        event = change.event
        require_open_groups(event)
        if groups is not None:
            _check(event, groups)
        chosen = groups or {}
        if all(one.first_group == chosen.get(one.id) for one in event.entrants):
            return
        for row in db.session.scalars(select(EntrantRow).where(EntrantRow.event_id == event_id)):
            row.first_group = chosen.get(row.id)
        if chosen:
            names = (f"{event.by_id[team].name} ({FIRST_GROUPS[group]})" for team, group in chosen.items())
            change.audit("groups-chosen", after={"groups": ", ".join(names)}, personal=True)
        else:
            change.audit("groups-proposed")


def _check(event: Event, groups: Mapping[EntrantId, int]) -> None:
    if groups.keys() != {one.id for one in starters(event)}:
        raise ConflictError(_("The teams have changed since you saw them. Check the groups, and save again."))
    count = group_count(len(groups))
    allocation = [[team for team, group in groups.items() if group == index] for index in range(count)]
    if sum(map(len, allocation)) != len(groups) or not fits(allocation):
        raise UserError(
            _(
                "Each group needs %(least)s to %(most)s teams, and these have %(sizes)s.",
                least=MIN_TEAMS,
                most=GROUP_SIZE,
                sizes=", ".join(str(len(teams)) for teams in allocation),
            )
        )
