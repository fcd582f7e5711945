"""Changes of the calendar in words."""

from interclub.core.language import _
from interclub.rules.league.arrangement import ChangeKind, ChangeState


def kind_name(kind: ChangeKind) -> str:
    return {
        ChangeKind.AGREEMENT: _("Another time or place ({art:calendar-changes})"),
        ChangeKind.POSTPONEMENT: _("Postponement for national duty ({art:national-duty})"),
        ChangeKind.CENTRAL: _("Round in one place ({art:central-rounds})"),
    }[kind]


def state_name(state: ChangeState, kind: ChangeKind) -> str:
    between_clubs, central = kind is ChangeKind.AGREEMENT, kind is ChangeKind.CENTRAL
    return {
        ChangeState.ASKED: _("proposed") if between_clubs else _("asked for"),
        ChangeState.ACCEPTED: _("agreed") if between_clubs else _("set by the {director}"),
        ChangeState.REFUSED: _("declined") if between_clubs else _("refused"),
        ChangeState.WITHDRAWN: _("called off") if central else _("withdrawn"),
        ChangeState.OBJECTED: _("the {director} objected"),
        ChangeState.LAPSED: _("lapsed"),
    }[state]
