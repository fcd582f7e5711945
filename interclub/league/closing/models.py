"""The decisions that close a season, and what each published. All three tables are only ever added to."""

from collections import defaultdict
from dataclasses import fields
from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText, HalfNumber, JSONRecord, db
from interclub.core.models import HasProse, prose_attribute
from interclub.rules.league.decision import Decision, DecisionKind, Entitlement, Placing, Reason, Revision, TieState
from interclub.rules.league.match import TeamName
from interclub.rules.league.ruling import ReasonCode
from interclub.seasons.models import SeasonRow, TeamRow

#: What a placing holds beside its team, and a decision beside its teams and its revision.
PLACING_FIELDS = [field.name for field in fields(Placing) if field.name != "team"]
DECISION_FIELDS = [field.name for field in fields(Decision) if field.name not in ("team", "rivals", "revision")]


class DecisionRow(HasProse, Base):
    __tablename__ = "decision"
    __table_args__ = (UniqueConstraint("season_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    number: Mapped[int]
    kind: Mapped[DecisionKind] = mapped_column(EnumText(DecisionKind))
    at: Mapped[datetime]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    team_id: Mapped[int | None] = mapped_column(ForeignKey("team.id"))
    reason = prose_attribute()
    reason_code: Mapped[ReasonCode | None] = mapped_column(EnumText(ReasonCode))
    next_season: Mapped[str]
    division: Mapped[int | None]
    seasons_ago: Mapped[int | None]
    rival_ids: Mapped[tuple[int, ...]] = mapped_column(JSONRecord(tuple[int, ...]))
    reverses: Mapped[int | None]


class PlacingRow(Base):
    __tablename__ = "final_placing"

    decision_id: Mapped[int] = mapped_column(ForeignKey("decision.id"), primary_key=True)
    #: Keeps the order of the tables.
    position: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("team.id"))
    rank: Mapped[int]
    played: Mapped[int]
    match_points: Mapped[float] = mapped_column(HalfNumber)
    halves: Mapped[int]
    to_division: Mapped[int | None]
    reason: Mapped[Reason] = mapped_column(EnumText(Reason))
    tie: Mapped[TieState | None] = mapped_column(EnumText(TieState))
    prize: Mapped[int]
    cup_order: Mapped[int | None]


class EntitlementRow(Base):
    __tablename__ = "entitlement"

    decision_id: Mapped[int] = mapped_column(ForeignKey("decision.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    divisions: Mapped[tuple[int, ...]] = mapped_column(JSONRecord(tuple[int, ...]))
    cap: Mapped[int | None]


def team_names(season: SeasonRow) -> dict[int, TeamName]:
    query = select(TeamRow.id, TeamRow.name).where(TeamRow.season_id == season.id)
    return {row.id: row.name for row in db.session.execute(query)}


def decisions_of(season: SeasonRow) -> tuple[Decision, ...]:
    """Oldest first."""
    names = team_names(season)
    revisions = _revisions(season, names)
    query = select(DecisionRow).where(DecisionRow.season_id == season.id).order_by(DecisionRow.number)
    return tuple(
        Decision(
            team=names.get(row.team_id or 0),
            rivals=tuple(names[team_id] for team_id in row.rival_ids),
            revision=revisions.get(row.id),
            **{name: getattr(row, name) for name in DECISION_FIELDS},
        )
        for row in db.session.scalars(query)
    )


def _revisions(season: SeasonRow, names: dict[int, TeamName]) -> dict[int, Revision]:
    own = DecisionRow.season_id == season.id
    placings, entitlements = defaultdict(list), defaultdict(list)
    query = select(PlacingRow.decision_id, PlacingRow.team_id, *(getattr(PlacingRow, name) for name in PLACING_FIELDS))
    for key, team_id, *figures in db.session.execute(query.join(DecisionRow).where(own).order_by(PlacingRow.position)):
        placings[key].append(Placing(names[team_id], *figures))
    for row in db.session.scalars(select(EntitlementRow).join(DecisionRow).where(own).order_by(EntitlementRow.club_id)):
        entitlements[row.decision_id].append(Entitlement(row.club_id, row.divisions, row.cap))
    return {key: Revision(tuple(rows), tuple(entitlements[key])) for key, rows in placings.items()}
