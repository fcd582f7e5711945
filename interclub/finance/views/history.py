"""How the changes to the ledger read in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.history import register
from interclub.finance import labels as finance_labels
from interclub.rules.league.ledger import EntryKind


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
        return finance_labels.kind_name(EntryKind(value))
    return figures.euros(value) if key == "amount" else str(value)


register("ledger-entry", lazy_gettext("Entry added"), _describe)
register("statement-issued", lazy_gettext("Statement issued"), _describe)
register("payee-set", lazy_gettext("Bank details set"), _describe)
register("bank-imported", lazy_gettext("Bank file imported"), _describe)
register("bank-line-assigned", lazy_gettext("Payment assigned"), _describe)
register("bank-line-matched", lazy_gettext("Line tied to a payment"), _describe)
register("bank-line-set-aside", lazy_gettext("Payment set aside"), _describe)
register("bill-opened", lazy_gettext("Payment asked"), _describe)
register("bill-changed", lazy_gettext("Amount changed"), _describe)
register("bill-lapsed", lazy_gettext("Nothing more is asked"))
register("bill-paid", lazy_gettext("Payment"), _describe)
register("bill-refunded", lazy_gettext("Refund"), _describe)
register("receipt-cancelled", lazy_gettext("Entry cancelled"), _describe)
register("club-account-set", lazy_gettext("Bank account changed"), _describe)
register("payout-made", lazy_gettext("Transfer file made"), _describe)
register("payout-sent", lazy_gettext("Sent to the bank"))
register("payout-withdrawn", lazy_gettext("Withdrawn"))
