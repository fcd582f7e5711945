"""Who is in charge, in words."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import _
from interclub.league.models.matches import MatchRow
from interclub.rules.league.hall import InCharge


def in_charge_text(who: InCharge, match: MatchRow, name: str) -> str:
    """`name` is that of the arbiter or the agreed person. Captains go by their teams: their names are not public."""
    home, away = match.home.name, match.away.name
    match who:
        case InCharge.ARBITER:
            return _("%(name)s, the appointed arbiter", name=name) if name else _("The appointed arbiter")
        case InCharge.AGREED:
            return name
        case InCharge.A_CAPTAIN:
            return _("The captain of %(away)s if present at the start, else of %(home)s", home=home, away=away)
    return _("The captain of %(team)s", team=home if who is InCharge.HOME_CAPTAIN else away)


def presence_words() -> dict[bool | None, str]:
    return {None: _("Not known yet"), True: _("Present at the start"), False: _("Absent at the start")}


def describe_presence(values: Mapping[str, Any]) -> dict[str, str]:
    """For the history."""
    words = presence_words()
    return {
        _("Arbiter"): words[False] if values.get("arbiter_absent") else "",
        _("Agreed person"): values.get("agreed", ""),
        _("Visiting captain"): words[values.get("visiting_captain")],
    }
