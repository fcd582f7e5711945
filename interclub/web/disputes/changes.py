"""How the steps of a dispute read in its history."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from interclub.language import _, figures, lazy_gettext
from interclub.language.disputes import deposit_name, outcome_name
from interclub.rules.league.dispute import Deposit, Outcome
from interclub.web.history import labelled, register
from interclub.web.templating import league_zone


def _describe(values: Mapping[str, Any]) -> dict[str, str]:
    readers = {
        "posted_at": (_("Sent by post"), _moment),
        "closed_at": (_("Since"), _moment),
        "outcome": (_("Outcome"), lambda value: outcome_name(Outcome(value))),
        "deposit": (_("Deposit"), lambda value: deposit_name(Deposit(value))),
    }
    return {label: read(values[key]) for key, (label, read) in readers.items() if key in values}


def _moment(value: str) -> str:
    return figures.moment(datetime.fromisoformat(value), league_zone())


register("dispute-filed", lazy_gettext("Filed"), _describe)
register("dispute-countersigned", lazy_gettext("Countersigned"), _describe)
register("dispute-referred", lazy_gettext("Passed to the RTN without a countersignature"), _describe)
register("dispute-withdrawn", lazy_gettext("Withdrawn"), _describe)
register("dispute-decided", lazy_gettext("Decided"), _describe)
register("dispute-deposit", lazy_gettext("Deposit recorded"), _describe)
register("became-final", lazy_gettext("Final: the time to appeal is over"), _describe)
register("appeal-window-closed", lazy_gettext("The time to appeal is over"), _describe)
register(
    "circular-sent", lazy_gettext("Sent"), labelled(clubs=lazy_gettext("Clubs"), recipients=lazy_gettext("Recipients"))
)
