"""How a change of the calendar reads in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import lazy_gettext
from interclub.core.web.history import labelled, register
from interclub.league.rescheduling.labels import kind_name, state_name
from interclub.rules.league.arrangement import ChangeKind, ChangeState


def _change(values: Mapping[str, Any]) -> dict[str, str]:
    kind = ChangeKind(values["kind"])
    return {kind_name(kind): state_name(ChangeState(values["state"]), kind)}


register("calendar-changed", lazy_gettext("Calendar"), _change)
register("games-uploaded", lazy_gettext("Games sent in"), labelled(games=lazy_gettext("Games")))
