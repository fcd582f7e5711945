"""How the desk's changes read in a history."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from interclub.core.language import _, lazy_gettext
from interclub.core.web.history import register
from interclub.league.labels.rulings import kind_name, ruling_text
from interclub.league.rulings.queries.rulings import ruling_of
from interclub.rules.league.ruling import RulingKind


def _ruling(values: Mapping[str, Any]) -> dict[str, str]:
    row = ruling_of(values["season"], values["number"])
    return {_("Ruling %(number)s", number=row.number): ruling_text(row)}


def _place(values: Mapping[str, Any]) -> dict[str, str | datetime]:
    start = datetime.fromisoformat(values["starts_at"])
    return {_("Start"): start, _("Venue"): values["venue"], _("Reason"): values.get("reason", "")}


def _proposal(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["team"]: kind_name(RulingKind(values["kind"]))}


register("ruling-made", lazy_gettext("Ruling made"), _ruling)
register("rulings-kept", lazy_gettext("Rulings kept after a change of the card"))
register("match-moved", lazy_gettext("Match moved"), _place)
register("view-invited", lazy_gettext("Club asked for its view"), _proposal)
