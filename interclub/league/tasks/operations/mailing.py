"""From the notes that are due to mails: one per person and job, however many teams, clubs and seasons it covers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import ClubRow, Grant, Role, User, users_with
from interclub.core.write import writing
from interclub.league.access import recipients
from interclub.league.labels.findings import players_in
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.league.models.tasks import Job
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.league.tasks.queries.notes import Reminder, games_reminders, news, untold
from interclub.league.tasks.queries.reminders import Reminders
from interclub.people.models.people import last_names
from interclub.seasons.models import SeasonRow, TeamRow

Clubs = frozenset[int]
TEMPLATES = {Job.FINDINGS: "findings", Job.LAPSE: "lapse", Job.GAMES: "games", Job.UNPLAYED: "unplayed"}


@dataclass(frozen=True)
class MailLine:
    """A note, with the rows that a mail shows of it."""

    note: Reminder
    season: SeasonRow
    match: MatchRow | None

    @classmethod
    def of(cls, note: Reminder) -> "MailLine":
        match = match_by_id(note.match_id) if note.match_id else None
        return cls(note, db.session.get_one(SeasonRow, note.season_id), match)

    @property
    def team(self) -> TeamRow | None:
        return self.match.teams[self.note.side] if self.match and self.note.side is not None else None

    @property
    def recipients(self) -> Sequence[User]:
        return list(dict.fromkeys(recipients(self.team) if self.team else users_with([Role.RTN])))

    @property
    def names(self) -> dict[str, str]:
        """Of the players in its findings."""
        return last_names(self.season.id, players_in(self.note.findings))


def mailings(notes: Sequence[Reminder], now: datetime) -> Iterator[DueTask]:
    """One item per job and club; clubs that share a person go together."""
    if not notes:
        return
    circles, names = _circles(), dict(db.session.execute(select(ClubRow.id, ClubRow.name)).all())
    batches: dict[tuple[Job, Clubs], list[Reminder]] = defaultdict(list)
    for note in notes:
        clubs = frozenset() if note.club_id is None else circles.get(note.club_id, frozenset([note.club_id]))
        batches[note.job, clubs].append(note)
    for (job, clubs), batch in batches.items():
        about = ", ".join(sorted(names[club] for club in clubs))
        run = partial(_send, job, sorted({note.season_id for note in batch}), clubs or None, now)
        yield DueTask(job, f"{job}:{min(clubs, default=0)}", about, min(note.due_at for note in batch), run)


def _circles() -> dict[int, Clubs]:
    """For each club that has accounts, the clubs that it is tied to through them."""
    by_user: dict[int, set[int]] = defaultdict(set)
    for user_id, club_id in db.session.execute(select(Grant.user_id, Grant.club_id)):
        if club_id is not None:
            by_user[user_id].add(club_id)
    circles: dict[int, Clubs] = {}
    for clubs in by_user.values():
        circle = frozenset(clubs).union(*(circles.get(club, ()) for club in clubs))
        circles.update(dict.fromkeys(circle, circle))
    return circles


def _send(job: Job, season_ids: Iterable[int], clubs: Clubs | None, now: datetime) -> int:
    with writing(SYSTEM, now) as write:
        seasons = (db.session.get_one(SeasonRow, season_id) for season_id in season_ids)
        due = untold(note for season in seasons if not season.archived for note in _due(job, season, clubs, now))
        per_user: dict[User, list[MailLine]] = defaultdict(list)
        for line in map(MailLine.of, due):
            recipients = line.recipients
            claim(write, job, line.note.key, line.note.due_at, mailed=bool(recipients))
            for user in recipients:
                per_user[user].append(line)
        for user, lines in per_user.items():
            write.mail([user], f"schedule-{TEMPLATES.get(job, 'reminder')}", job=job, lines=lines, sent_at=now)
        return len(due)


def _due(job: Job, season: SeasonRow, clubs: Collection[int] | None, now: datetime) -> Iterable[Reminder]:
    """Read under the lock: whoever has taken the step since the tick began is not reminded of it."""
    if job is Job.FINDINGS:
        return news(season, clubs)
    if job is Job.GAMES:
        return (note for note in games_reminders(season, now, clubs) if note.due_at <= now)
    return (note for note in Reminders(season, now, clubs) if note.job is job and note.due_at <= now)
