"""Findings, which are derived; rulings, pleas and the times at which findings arose, which are only ever added."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, Select, bindparam, exists, select
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship

from interclub.core.database import Base, EnumText, HalfNumber, JSONRecord, db, rows_of
from interclub.core.models import HasProse, prose_attribute
from interclub.core.users import User
from interclub.league.models.matches import WITH_TEAMS, MatchRow
from interclub.people.models.people import Member
from interclub.rules.common.results import Result
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.idle_rulings import replaced
from interclub.rules.league.offences.base import Penalty
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.review import in_force
from interclub.rules.league.ruling import ReasonCode, Ruling, RulingKind
from interclub.seasons.models import SeasonRow, TeamRow


class FindingRow(Base):
    """Recomputation may remove it, so nothing refers to it by id."""

    __tablename__ = "finding"
    __table_args__ = (Index(None, "season_id", "code"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), index=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), index=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("team.id"), index=True)
    code: Mapped[str] = mapped_column(EnumText(Code, is_open=True))
    round: Mapped[int]
    board: Mapped[int | None]
    player_id: Mapped[str | None]
    evidence: Mapped[dict[str, Any]]
    fine: Mapped[int]
    halves: Mapped[int]
    status: Mapped[Status] = mapped_column(EnumText(Status))
    ruling: Mapped[int | None]
    arose_at: Mapped[datetime | None]
    penalty: Mapped[Penalty] = mapped_column(JSONRecord(Penalty), server_default="{}")
    match: Mapped[MatchRow] = relationship()
    team: Mapped[TeamRow] = relationship()

    @property
    def record(self) -> Finding:
        found = (self.board, self.player_id, self.evidence, self.fine, self.halves)
        return Finding(
            self.code, self.round, self.team.name, *found, self.status, self.ruling, self.arose_at, self.penalty
        )


#: For `records_of`.
FINDING_RECORDS = select(
    TeamRow.name.label("team"), *(getattr(FindingRow, field.name) for field in fields(Finding) if field.name != "team")
).join_from(FindingRow, TeamRow)
FINDING_ORDER = (FindingRow.round, FindingRow.team_id, FindingRow.board.nulls_last(), FindingRow.code)


class RulingRow(HasProse, Base):
    __tablename__ = "ruling"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[RulingKind] = mapped_column(EnumText(RulingKind))
    at: Mapped[datetime]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    round: Mapped[int]
    team_id: Mapped[int | None] = mapped_column(ForeignKey("team.id"), index=True)
    reason = prose_attribute()
    reason_code: Mapped[ReasonCode | None] = mapped_column(EnumText(ReasonCode))
    board: Mapped[int | None]
    code: Mapped[str | None] = mapped_column(EnumText(Code, is_open=True))
    result: Mapped[Result | None] = mapped_column(EnumText(Result))
    amount: Mapped[int | None]
    until: Mapped[datetime | None]
    reverses: Mapped[int | None]
    seen: Mapped[str]
    player_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))
    first_day: Mapped[date | None]
    last_day: Mapped[date | None]
    rating: Mapped[int | None]
    home_score: Mapped[int | None]
    away_score: Mapped[int | None]
    match_points: Mapped[float | None] = mapped_column(HalfNumber)
    board_points: Mapped[int | None]
    season: Mapped[SeasonRow] = relationship()
    team: Mapped[TeamRow | None] = relationship()
    author: Mapped[User | None] = relationship()
    player: Mapped[Member | None] = relationship(
        primaryjoin="(foreign(RulingRow.season_id) == Member.season_id) & (foreign(RulingRow.player_id) == Member.id)",
        viewonly=True,
        load_on_pending=True,
    )

    @property
    def subject(self) -> str:
        return f"ruling:{self.season_id}:{self.number}"

    @property
    def record(self) -> Ruling:
        values = {field.name: getattr(self, field.name) for field in fields(Ruling)}
        values["team"] = self.team and self.team.name
        return Ruling(**values)


class PleaRow(Base):
    __tablename__ = "plea"

    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("team.id"), index=True)
    code: Mapped[str] = mapped_column(EnumText(Code, is_open=True))
    round: Mapped[int]
    board: Mapped[int | None]
    kind: Mapped[PleaKind] = mapped_column(EnumText(PleaKind))
    at: Mapped[datetime]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    text: Mapped[str]
    ruling: Mapped[int | None]
    author: Mapped[User | None] = relationship()


class ArisingRow(Base):
    __tablename__ = "arising"

    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("team.id"), index=True)
    code: Mapped[str] = mapped_column(EnumText(Code, is_open=True))
    round: Mapped[int]
    board: Mapped[int | None]
    at: Mapped[datetime]


#: A condition on findings: the club has pleaded force majeure against the ruling that upholds it.
PLEADED_SINCE_RULED = (FindingRow.status == Status.UPHELD) & exists().where(
    PleaRow.team_id == FindingRow.team_id,
    PleaRow.ruling == FindingRow.ruling,
    PleaRow.code == FindingRow.code,
    PleaRow.board.is_not_distinct_from(FindingRow.board),
)


#: Every save runs these queries, so they are built once.
_RULINGS = select(RulingRow.season_id, RulingRow.number, RulingRow.at)
_SUSPENSIONS = _RULINGS.add_columns(RulingRow.player_id, RulingRow.first_day, RulingRow.last_day).where(
    RulingRow.kind == RulingKind.SUSPEND
)
_SUSPENSIONS_OF = _SUSPENSIONS.where(RulingRow.player_id.in_(bindparam("ids", expanding=True)))
_REVERSALS = _RULINGS.add_columns(RulingRow.reverses).where(
    RulingRow.kind == RulingKind.REVERSE, RulingRow.season_id.in_(bindparam("seasons", expanding=True))
)


def pleaded_since_ruled(findings: Iterable[FindingRow]) -> set[int]:
    """The ids of those whose plea waits for the RTN, although they are upheld."""
    ids = [row.id for row in findings]
    return set(db.session.scalars(select(FindingRow.id).where(FindingRow.id.in_(ids), PLEADED_SINCE_RULED)))


def findings_query(*conditions: Any) -> Select[FindingRow]:
    query = select(FindingRow).where(*conditions).options(joinedload(FindingRow.team))
    return query.order_by(*FINDING_ORDER)


_FINDINGS_IN = findings_query(FindingRow.match_id.in_(bindparam("matches", expanding=True)))


def findings_in(match_ids: Iterable[int]) -> Sequence[FindingRow]:
    return db.session.scalars(_FINDINGS_IN, {"matches": list(match_ids)}).all()


def findings_where(*conditions: Any) -> Sequence[FindingRow]:
    return db.session.scalars(findings_query(*conditions)).all()


def findings_with_matches(*conditions: Any) -> Sequence[FindingRow]:
    """For a page that names the match of each."""
    query = findings_query(*conditions).options(joinedload(FindingRow.match).options(*WITH_TEAMS))
    return db.session.scalars(query).all()


_ON_TEAMS = RulingRow.team_id.in_((bindparam("home"), bindparam("away"))) & (RulingRow.round == bindparam("round"))
_ON_ROUND = RulingRow.team_id.is_(None) & (RulingRow.round == bindparam("whole_round"))
_RULINGS_ON = select(RulingRow).where(RulingRow.season_id == bindparam("season"), _ON_TEAMS | _ON_ROUND)


def rulings_on(match: MatchRow) -> Sequence[RulingRow]:
    """Those in force, oldest first."""
    number = match.series.common_round(match.round) if match.season.rulebook.calendar.rounds_by_date else match.round
    place = {"season": match.season_id, "home": match.home_id, "away": match.away_id, "round": match.round}
    rows = rows_in_force(db.session.scalars(_RULINGS_ON, place | {"whole_round": number}))
    gone = replaced((row.record for row in rows), {(match.round, match.away.name): match.home.name})
    return [row for row in rows if row.number not in gone]


def rows_in_force(rulings: Iterable[RulingRow]) -> list[RulingRow]:
    """Oldest first. Their reversals must be among them."""
    rows = {row.number: row for row in rulings}
    return [rows[ruling.number] for ruling in reversed(in_force(row.record for row in rows.values()))]


def rulings_of(season: SeasonRow, *conditions: Any) -> Sequence[RulingRow]:
    """Latest first, reversed ones too."""
    query = select(RulingRow).where(RulingRow.season_id == season.id, *conditions)
    query = query.options(joinedload(RulingRow.team), joinedload(RulingRow.player))
    return db.session.scalars(query.order_by(RulingRow.number.desc())).all()


def latest_ruling(season: SeasonRow, *conditions: Any) -> RulingRow | None:
    query = select(RulingRow).where(RulingRow.season_id == season.id, *conditions)
    return db.session.scalar(query.order_by(RulingRow.number.desc()).limit(1))


def pleas_on(findings: Sequence[FindingRow]) -> dict[int, list[PleaRow]]:
    """By the finding's id, oldest first."""
    ids = {(row.team_id, row.round, row.board, row.code): row.id for row in findings}
    pleas: dict[int, list[PleaRow]] = {row.id: [] for row in findings}
    query = select(PleaRow).where(PleaRow.team_id.in_({row.team_id for row in findings})).order_by(PleaRow.id)
    for plea in db.session.scalars(query.options(joinedload(PleaRow.author))):
        if found := ids.get((plea.team_id, plea.round, plea.board, plea.code)):
            pleas[found].append(plea)
    return pleas


def suspensions_in_force(ids: Collection[str] | None) -> list[tuple[SeasonRow, Ruling]]:
    """Of these people or of everybody, in every season. Each ruling has only its number, time, player and days."""
    rows = rows_of(_SUSPENSIONS) if ids is None else rows_of(_SUSPENSIONS_OF, ids=list(ids))
    by_season = defaultdict(list)
    for season_id, number, at, player, first, last in rows:
        ruling = Ruling(number, RulingKind.SUSPEND, at, 0, None, player_id=player, first_day=first, last_day=last)
        by_season[season_id].append(ruling)
    for season_id, number, at, reverses in rows_of(_REVERSALS, seasons=list(by_season)) if by_season else ():
        by_season[season_id].append(Ruling(number, RulingKind.REVERSE, at, 0, None, reverses=reverses))
    return [(db.session.get_one(SeasonRow, one), ruling) for one, own in by_season.items() for ruling in in_force(own)]
