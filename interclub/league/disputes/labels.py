"""Reserves, complaints and appeals in words."""

from interclub.core.language import _
from interclub.rules.league.dispute import Deposit, DisputeKind


def kind_name(kind: DisputeKind) -> str:
    return {
        DisputeKind.RESERVE: _("Written reserve"),
        DisputeKind.ARBITER: _("Appeal against the arbiter"),
        DisputeKind.COMPLAINT: _("Complaint about the competition"),
        DisputeKind.COMMISSION: _("Appeal to the disputes commission"),
    }[kind]


def deposit_name(deposit: Deposit) -> str:
    return {Deposit.DUE: _("not received"), Deposit.RECEIVED: _("received"), Deposit.REFUNDED: _("refunded")}[deposit]


def event_name(action: str) -> str:
    """For a mail's subject, by the action in the audit log."""
    return {
        "dispute-filed": _("filed"),
        "dispute-countersigned": _("countersigned"),
        "dispute-referred": _("not countersigned in time"),
        "dispute-withdrawn": _("withdrawn"),
        "dispute-decided": _("decided"),
        "dispute-reopened": _("reopened"),
        "dispute-deposit": _("deposit recorded"),
    }[action]
