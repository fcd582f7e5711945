"""The blueprint of the money pages, who may use them, and how their history reads."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import Blueprint

from interclub import clock
from interclub.formats import banking
from interclub.language import _, figures, lazy_gettext, ledger
from interclub.rules.league.ledger import EntryKind
from interclub.store.accounts import CLUB_ROLES, Role
from interclub.web.access import roles
from interclub.web.history import register
from interclub.web.templating import league_zone

blueprint = Blueprint("money", __name__)
for_treasurer = roles(Role.TREASURER)
for_officials = roles(Role.TREASURER, Role.RTN)
for_readers = roles(Role.TREASURER, Role.RTN, *CLUB_ROLES)

blueprint.add_app_template_filter(ledger.title, "entry_title")
blueprint.add_app_template_filter(ledger.grounds, "entry_grounds")
blueprint.add_app_template_filter(ledger.rulings, "entry_rulings")
blueprint.add_app_template_filter(ledger.statement_name)
blueprint.add_app_template_filter(banking.structured, "structured_reference")


def today() -> date:
    return clock.now().astimezone(league_zone()).date()


def _describe(values: Mapping[str, Any]) -> dict[str, str]:
    labels = {
        "kind": _("What"),
        "amount": _("Amount"),
        "statement": _("Statement"),
        "name": _("Account holder"),
        "iban": _("IBAN"),
        "term": _("Days to pay"),
        "lines": _("New payments"),
        "matched": _("Matched"),
        "line": _("Line"),
        "club": _("Club number"),
    }
    return {labels[key]: _shown(key, value) for key, value in values.items()}


def _shown(key: str, value: Any) -> str:
    if key == "kind":
        return ledger.kind_name(EntryKind(value))
    return figures.euros(value) if key == "amount" else str(value)


register("ledger-entry", lazy_gettext("Entry added"), _describe)
register("statement-issued", lazy_gettext("Statement issued"), _describe)
register("payee-set", lazy_gettext("Bank details set"), _describe)
register("bank-imported", lazy_gettext("Bank file imported"), _describe)
register("bank-line-assigned", lazy_gettext("Payment assigned"), _describe)
register("bank-line-set-aside", lazy_gettext("Payment set aside"), _describe)
