"""An event's pairings in words."""

from interclub.language import _, figures
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind, EntrantId, Event, Pairing


def phrase(text: str) -> str:
    """A message that a system supplies. The empty one would give the catalogue's header."""
    return _(text) if text else ""


def absence_name(kind: AbsenceKind) -> str:
    return {
        AbsenceKind.NO_POINT: _("Absent, no point"),
        AbsenceKind.HALF_POINT: _("Half-point bye"),
        AbsenceKind.FULL_POINT: _("Full-point bye"),
        AbsenceKind.NOTIFIED: _("Absent with notice"),
        AbsenceKind.CLUB_DUTY: _("Club duty"),
        AbsenceKind.FORCE_MAJEURE: _("Force majeure"),
        AbsenceKind.UNANNOUNCED: _("Absent without notice"),
    }[kind]


def _is_turned(pairing: Pairing) -> bool:
    return pairing.outsider is not None and pairing.outsider[1] is Side.HOME


def outsider_name(rating: int) -> str:
    return _("Outside opponent (%(rating)s)", rating=rating) if rating else _("Outside opponent")


def sides(pairing: Pairing, event: Event) -> list[tuple[EntrantId | None, str]]:
    """White or the home team first, each with its name. A bye and an outsider have no id."""
    other = outsider_name(pairing.outsider[0]) if pairing.outsider else _("Bye")
    both = [(one, other if one is None else event.by_id[one].name) for one in (pairing.first, pairing.second)]
    return both[::-1] if _is_turned(pairing) else both


def signs(pairing: Pairing) -> str:
    """The score so far, in the order of `sides`; empty without a result."""
    if not any(board.result for board in pairing.boards):
        return ""
    first, second = pairing.halves
    score = figures.score((second, first) if _is_turned(pairing) else (first, second))
    return f"{score} F" if pairing.is_forfeit else score
