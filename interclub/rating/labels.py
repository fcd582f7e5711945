"""Why a board is in no rating report."""

from interclub.core.language import _
from interclub.rules.league.played import OmissionReason


def why_left_out(reason: OmissionReason) -> str:
    return {
        OmissionReason.NO_RESULT: _("No result yet"),
        OmissionReason.FORFEIT: _("Forfeit"),
        OmissionReason.UNNAMED: _("A player is not named"),
        OmissionReason.GUEST: _("A player has no member number"),
        OmissionReason.SAME_PLAYER: _("The same player is named on both sides"),
        OmissionReason.WIPED: _("The card was wiped, so that the match is played anew"),
    }[reason]
