"""How roles, and the history of accounts and clubs, read."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from interclub.language import _, lazy_gettext
from interclub.services import two_factor
from interclub.store.accounts import Role, User
from interclub.store.database import db
from interclub.store.people import ClubRow
from interclub.web import history

ROLE_NAMES = {
    Role.CAPTAIN: lazy_gettext("Captain"),
    Role.CLUB: lazy_gettext("Club manager"),
    Role.RTN: lazy_gettext("RTN"),
    Role.TREASURER: lazy_gettext("Treasurer"),
    Role.RATINGS: lazy_gettext("Ratings officer"),
    Role.ARBITER: lazy_gettext("Arbiter"),
    Role.ORGANISER: lazy_gettext("Organiser"),
    Role.ADMIN: lazy_gettext("Administrator"),
}


def role_name(role: Role, club_id: int | None = None) -> str:
    if club_id is None:
        return str(ROLE_NAMES[role])
    return _("%(role)s of %(club)s", role=ROLE_NAMES[role], club=db.session.get_one(ClubRow, club_id).name)


def _holder(values: Mapping[str, Any]) -> str:
    return db.session.get_one(User, values["account"]).label if values.get("account") else ""


def _role(values: Mapping[str, Any]) -> dict[str, str]:
    return {_holder(values) or _("Role"): role_name(Role(values["role"]), values["club"])}


def _contact(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["team"]: _holder(values)}


def install(app: Flask) -> None:
    app.add_template_global(role_name)
    details = history.labelled(
        email=lazy_gettext("Email address"),
        name=lazy_gettext("Name"),
        phone=lazy_gettext("Phone"),
        person_id=lazy_gettext("Member number"),
    )
    history.register("account.created", lazy_gettext("Account made"), details)
    history.register("account.changed", lazy_gettext("Details changed"), details)
    history.register("account.invited", lazy_gettext("Invitation sent"))
    history.register("account.password", lazy_gettext("Password set"))
    history.register("account.reset-asked", lazy_gettext("Reset link sent"))
    history.register("account.disabled", lazy_gettext("Account disabled"))
    history.register("account.enabled", lazy_gettext("Account enabled"))
    history.register("account.role-added", lazy_gettext("Role given"), _role)
    history.register("account.role-removed", lazy_gettext("Role taken away"), _role)
    history.register(two_factor.ON, lazy_gettext("Two-factor login is on"))
    history.register(two_factor.LINK_SENT, lazy_gettext("Link to set up two-factor login sent"))
    history.register(two_factor.OFF, lazy_gettext("Two-factor login is off"))
    history.register(two_factor.RESET, lazy_gettext("Two-factor login reset"))
    history.register(two_factor.REFUSED, lazy_gettext("Right password, but a wrong code"))
    history.register(two_factor.RECOVERED, lazy_gettext("Recovery code used"))
    history.register("club.venue", lazy_gettext("Venue changed"), history.labelled(venue=lazy_gettext("Venue")))
    history.register("club.contact", lazy_gettext("Contact changed"), _contact)
    history.register("mail.retried", lazy_gettext("Queued again"))
