"""What each player did in each round, before any value is put on it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from interclub.rules.common.results import SIDES, Side
from interclub.rules.events.event import AbsenceKind, Entrant, EntrantId, Event, Pairing, Round


class EveningKind(StrEnum):
    GAME = "game"
    PENDING = "pending"
    FORFEIT_WIN = "forfeit-win"
    BYE = "bye"
    CLUB_DUTY = "club-duty"
    NOTIFIED = "notified"
    #: Withdrawn, or otherwise not paired (art. 10.1).
    NO_MEMBER = "no-member"
    NOT_ENTERED = "not-entered"
    FORCE_MAJEURE = "force-majeure"
    UNANNOUNCED = "unannounced"


ABSENCES = {
    AbsenceKind.NOTIFIED: EveningKind.NOTIFIED,
    AbsenceKind.CLUB_DUTY: EveningKind.CLUB_DUTY,
    AbsenceKind.FORCE_MAJEURE: EveningKind.FORCE_MAJEURE,
    AbsenceKind.UNANNOUNCED: EveningKind.UNANNOUNCED,
}


@dataclass(frozen=True, slots=True)
class Evening:
    round: int
    kind: EveningKind
    halves: int = 0
    #: HOME is White.
    side: Side | None = None
    opponent: EntrantId | None = None
    #: The rating of a cup opponent from outside.
    outsider: int | None = None
    cup: bool = False


def evenings_of(event: Event) -> dict[EntrantId, list[Evening]]:
    """One for every entrant and every round."""
    found: dict[EntrantId, list[Evening]] = {one.id: [] for one in event.entrants}
    for played in event.rounds:
        seats = {one: (p, side) for p in played.pairings for one, side in zip(p.entrants, SIDES, strict=False)}
        for one in event.entrants:
            seat = seats.get(one.id)
            found[one.id].append(_seated(event, played, one.id, *seat) if seat else _away(event, played, one))
    return found


def _away(event: Event, played: Round, entrant: Entrant) -> Evening:
    if played.number < entrant.first_round:
        return Evening(played.number, EveningKind.NOT_ENTERED)
    mark = event.absent.get((entrant.id, played.number))
    return Evening(played.number, ABSENCES.get(mark, EveningKind.UNANNOUNCED) if mark else EveningKind.NO_MEMBER)


def _seated(event: Event, played: Round, entrant: EntrantId, pairing: Pairing, side: Side) -> Evening:
    """Who loses by forfeit is absent without notice, unless they are marked otherwise (art. 4.4)."""
    result = pairing.boards[0].result if pairing.boards else None
    mark = event.absent.get((entrant, played.number))
    if result.absent[side] if result else mark:
        return Evening(played.number, ABSENCES.get(mark, EveningKind.UNANNOUNCED) if mark else EveningKind.UNANNOUNCED)
    if pairing.is_bye:
        return Evening(played.number, EveningKind.BYE)
    kind = EveningKind.PENDING if result is None else EveningKind.FORFEIT_WIN if result.is_forfeit else EveningKind.GAME
    halves = result.halves[side] if result else 0
    if pairing.outsider:
        rating, theirs = pairing.outsider
        return Evening(played.number, kind, halves, theirs.other, outsider=rating, cup=True)
    return Evening(played.number, kind, halves, side, pairing.entrants[side.other], cup=pairing.cup)


def unreliable(event: Event) -> dict[EntrantId, int]:
    """Art. 4.6: those whom the organiser may stop pairing, each with their absences without notice."""
    counts = {one: sum(e.kind is EveningKind.UNANNOUNCED for e in all_) for one, all_ in evenings_of(event).items()}
    return {one: count for one, count in counts.items() if count > event.preset.keizer.unannounced_allowed}


def report_deadline(event: Event, number: int) -> datetime:
    """Art. 4.5: a report must come before it."""
    return datetime.combine(event.day(number), event.preset.keizer.report_until, event.preset.timezone)
