"""How changes to a list read in its history."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import _, lazy_gettext
from interclub.core.web.history import labelled, register


def _revision(values: Mapping[str, Any]) -> dict[str, str]:
    lines = {_("Player %(number)s", number=player): text for player, text in values["lines"].items()}
    if "club_error" in values:
        lines[_("The club's error")] = _("yes") if values["club_error"] else _("no")
    return lines


register("list.draft", lazy_gettext("Draft saved"))
register("list.filed", lazy_gettext("List filed"), _revision)
register("list.imported", lazy_gettext("List imported"), _revision)
register("list.corrected", lazy_gettext("List corrected"), _revision)
register("list.reason", lazy_gettext("Correction explained"), labelled(reason=lazy_gettext("Reason")))
register("list.fine-waived", lazy_gettext("Fine for corrections taken back"))
register("list.moved", lazy_gettext("List changed by a loan"), _revision)
register("list.teams-changed", lazy_gettext("List changed with the club's teams"), _revision)
register("list.added", lazy_gettext("Addition filed"), _revision)
register("list.withdrawn", lazy_gettext("Addition withdrawn"), _revision)
register("list.published", lazy_gettext("List published"), _revision)
_loan = labelled(player=lazy_gettext("Player"), lender=lazy_gettext("From club"), borrower=lazy_gettext("To club"))
register("loan.asked", lazy_gettext("Loan asked"), _loan)
register("loan.agreed", lazy_gettext("Loan agreed"), _loan)
register("loan.undone", lazy_gettext("Loan undone"), _loan)
