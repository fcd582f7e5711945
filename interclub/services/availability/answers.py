"""A player's own answer, and what a captain fills in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from interclub.errors import ConflictError, UserError
from interclub.language import _, figures
from interclub.services.actor import VISITOR, Actor
from interclub.services.availability.dates import PlayDate, live_seasons, play_date, play_dates, roster
from interclub.services.availability.links import Holder, holder_of
from interclub.services.write import Write, writing
from interclub.store.availability import Answer, answers_where
from interclub.store.database import db
from interclub.store.people import listed_ids
from interclub.store.seasons import SeasonRow


@dataclass(frozen=True)
class Question:
    date: PlayDate
    answer: Answer | None


@dataclass(frozen=True)
class Mark:
    """What a captain says of one player."""

    available: bool | None
    #: The revision of the answer that the captain saw; 0 for none.
    seen: int = 0


class OvertakenError(ConflictError):
    def __init__(self, names: Mapping[str, str]) -> None:
        message = _(
            "A newer answer came in for %(names)s, so nothing was saved. Check it, and save again.",
            names=", ".join(names.values()),
        )
        super().__init__(message)
        self.players = set(names)


def questions_for(holder: Holder, now: datetime) -> list[Question]:
    """The dates still to come, in each season whose list has the player."""
    club_id, player = holder.club.id, holder.person.id
    questions: list[Question] = []
    for season in reversed(live_seasons()):
        if player in listed_ids(season.id, club_id):
            given = answers_where(season.id, club_id, person_id=player)
            dates = (one for one in play_dates(season, club_id) if one.is_open(now))
            questions += (Question(one, given.get((one.day, player))) for one in dates)
    return questions


def answer(token: str, day: date, available: bool | None) -> None:
    """The player's word always goes over the captain's."""
    with writing(VISITOR) as write:
        holder = holder_of(token)
        questions = [one for one in questions_for(holder, write.now) if one.date.day == day]
        if not questions:
            raise _closed(day)
        for question in questions:
            row = question.answer or _blank(question.date, holder.club.id, holder.person.id)
            if (row.available, row.by_player) != (available, True):
                _store(write, row, available, by_player=True)


def fill_in(actor: Actor, season: SeasonRow, club_id: int, day: date, marks: Mapping[str, Mark]) -> None:
    """All or nothing. `marks` holds only the players whose answer the captain changed."""
    with writing(actor) as write:
        actor.require_club(club_id)
        when = play_date(season, club_id, day)
        if not when.is_open(write.now):
            raise _closed(day)
        names = {member.id: member.name for member in roster(season, club_id)}
        if not marks.keys() <= names.keys():
            raise UserError(_("That player is not on the club's strength list."))
        given = answers_where(season.id, club_id, day=day)
        rows = [given.get((day, player)) or _blank(when, club_id, player) for player in marks]
        rows = [row for row in rows if row.available != marks[row.person_id].available]
        _refuse_overtaken(rows, marks, names)
        for row in rows:
            _store(write, row, marks[row.person_id].available, by_player=False)


def _refuse_overtaken(rows: Sequence[Answer], marks: Mapping[str, Mark], names: Mapping[str, str]) -> None:
    if newer := [row.person_id for row in rows if row.revision != marks[row.person_id].seen]:
        raise OvertakenError({player: names[player] for player in newer})


def _closed(day: date) -> UserError:
    return UserError(_("%(day)s is not open for answers: it has passed, or its matches moved.", day=figures.day(day)))


def _blank(when: PlayDate, club_id: int, player: str) -> Answer:
    return Answer(season_id=when.season.id, club_id=club_id, day=when.day, person_id=player, revision=0)


def subject(player: str) -> str:
    return f"availability:{player}"


def _store(write: Write, row: Answer, available: bool | None, *, by_player: bool) -> None:
    about = {"club": row.club_id, "day": row.day.isoformat()}
    before, after = about | {"available": row.available}, about | {"available": available}
    write.audit(subject(row.person_id), "availability.answered", before, after, personal=True)
    row.available, row.by_player, row.at, row.revision = available, by_player, write.now, row.revision + 1
    db.session.add(row)
