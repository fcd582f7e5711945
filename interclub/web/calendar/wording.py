"""How a change of the calendar reads, on a page, in a mail and in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.language import _, lazy_gettext
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.web.history import labelled, register


def kind_name(kind: ChangeKind) -> str:
    return {
        ChangeKind.AGREEMENT: _("Another time or place (art. 29.d)"),
        ChangeKind.POSTPONEMENT: _("Postponement for national duty (art. 29.e)"),
        ChangeKind.CENTRAL: _("Round in one place (art. 29.g)"),
    }[kind]


def state_name(state: ChangeState, kind: ChangeKind) -> str:
    between_clubs, central = kind is ChangeKind.AGREEMENT, kind is ChangeKind.CENTRAL
    return {
        ChangeState.ASKED: _("proposed") if between_clubs else _("asked for"),
        ChangeState.ACCEPTED: _("agreed") if between_clubs else _("set by the RTN"),
        ChangeState.REFUSED: _("declined") if between_clubs else _("refused"),
        ChangeState.WITHDRAWN: _("called off") if central else _("withdrawn"),
        ChangeState.OBJECTED: _("the RTN objected"),
        ChangeState.LAPSED: _("lapsed"),
    }[state]


def _change(values: Mapping[str, Any]) -> dict[str, str]:
    kind = ChangeKind(values["kind"])
    return {kind_name(kind): state_name(ChangeState(values["state"]), kind)}


register("calendar-changed", lazy_gettext("Calendar"), _change)
register("arbiter-appointed", lazy_gettext("Arbiter changed"), labelled(arbiter=lazy_gettext("Arbiter")))
register("games-uploaded", lazy_gettext("Games sent in"), labelled(games=lazy_gettext("Games")))
register(
    "arbiter-reported",
    lazy_gettext("Report filed"),
    labelled(report=lazy_gettext("Report"), kilometres=lazy_gettext("Kilometres")),
)
