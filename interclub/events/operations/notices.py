"""An event's notice, and which championship it is. Neither changes a result, so a finished event is not reopened."""

from collections.abc import Mapping
from typing import Any

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _
from interclub.core.text import line, prose
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.events.queries.access import organises_for, own_event
from interclub.events.queries.notices import notice_values
from interclub.events.queries.presets import changed
from interclub.people.queries.regions import region_names
from interclub.rules.events.championships import Championship, EventLevel


def set_notice(actor: Actor, event_id: int, values: Mapping[str, Any], seen: str | None = None) -> None:
    """`values` are some of `notice_values`; `seen` is the fingerprint of all of those, as the form was opened."""
    with writing(actor) as write:
        row = own_event(actor, event_id)
        before, play = notice_values(row), dict(values)
        require_confirmed(
            seen, before, _("Somebody changed the notice meanwhile. Save again to replace their version.")
        )
        row.house_rules = prose(play.pop("house_rules", row.house_rules))
        row.federation = line(play.pop("federation", row.federation))
        row.preset = changed(row.preset, {"play": play})
        after = notice_values(row)
        if keys := [key for key in after if after[key] != before[key]]:
            was, now = ({key: one[key] for key in keys} for one in (before, after))
            write.audit(row.subject, "event.notice", was, now, personal=True)


def set_championship(
    actor: Actor, event_id: int, championship: Championship | None, *, level: EventLevel | None = None, region: str = ""
) -> None:
    """Selections and norms follow from it, so a club cannot claim it. A national championship is national at least."""
    is_qualifier = championship is Championship.SCHOOLS_QUALIFIER
    level, region = level or EventLevel.LOCAL, line(region) if is_qualifier else ""
    if championship and not is_qualifier and level is EventLevel.LOCAL:
        level = EventLevel.NATIONAL
    with writing(actor) as write:
        row = own_event(actor, event_id)
        if not organises_for(actor, None):
            raise ForbiddenError(_("Only an organiser of the {organiser} says which championship an event is."))
        if championship and championship.has_teams != row.preset.teams:
            raise UserError(
                _("That championship is for teams.") if championship.has_teams else _("That championship has no teams.")
            )
        known = region_names()
        if is_qualifier and (not region or (known and region not in (*known, row.region))):
            raise UserError(_("Choose the regional federation whose qualifier it is."))
        before = {"championship": row.championship, "region": row.region, "level": row.level}
        after = {"championship": championship, "region": region, "level": level}
        if before != after:
            row.championship, row.region, row.level = championship, region, level
            write.audit(row.subject, "event.championship", before, after)
