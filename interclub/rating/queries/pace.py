"""An event that is run here, as art. 12.a sees it."""

from datetime import date

from sqlalchemy import select

from interclub.core.database import db
from interclub.events.models import EventRow
from interclub.events.systems.base import system_of
from interclub.rating.models import ExemptEvent
from interclub.rules.events.event import Event, EventPlayer
from interclub.rules.rating.returns import PaceProblem, pace_problems
from interclub.rules.rating.settings import RatingRules


def exempt_events() -> set[int]:
    return set(db.session.scalars(select(ExemptEvent.event_id)))


def round_days(row: EventRow, event: Event) -> tuple[date, ...]:
    """Return the day of each round that was played or, until the event is finished, that is planned."""
    system = system_of(event.preset)
    is_known = event.preset.rounds or (system.all_play_all and event.entrants)
    planned = system.round_count(event) if is_known else len(event.dates)
    count = len(event.rounds) if row.finished_at else max(len(event.rounds), planned)
    return tuple(map(event.day, range(1, max(count, 1) + 1)))


def participants(row: EventRow, event: Event) -> list[EventPlayer]:
    """Return those who have played a game, and those who still may."""
    boards = (board for one in event.rounds for pairing in one.pairings for board in pairing.boards)
    ids = {key for board in boards if board.result and not board.result.is_forfeit for key in board.players if key}
    if not row.finished_at:
        ids |= {player.id for one in event.entrants if one.withdrawn_from is None for player in one.players}
    return [player for key, player in event.players.items() if key in ids]


def highest_rating(player: EventPlayer) -> int:
    return max(player.national_rating or 0, player.fide_rating or 0)


def event_problems(rules: RatingRules, row: EventRow, event: Event) -> list[PaceProblem]:
    """An event that states no time control has none: its organiser's word that it is rated stands."""
    if (control := event.preset.play.time_control) is None:
        return []
    highest = max(map(highest_rating, participants(row, event)), default=0)
    return pace_problems(rules, control.minutes_for(), highest, round_days(row, event))
