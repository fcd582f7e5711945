"""The reminders that the facts call for, due or still to come. None outlives its deadline."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from flask import current_app
from sqlalchemy import ColumnElement, exists, or_, select

from interclub.core.database import db
from interclub.league.loading import load_matches_of, load_some
from interclub.league.models.matches import IS_DATED, LineupRow, MatchRow
from interclub.league.models.review import FindingRow
from interclub.league.models.tasks import Job, claimed, finding_key
from interclub.league.state import states_of
from interclub.league.tasks.queries.notes import Reminder, findings_of
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines, awaited
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.forfeits import tariff
from interclub.rules.league.lineup_problems import absences
from interclub.rules.league.match import Match, MatchKind, TeamName
from interclub.rules.league.offences import EXCUSABLE
from interclub.rules.league.review import Review, answer_deadline
from interclub.seasons.models import SeasonRow

STEPS = {
    Code.LATE_SCORE: Job.SCORE,
    Code.LATE_RESULT: Job.CARD,
    Code.LATE_SIGNATURE: Job.SIGNATURE,
    Code.LATE_CONFIRMATION: Job.CONFIRMATION,
}
REMINDERS = (Job.DATE, Job.LINEUP, Job.FORFEIT, *STEPS.values(), Job.PLEA, Job.LAPSE)
#: Any other match has games.
_MAY_BE_OFF = MatchRow.bye | MatchRow.outcome.is_not(None) | MatchRow.notices.any()


def leads() -> dict[Job, timedelta]:
    """How long before its deadline each goes out. With no lead it is stale as soon as it is due."""
    settings = current_app.config["SETTINGS"]
    return {job: timedelta(seconds=round(3600 * getattr(settings, f"remind_{job}_hours"))) for job in REMINDERS}


def _pending(season: SeasonRow, now: datetime, until: datetime | None) -> ColumnElement[bool]:
    """The matches that are to come, or that wait for a step or a ruling.

    Of those without a lineup, the first reminder is the one to save it. So they can be left out until that is due.
    """
    disputed = select(FindingRow.match_id).where(FindingRow.season_id == season.id, FindingRow.status == Status.OPEN)
    waits = (MatchRow.starts_at > now) | MatchRow.reassess_at.is_not(None)
    if until:
        fielded = exists().where(LineupRow.match_id == MatchRow.id).correlate(MatchRow)
        waits &= or_(MatchRow.starts_at <= until + leads()[Job.LINEUP], ~IS_DATED, fielded)
    return waits | MatchRow.id.in_(disputed)


class Reminders:
    """Of a season, or of some of its clubs. Those that are due after `until` may be missing."""

    def __init__(
        self, row: SeasonRow, now: datetime, clubs: Collection[int] | None = None, until: datetime | None = None
    ) -> None:
        self._season_id, self._now, self._clubs, self._leads = row.id, now, clubs, leads()
        self._loaded = load_some(row, _pending(row, now, until)) if clubs is None else load_matches_of(row, clubs)
        self._season = self._loaded.season
        self._review = Review(self._season, now)
        self._deadlines = Deadlines(self._season, self._review)
        self._open = [found.record for found in findings_of(row, clubs, FindingRow.status == Status.OPEN)]

    def __iter__(self) -> Iterator[Reminder]:
        undated = self._undated()
        yield from self._to_decide(undated) if self._clubs is None else ()
        to_date = (self._note(Job.DATE, match, side, deadline) for match, deadline in undated for side in SIDES)
        yield from filter(self._is_wanted, (*to_date, *self._on_matches(), *self._to_plead(), *self._to_rule()))

    def _is_wanted(self, note: Reminder) -> bool:
        wanted = self._leads[note.job] and (self._clubs is None or note.club_id in self._clubs)
        return bool(wanted and note.deadline and self._now < note.deadline.at)

    def _note(self, job: Job, match: Match, side: Side, deadline: Deadline) -> Reminder:
        match_id, club_id = self._loaded.match_ids[match.key], self._season.teams[match.teams[side]].club_id
        key = f"{job}:{match_id}:{side.word}:{int(deadline.at.timestamp())}"
        return Reminder(job, key, deadline.at - self._leads[job], self._season_id, club_id, match_id, side, deadline)

    def _undated(self) -> list[tuple[Match, Deadline]]:
        """A cup's matches that wait for a date, each with the end of its round."""
        if not (cup := self._season.competition and self._season.competition.knockout):
            return []
        waits = (MatchRow.season_id == self._season_id, ~IS_DATED, ~MatchRow.bye, MatchRow.outcome.is_(None))
        ids, end_of = set(db.session.scalars(select(MatchRow.id).where(*waits))), self._season.rulebook.end_of
        own = (match for match in self._season.matches if self._loaded.match_ids[match.key] in ids)
        return [(match, Deadline(end_of(cup.last_day_of(match.round)), inclusive=False)) for match in own]

    def _to_decide(self, undated: list[tuple[Match, Deadline]]) -> Iterator[Reminder]:
        """The director hears of them once their round is over."""
        for match, deadline in undated:
            match_id = self._loaded.match_ids[match.key]
            key = f"{Job.UNPLAYED}:{match_id}:{int(deadline.at.timestamp())}"
            yield Reminder(Job.UNPLAYED, key, deadline.at, self._season_id, match_id=match_id)

    def _on_matches(self) -> list[Reminder]:
        notes = [note for match in self._season.matches if match.is_dated for note in self._on_match(match)]
        notes = [note for note in notes if self._is_wanted(note)]
        rows = select(MatchRow.__table__).where(MatchRow.id.in_({note.match_id for note in notes}), _MAY_BE_OFF)
        off = {key for key, state in states_of(db.session.execute(rows), self._now).items() if state.without_games}
        return [note for note in notes if note.match_id not in off]

    def _on_match(self, match: Match) -> Iterator[Reminder]:
        if self._now < match.starts_at and not match.card:
            for side in SIDES:
                yield from self._to_field(match, side)
        if match.timed and match.kind is MatchKind.LEAGUE:
            yield from self._to_report(match)

    def _to_field(self, match: Match, side: Side) -> Iterator[Reminder]:
        """Art. 35.b and 35.c: an absence costs less if it is announced in time."""
        lineup = match.lineups[side]
        if lineup is None:
            yield self._note(Job.LINEUP, match, side, Deadline(match.starts_at, inclusive=False))
        elif missing := list(absences(self._season, match, side, lineup.players, ())):
            deadline = tariff(self._season, match, missing[0].board, None).deadline
            boards = tuple(one.board for one in missing if one.board)
            yield replace(self._note(Job.FORFEIT, match, side, deadline), boards=boards)

    def _to_report(self, match: Match) -> Iterator[Reminder]:
        """Art. 36.a. Nobody is asked for a result before the match starts."""
        for duty in self._deadlines.duties(match):
            step = Code.LATE_RESULT if duty.code is Code.LATE_SCORE else duty.code
            if duty.done_at is None and awaited(match, duty.side) is step:
                note = self._note(STEPS[duty.code], match, duty.side, duty.deadline)
                yield replace(note, due_at=max(note.due_at, match.starts_at))

    def _to_plead(self) -> Iterator[Reminder]:
        unanswered = self._unanswered()
        for match in self._season.matches:
            for side in SIDES:
                by_deadline = defaultdict(list)
                for one in unanswered.get((match.round, match.teams[side]), ()):
                    by_deadline[answer_deadline(self._season.rulebook, one[0], match.starts_at)].append(one)
                for deadline, found in by_deadline.items():
                    note = self._note(Job.PLEA, match, side, deadline)
                    # An invitation that is this recent named the deadline itself.
                    if any(told_at < note.due_at for _, told_at in found):
                        yield replace(note, findings=tuple(finding for finding, _ in found))

    def _unanswered(self) -> dict[tuple[int, TeamName], list[tuple[Finding, datetime]]]:
        """By round and team, each with when the club was told of it."""
        answered = {(plea.code, plea.round, plea.team, plea.board) for plea in self._season.pleas}
        by_key = {
            finding_key(self._loaded.team_ids[finding.team], finding, Status.OPEN): finding
            for finding in self._open
            if finding.code in EXCUSABLE and finding.key not in answered
        }
        told, grouped = claimed(by_key), defaultdict(list)
        for key, finding in by_key.items():
            grouped[finding.round, finding.team].append((finding, told.get(key, self._now)))
        return grouped

    def _to_rule(self) -> Iterator[Reminder]:
        """Art. 14: what the RTN leaves open lapses."""
        if self._open:
            at = self._review.lapses_at
            key, due_at = f"{Job.LAPSE}:{self._season_id}:{int(at.timestamp())}", at - self._leads[Job.LAPSE]
            deadline = Deadline(at, inclusive=False)
            yield Reminder(Job.LAPSE, key, due_at, self._season_id, deadline=deadline, findings=tuple(self._open))
