"""An event's notice and championship in words."""

from interclub.core.language import _, lazy_gettext
from interclub.events.models import EventRow
from interclub.rules.events.championships import Championship, EventLevel

CHAMPIONSHIPS = {
    Championship.OPEN: lazy_gettext("National championship: open"),
    Championship.EXPERTS: lazy_gettext("National championship: experts"),
    Championship.WOMEN: lazy_gettext("National championship: women"),
    Championship.JUNIOR: lazy_gettext("National junior championship"),
    Championship.YOUTH: lazy_gettext("National youth championship"),
    Championship.BLITZ: lazy_gettext("National blitz championship"),
    Championship.RAPID: lazy_gettext("National rapid championship"),
    Championship.YOUTH_RAPID: lazy_gettext("National youth rapid championship"),
    Championship.YOUTH_BLITZ: lazy_gettext("National youth blitz championship"),
    Championship.YOUTH_TEAMS: lazy_gettext("National youth team championship"),
    Championship.SCHOOLS_QUALIFIER: lazy_gettext("Regional qualifier for schools"),
    Championship.SCHOOLS_FINAL: lazy_gettext("National final for schools"),
}
LEVELS = {
    EventLevel.LOCAL: lazy_gettext("Local or regional"),
    EventLevel.NATIONAL: lazy_gettext("National"),
    EventLevel.INTERNATIONAL: lazy_gettext("International"),
}


def championship_name(row: EventRow) -> str:
    name = str(CHAMPIONSHIPS[row.championship]) if row.championship else _("None")
    return f"{name} ({row.region})" if row.region else name
