"""How the changes to entries, venues and wishes read in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.language import _, lazy_gettext
from interclub.language import entries as words
from interclub.web import history


def _venue(values: Mapping[str, Any]) -> dict[str, str]:
    return {
        _("Address"): values["address"],
        _("Postcode"): values["postcode"],
        _("Capacity in boards"): str(values["capacity"]),
        _("Wheelchair access"): _("Yes") if values["wheelchair"] else _("No"),
        _("Coordinates"): "" if values["latitude"] is None else f"{values['latitude']}, {values['longitude']}",
        _("Contact"): values.get("contact", ""),
        _("Publish this contact"): _("Yes") if values.get("publish_contact") else _("No"),
    }


def _wish(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["teams"]: words.wish_kind(values["kind"])}


entry = history.labelled(
    kept=lazy_gettext("Entered again"),
    down=lazy_gettext("Stepping down"),
    dropped=lazy_gettext("Not entered"),
    new=lazy_gettext("New teams, by division"),
    waiver=lazy_gettext("Accepted despite a debt"),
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
