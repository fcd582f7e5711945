"""How the changes to clubs and members read in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor
from interclub.league.members.labels import AUTHORITIES, BARS, LABELS, OFFICES
from interclub.league.members.queries.register import EDITORS, ListSource, action_of
from interclub.people.queries.clearance import scope_names
from interclub.rules.common.ids import shown_club

ACTIONS = {
    "members.club-added": lazy_gettext("Club added"),
    "members.club-edited": lazy_gettext("Club changed"),
    "members.added": lazy_gettext("Player added"),
    "members.edited": lazy_gettext("Player changed"),
    "members.merged": lazy_gettext("Merged with a name that was typed twice"),
    "members.standing": lazy_gettext("Affiliation or suspension changed"),
    "members.transferred": lazy_gettext("Transferred"),
    "members.clubs-listed": lazy_gettext("Member list imported"),
    "members.listed": lazy_gettext("Changed by an import"),
    action_of(ListSource.NATIONAL): lazy_gettext("Member list imported"),
    action_of(ListSource.FIDE): lazy_gettext("FIDE list imported"),
    **{f"members.officer.{office}": title for office, title in OFFICES.items()},
}
BIRTH = ("birth_date", "birth_year")


def _describe(values: Mapping[str, Any]) -> dict[str, str]:
    """Only the federation's officers read births."""
    hidden = () if current_actor().has(*EDITORS) else BIRTH
    values = {**values, "tags": ", ".join(values["tags"])} if "tags" in values else values
    shown = {name: shown_club(value) if name == "club_id" else value for name, value in values.items()}
    return history.labelled(**LABELS)({name: value for name, value in shown.items() if name not in hidden})


for _action, _title in ACTIONS.items():
    history.register(_action, _title, _describe)


def _period(values: Mapping[str, Any]) -> dict[str, str]:
    shown = {"kind": BARS[values["kind"]], "first_day": values["first_day"], "last_day": values["last_day"]}
    if authority := values.get("authority"):
        shown["authority"] = AUTHORITIES[authority]
    if scope := values.get("scope"):
        shown["scope"] = scope_names().get(scope)
    return history.labelled(**LABELS)(shown)


history.register("members.period-added", lazy_gettext("Lapse or suspension added"), _period)
history.register("members.period-corrected", lazy_gettext("Lapse or suspension corrected"), _period)
history.register("members.period-removed", lazy_gettext("Lapse or suspension removed"), _period)
