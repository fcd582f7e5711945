"""How the changes to accounts and clubs read in a history."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from interclub.accounts.labels import role_name
from interclub.accounts.operations import login_links, role_offers, two_factor
from interclub.accounts.queries import account_by_id
from interclub.accounts.queries.invitations import has_expired
from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web import history


def _holder(values: Mapping[str, Any]) -> str:
    return account_by_id(values["account"]).label if values.get("account") else ""


def _role(values: Mapping[str, Any]) -> dict[str, str]:
    return {_holder(values) or _("Role"): role_name(Role(values["role"]), values["club"])}


def _contact(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["team"]: _holder(values)}


def install(app: Flask) -> None:
    app.add_template_global(role_name)
    app.add_template_test(has_expired, "expired_offer")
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
    history.register(login_links.USED, lazy_gettext("Logged in through a mailed link"))
    history.register("account.disabled", lazy_gettext("Account disabled"))
    history.register("account.enabled", lazy_gettext("Account enabled"))
    history.register("account.role-added", lazy_gettext("Role given"), _role)
    history.register("account.role-removed", lazy_gettext("Role taken away"), _role)
    history.register(role_offers.OFFERED, lazy_gettext("Invitation sent"), _role)
    history.register(role_offers.WITHDRAWN, lazy_gettext("Invitation withdrawn"), _role)
    history.register(role_offers.DECLINED, lazy_gettext("Invitation declined"), _role)
    history.register(two_factor.ON, lazy_gettext("Two-factor login is on"))
    history.register(two_factor.LINK_SENT, lazy_gettext("Link to set up two-factor login sent"))
    history.register(two_factor.OFF, lazy_gettext("Two-factor login is off"))
    history.register(two_factor.RESET, lazy_gettext("Two-factor login reset"))
    history.register(two_factor.REFUSED, lazy_gettext("Right password, but a wrong code"))
    history.register(two_factor.RECOVERED, lazy_gettext("Recovery code used"))
    history.register("club.venue", lazy_gettext("Venue changed"), history.labelled(venue=lazy_gettext("Venue")))
    history.register("club.contact", lazy_gettext("Contact changed"), _contact)
    history.register("mail.retried", lazy_gettext("Queued again"))
