"""What a club or the RTN has to be told, such as that a finding is open, upheld or lapsed (art. 14).

A mail holds all of a person's notes of one job.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from interclub.core.database import db
from interclub.league.hall.queries.games import awaited_games
from interclub.league.models.matches import MatchRow, of_clubs
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.models.tasks import Job, claimed, finding_key
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import Side
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.offences import EXCUSABLE
from interclub.rules.league.review import answer_deadline
from interclub.seasons.models import SeasonRow, TeamRow


@dataclass(frozen=True)
class Reminder:
    job: Job
    #: Its claim. That of a reminder holds the deadline, so a deadline that moves gets a reminder of its own.
    key: str
    due_at: datetime
    season_id: int
    #: These three are None for a note to the RTN.
    club_id: int | None = None
    match_id: int | None = None
    side: Side | None = None
    deadline: Deadline | None = None
    findings: tuple[Finding, ...] = ()
    #: The empty boards to announce; none if it takes a team forfeit.
    boards: tuple[int, ...] = ()


def untold(notes: Iterable[Reminder]) -> list[Reminder]:
    by_key = {note.key: note for note in notes}
    done = claimed(by_key)
    return [note for key, note in by_key.items() if key not in done]


def findings_of(season: SeasonRow, clubs: Collection[int] | None, *conditions: Any) -> Sequence[FindingRow]:
    teams = select(TeamRow.id).where(TeamRow.club_id.in_(clubs or ()))
    own = [] if clubs is None else [FindingRow.team_id.in_(teams)]
    return findings_where(FindingRow.season_id == season.id, *own, *conditions)


def news(season: SeasonRow, clubs: Collection[int] | None = None) -> Iterator[Reminder]:
    """Each finding as it stands: one that is already past its time to plead gets no invitation any more."""
    rows = [row for row in findings_of(season, clubs) if is_news(row.record)]
    query = select(MatchRow.id, MatchRow.home_id, MatchRow.starts_at).where(MatchRow.id.in_({r.match_id for r in rows}))
    matches = {match_id: (home_id, starts_at) for match_id, home_id, starts_at in db.session.execute(query)}
    for row in rows:
        finding, (home_id, starts_at) = row.record, matches[row.match_id]
        yield Reminder(
            Job.FINDINGS,
            finding_key(row.team_id, finding, finding.status),
            season.assessed_at,
            season.id,
            row.team.club_id,
            row.match_id,
            Side.HOME if row.team_id == home_id else Side.AWAY,
            answer_deadline(season.rulebook, finding, starts_at) if finding.code in EXCUSABLE else None,
            (finding,),
        )


def is_news(finding: Finding) -> bool:
    """A ruling sends its own mail."""
    return finding.status in (Status.OPEN, Status.LAPSED) or finding.upheld_itself


def games_reminders(
    season: SeasonRow, now: datetime, clubs: Collection[int] | None = None, until: datetime | None = None
) -> Iterator[Reminder]:
    """Art. 38.g: one to the host before the games are due, and one once they are overdue.

    Those that are due after `until` may be missing.
    """
    rules = season.rulebook.games
    if rules is None or not season.is_open:
        return
    own, begun = [] if clubs is None else [of_clubs(clubs)], [MatchRow.starts_at <= until] if until else []
    for owed in awaited_games(season, MatchRow.timed, *own, *begun):
        match, deadline = owed.match, owed.deadline
        due = {"overdue": deadline.first_late}
        if rules.reminder_days and not owed.is_overdue(now):
            evening = season.rulebook.end_of(season.rulebook.day_of(match.starts_at))
            due["due"] = max(deadline.at - timedelta(days=rules.reminder_days), evening)
        for stage, due_at in due.items() if clubs is None or match.home.club_id in clubs else ():
            key = f"{Job.GAMES}:{match.id}:{stage}:{int(deadline.at.timestamp())}"
            yield Reminder(Job.GAMES, key, due_at, season.id, match.home.club_id, match.id, Side.HOME, deadline)


def import_key(season: SeasonRow) -> str:
    return f"import:{season.id}"
