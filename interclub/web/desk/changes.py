"""How the desk's changes read in a history."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from interclub.language import _, figures, lazy_gettext
from interclub.language.rulings import kind_name
from interclub.rules.league.ruling import RulingKind
from interclub.store.database import db
from interclub.store.review import RulingRow
from interclub.web.history import register
from interclub.web.templating import league_zone, ruling_text


def _ruling(values: Mapping[str, Any]) -> dict[str, str]:
    row = db.session.get_one(RulingRow, (values["season"], values["number"]))
    return {_("Ruling %(number)s", number=row.number): ruling_text(row)}


def _place(values: Mapping[str, Any]) -> dict[str, str]:
    start = figures.moment(datetime.fromisoformat(values["starts_at"]), league_zone())
    return {_("Start"): start, _("Venue"): values["venue"], _("Reason"): values.get("reason", "")}


def _proposal(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["team"]: kind_name(RulingKind(values["kind"]))}


register("ruling-made", lazy_gettext("Ruling made"), _ruling)
register("rulings-kept", lazy_gettext("Rulings kept after a change of the card"))
register("match-moved", lazy_gettext("Match moved"), _place)
register("view-invited", lazy_gettext("Club asked for its view"), _proposal)
