"""What a club may dispute, and until when."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ScalarSelect, func, select
from sqlalchemy.orm import InstrumentedAttribute

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.errors import ForbiddenError, NotFoundError
from interclub.league.models.disputes import DisputeRow, concerning, dispute_numbered, disputes_where
from interclub.league.models.matches import MatchRow, matches_where, of_clubs
from interclub.league.models.review import FindingRow, RulingRow, findings_where, findings_with_matches, rulings_of
from interclub.league.models.tasks import Claim, claimed, finding_key
from interclub.league.rulings.queries.rulings import PRIVATE, deadline_of, matches_of, ruling_numbered, standing_numbers
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import Side
from interclub.rules.league import dispute as rules
from interclub.rules.league.dispute import DisputeKind
from interclub.rules.league.finding import Status
from interclub.rules.league.offences import LATE
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow, Stage, TeamRow


@dataclass(frozen=True)
class Closed:
    """What puts a season's rulings beyond appeal, whatever the time, by their numbers."""

    #: Any other is reversed.
    standing: set[int]
    #: Those that apply a decision of the disputes commission.
    final: set[int]

    @classmethod
    def of(cls, season: SeasonRow) -> "Closed":
        appeals = disputes_where(DisputeRow.season_id == season.id, DisputeRow.kind == DisputeKind.COMMISSION)
        return cls(standing_numbers(season), {number for appeal in appeals for number in appeal.applied})


@dataclass(frozen=True)
class RoutineFine:
    """A finding of a team in a match that upholds itself, and so has no ruling to appeal against."""

    code: str
    board: int | None
    #: When it upheld itself, and when the club was mailed that. None if it does not stand so.
    upheld_at: datetime | None = None
    told_at: datetime | None = None

    def covers(self, code: str | None, board: int | None) -> bool:
        """Late steps share one fine, and so one appeal."""
        return (code, board) == (self.code, self.board) or {code, self.code} <= LATE


@dataclass(frozen=True)
class DisputeGround:
    """One club's right to file one kind of dispute about one thing. It holds rows, so a write sees them afresh."""

    kind: DisputeKind
    season: SeasonRow
    club_id: int
    team: TeamRow | None = None
    match: MatchRow | None = None
    ruling: RulingRow | None = None
    against: DisputeRow | None = None
    fine: RoutineFine | None = None
    #: The day of the facts, for a complaint whose time counts from them.
    facts_on: date | None = None

    @property
    def counts_from_facts(self) -> bool:
        return self.kind is DisputeKind.COMPLAINT and self.season.rulebook.disputes.complaint_from_facts

    @classmethod
    def of(cls, row: DisputeRow) -> "DisputeGround":
        if row.code and row.match and row.team:
            return on_fine(row.match, row.team, row.code, row.board)
        ruling = ruling_numbered(row.season, row.ruling) if row.ruling else None
        against = dispute_numbered(row.season_id, row.against) if row.against else None
        return cls(row.kind, row.season, row.club_id, row.team, row.match, ruling, against)

    @property
    def columns(self) -> dict[str, object]:
        """What a dispute on this ground has in its row."""
        return self._place | ({"code": self.fine.code, "board": self.fine.board} if self.fine else {})

    @property
    def side(self) -> Side:
        """The team's side in the match."""
        return Side.AWAY if self.match and self.team is self.match.away else Side.HOME

    @property
    def _place(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "season_id": self.season.id,
            "club_id": self.club_id,
            "team_id": self.team and self.team.id,
            "match_id": self.match and self.match.id,
            "ruling": self.ruling and self.ruling.number,
            "against": self.against and self.against.number,
        }

    @property
    def notified_at(self) -> datetime | None:
        """The mail that tells of a ruling or a decision is queued when it is made."""
        if self.fine:
            return self.fine.told_at or self.fine.upheld_at
        return self.ruling.at if self.ruling else self.against.ended_at if self.against else None

    @property
    def deadline(self) -> Deadline:
        rulebook = self.season.rulebook
        if self.notified_at:
            return rules.commission_deadline(rulebook, self.notified_at)
        if self.match:
            limit = rules.reserve_deadline if self.kind is DisputeKind.RESERVE else rules.arbiter_deadline
            return limit(rulebook, self.match.starts_at)
        if self.facts_on and self.counts_from_facts:
            return rules.complaint_deadline(rulebook, self.facts_on)
        # A play-off or a postponed match may end the competition after its last round.
        last = db.session.scalar(select(func.max(MatchRow.starts_at)).where(MatchRow.season_id == self.season.id))
        days = [self.season.last_day, *([rulebook.day_of(last)] if last else [])]
        return rules.complaint_deadline(rulebook, max(days))

    def standing(self) -> list[DisputeRow]:
        """What was filed on this ground, and not withdrawn."""
        return self.standing_among(db.session.scalars(select(DisputeRow).filter_by(**self._place)))

    def standing_among(self, rows: Iterable[DisputeRow]) -> list[DisputeRow]:
        columns = self._place.items()
        filed = (row for row in rows if all(getattr(row, name) == value for name, value in columns))
        if fine := self.fine:
            # A fine that arose anew, and upheld itself again, is another decision.
            filed = (row for row in filed if fine.covers(row.code, row.board) and row.at >= (fine.upheld_at or row.at))
        return [row for row in filed if row.outcome is not rules.DisputeOutcome.WITHDRAWN]

    def fined(self) -> list[FindingRow]:
        """The upheld findings that an appeal against a routine fine is about."""
        if not (self.fine and self.match and self.team):
            return []
        own = findings_where(FindingRow.match_id == self.match.id, FindingRow.team_id == self.team.id)
        return [row for row in own if row.status is Status.UPHELD and self.fine.covers(row.code, row.board)]

    def obstacle(self, at: datetime, closed: Closed | None = None) -> str | None:
        """Why it cannot be filed at that moment. Whoever asks about many rulings reads `closed` once."""
        if reason := self._nothing_to_dispute(at, closed):
            return reason
        if not self.deadline.met_by(at):
            deadline = figures.deadline(self.deadline, self.season.rulebook.timezone)
            return _("The time is over: it had to be sent %(deadline)s.", deadline=deadline)
        return None

    def _nothing_to_dispute(self, at: datetime, closed: Closed | None) -> str | None:
        if self.fine and not (self.fine.upheld_at and any(row.ruling is None for row in self.fined())):
            return _("No such fine has upheld itself. If the {director} has ruled on it, appeal against that ruling.")
        if self.against and not self.against.decided_by_rtn:
            return _("Only a decision of the {director} can be taken to the disputes commission.")
        if self.notified_at and at < self.notified_at:
            return _("An appeal cannot date from before the decision.")
        if self.kind is DisputeKind.ARBITER and self.match and at < self.match.starts_at:
            return _("An appeal against the arbiter is possible once the match has started.")
        return _ruling_obstacle(self.ruling, self.team, closed or Closed.of(self.season)) if self.ruling else None


def _ruling_obstacle(ruling: RulingRow, team: TeamRow | None, closed: Closed) -> str | None:
    if ruling.kind not in rules.APPEALABLE:
        return _("This ruling is no sanction, so there is no appeal against it.")
    if ruling.kind is RulingKind.DISMISS and team is ruling.team:
        return _("Only the opponent can appeal against the dismissal of a finding.")
    if ruling.number not in closed.standing:
        return _("Ruling %(number)s is reversed already.", number=ruling.number)
    if ruling.number in closed.final:
        return _("This ruling applies a decision of the disputes commission, which is final.")
    return None


def on_match(match: MatchRow) -> list[DisputeGround]:
    return [
        DisputeGround(kind, match.season, team.club_id, team, match)
        for kind in rules.ON_A_MATCH
        for team in match.teams
    ]


def on_ruling(ruling: RulingRow) -> list[DisputeGround]:
    """For both clubs of the match, unless the ruling is the business of one."""
    if ruling.team is None:
        raise NotFoundError(_("A ruling on a whole round is no sanction, so there is no appeal against it."))
    return _on_ruling(ruling, ruling.team, matches_of(ruling))


def _on_ruling(ruling: RulingRow, ruled: TeamRow, matches: Iterable[MatchRow]) -> list[DisputeGround]:
    own = (match for match in matches if match.round == ruling.round and ruled in match.teams)
    match = None if ruling.kind in PRIVATE else next(own, None)
    teams = match.teams if match else (ruled,)
    return [DisputeGround(DisputeKind.COMMISSION, ruling.season, team.club_id, team, match, ruling) for team in teams]


def on_fine(match: MatchRow, team: TeamRow, code: str, board: int | None) -> DisputeGround:
    """For the club that is fined."""
    place = (FindingRow.match_id == match.id, FindingRow.team_id == team.id, FindingRow.code == code)
    standing = on_fines(findings_where(*place, FindingRow.board == board)).values()
    bare = DisputeGround(DisputeKind.COMMISSION, match.season, team.club_id, team, match, fine=RoutineFine(code, board))
    return next(iter(standing), bare)


def on_fines(findings: Sequence[FindingRow]) -> dict[int, DisputeGround]:
    """By id, for those of the findings that have upheld themselves."""
    rows = {finding_key(row.team_id, row.record, Status.UPHELD): row for row in findings if row.record.upheld_itself}
    told, found = claimed(rows, Claim.mailed), {}
    for key, row in rows.items():
        fine = RoutineFine(row.code, row.board, deadline_of(row).at, told.get(key))
        found[row.id] = DisputeGround(
            DisputeKind.COMMISSION, row.match.season, row.team.club_id, row.team, row.match, fine=fine
        )
    return found


def on_decision(row: DisputeRow) -> list[DisputeGround]:
    parties = [(team.club_id, team) for team in row.match.teams] if row.match else [(row.club_id, row.team)]
    return [
        DisputeGround(DisputeKind.COMMISSION, row.season, club, team, row.match, against=row) for club, team in parties
    ]


def open_appeals(season: SeasonRow, club_id: int, now: datetime) -> list[DisputeGround]:
    """Each ruling, decision and routine fine that the club can take to the disputes commission, and has not yet."""
    closed, disputes = Closed.of(season), disputes_where(DisputeRow.season_id == season.id, concerning(club_id))
    found = []
    for parties in (*_on_recent_rulings(season, club_id, now), *map(on_decision, disputes)):
        found += [one for one in parties if one.club_id == club_id and not one.obstacle(now, closed)][:1]
    found += _on_recent_fines(season, club_id, now)
    return [ground for ground in found if not ground.standing_among(disputes)]


def _on_recent_fines(season: SeasonRow, club_id: int, now: datetime) -> list[DisputeGround]:
    teams = select(TeamRow.id).filter_by(season_id=season.id, club_id=club_id)
    rows = findings_with_matches(FindingRow.team_id.in_(teams), FindingRow.status == Status.UPHELD)
    grounds = on_fines(rows)
    recent = (row for row in rows if row.id in grounds and grounds[row.id].deadline.met_by(now))
    # A team's late steps in a match have no board, so they come out as one.
    return list({(row.match_id, row.team_id, row.board): grounds[row.id] for row in recent}.values())


def _on_recent_rulings(season: SeasonRow, club_id: int, now: datetime) -> Iterator[list[DisputeGround]]:
    """Those on the club's teams and their opponents."""
    matches = matches_where(MatchRow.season_id == season.id, of_clubs([club_id]))
    teams = {team.id for match in matches for team in match.teams}
    for ruling in rulings_of(season, RulingRow.kind.in_(rules.APPEALABLE), RulingRow.team_id.in_(teams)):
        if ruling.team and rules.commission_deadline(season.rulebook, ruling.at).met_by(now):
            yield _on_ruling(ruling, ruling.team, matches)


def seasons_to_dispute(club_id: int, now: datetime) -> list[SeasonRow]:
    """The club's latest season, and earlier ones in which a time limit may still run. One query, however many."""
    last = map(_last, (MatchRow.first_date, MatchRow.starts_at, RulingRow.at, DisputeRow.ended_at))
    own = SeasonRow.id.in_(select(TeamRow.season_id).filter_by(club_id=club_id))
    query = select(SeasonRow, *last).where(own, SeasonRow.stage == Stage.RUNNING, ~SeasonRow.archived)
    rows = db.session.execute(query.order_by(SeasonRow.first_day.desc(), SeasonRow.id.desc())).all()
    return [row[0] for row in rows if row is rows[0] or any(limit.met_by(now) for limit in _last_limits(*row))]


def _last(column: InstrumentedAttribute[Any]) -> ScalarSelect[Any]:
    return select(func.max(column)).where(column.class_.season_id == SeasonRow.id).scalar_subquery()


def _last_limits(
    season: SeasonRow, planned: date | None, played: datetime | None, *notified: datetime | None
) -> Iterator[Deadline]:
    rulebook = season.rulebook
    days = (planned, rulebook.day_of(played) if played else None)
    yield from (rules.complaint_deadline(rulebook, day) for day in days if day)
    yield from (rules.commission_deadline(rulebook, at) for at in notified if at)


def on_competition(season: SeasonRow, club_id: int) -> DisputeGround:
    if not teams_of(season, club_id):
        raise NotFoundError(_("That club has no team in season %(name)s.", name=season.name))
    return DisputeGround(DisputeKind.COMPLAINT, season, club_id)


def own(actor: Actor, grounds: list[DisputeGround]) -> list[DisputeGround]:
    """Those of the clubs that the actor acts for; at least one."""
    if found := [ground for ground in grounds if actor.acts_for(ground.club_id)]:
        return found
    raise ForbiddenError(_("Your account may not do this for that club."))


def teams_of(season: SeasonRow, club_id: int) -> list[TeamRow]:
    return list(db.session.scalars(select(TeamRow).filter_by(season_id=season.id, club_id=club_id)))


@dataclass(frozen=True)
class Openings:
    """What a club can file in one season, at this moment."""

    #: By match.
    matches: dict[MatchRow, list[DisputeGround]]
    appeals: list[DisputeGround]
    complaint: DisputeGround


def openings_of(club_id: int, now: datetime) -> list[Openings]:
    """For the latest season, and for each earlier one in which something can still be filed."""
    openings = [
        Openings(_near_matches(one, club_id, now), open_appeals(one, club_id, now), on_competition(one, club_id))
        for one in seasons_to_dispute(club_id, now)
    ]
    return [one for one in openings if one is openings[0] or one.appeals or not one.complaint.obstacle(now)]


def _near_matches(season: SeasonRow, club_id: int, now: datetime) -> dict[MatchRow, list[DisputeGround]]:
    """Those just played, and the next day's; a later one is reached from its own page."""
    matches = matches_where(MatchRow.season_id == season.id, of_clubs([club_id]), ~MatchRow.bye)
    next_day = next((season.rulebook.day_of(match.starts_at) for match in matches if match.starts_at > now), None)
    near = [match for match in matches if next_day is None or season.rulebook.day_of(match.starts_at) <= next_day]
    return {match: found for match in near if (found := _still_open(on_match(match), club_id, now))}


def _still_open(found: list[DisputeGround], club_id: int, now: datetime) -> list[DisputeGround]:
    return [ground for ground in found if ground.club_id == club_id and not ground.obstacle(now)]
