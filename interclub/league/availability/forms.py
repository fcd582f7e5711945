"""Reads the answers that players and captains send."""

from collections.abc import Sequence

from interclub.core.language import _
from interclub.core.web.forms import sent_rows, sent_text, sent_value
from interclub.errors import UserError
from interclub.league.availability.operations import AvailabilityMark
from interclub.people.models.people import Member

#: An answer, as a form sends it.
WORDS = {"yes": True, "no": False, "": None}


def answer_from(word: str | None) -> bool | None:
    if word is None or word not in WORDS:
        raise UserError(_("Answer yes or no."))
    return WORDS[word]


def changed_marks(players: Sequence[Member]) -> dict[str, AvailabilityMark]:
    """A row that the captain left alone says nothing, so that it cannot undo an answer that came in meanwhile."""
    return {
        player: AvailabilityMark(answer_from(word), sent_value(f"seen-{player}", int) or 0)
        for player, word in sent_rows("answer", (player.id for player in players)).items()
        if word != sent_text(f"shown-{player}")
    }
