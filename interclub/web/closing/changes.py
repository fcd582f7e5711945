"""How a season's closing reads in its history."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from interclub.language import _, figures, lazy_gettext
from interclub.services.planning.numbers import label
from interclub.web import history
from interclub.web.templating import league_zone


def _play_off(values: Mapping[str, Any]) -> dict[str, str]:
    start = figures.moment(datetime.fromisoformat(values["starts_at"]), league_zone())
    return {_("Start of %(teams)s", teams=values["teams"]): start, _("Venue"): values["venue"]}


def _counts(values: Mapping[str, Any]) -> dict[str, str]:
    return {label(key): text for key, text in values.items()}


history.register("counts-set", lazy_gettext("Promotion counts set"), _counts)
history.register("closing-decision", lazy_gettext("Decision recorded"), history.labelled(number=lazy_gettext("Number")))
history.register("play-off-ordered", lazy_gettext("Play-off ordered"), _play_off)
history.register("play-off-moved", lazy_gettext("Play-off moved"), _play_off)
history.register("play-off-cancelled", lazy_gettext("Play-off cancelled"), _play_off)
