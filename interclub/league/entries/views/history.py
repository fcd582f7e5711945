"""How the changes to entries, venues and wishes read in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.league.entries import labels
from interclub.league.entries.forms import VENUE_LABELS


def _venue(values: Mapping[str, Any]) -> dict[str, str]:
    coordinates = "" if values["latitude"] is None else f"{values['latitude']}, {values['longitude']}"
    shown = {"publish_contact": False, **values, "coordinates": coordinates}
    return {str(label): _text(shown.get(name)) for name, label in VENUE_LABELS.items()}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return str(value or "")


def _wish(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["teams"]: labels.wish_kind(values["kind"])}


entry = history.labelled(
    kept=lazy_gettext("Entered again"),
    down=lazy_gettext("Stepping down"),
    dropped=lazy_gettext("Not entered"),
    new=lazy_gettext("New teams, by {division}"),
    waiver=lazy_gettext("Accepted all the same"),
)
totals = history.labelled(teams=lazy_gettext("Teams"), clubs=lazy_gettext("Clubs"), venues=lazy_gettext("Venues"))
history.register("entry-saved", lazy_gettext("Teams entered"), entry)
history.register("entries-closed", lazy_gettext("Entries closed"), totals)
history.register("entries-lot", lazy_gettext("Lot recorded"), history.labelled(winner=lazy_gettext("Winner")))
history.register("venues-added", lazy_gettext("Venues added"), totals)
history.register("venue-saved", lazy_gettext("Venue saved"), _venue)
history.register("venue-removed", lazy_gettext("Venue removed"), _venue)
history.register("homes-set", lazy_gettext("Teams' venues chosen"))
history.register("wish-saved", lazy_gettext("Wish saved"), _wish)
history.register("wish-removed", lazy_gettext("Wish removed"), _wish)
