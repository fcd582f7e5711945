"""The decisions that close a season, and what each published. All three tables are only ever added to."""

from collections import defaultdict
from dataclasses import fields
from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.rules.league.decision import Decision, DecisionKind, Entitlement, Placing, Reason, Revision, Tie
from interclub.rules.league.match import TeamName
from interclub.store.database import Base, Record, Word, db
from interclub.store.seasons import SeasonRow, TeamRow

#: What a placing holds beside its team, and a decision beside its teams and its revision.
_FIGURES = [field.name for field in fields(Placing) if field.name != "team"]
_PLAIN = [field.name for field in fields(Decision) if field.name not in ("team", "rivals", "revision")]


class DecisionRow(Base):
    __tablename__ = "decision"
    __table_args__ = (UniqueConstraint("season_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    number: Mapped[int]
    kind: Mapped[DecisionKind] = mapped_column(Word(DecisionKind))
    at: Mapped[datetime]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    team_id: Mapped[int | None] = mapped_column(ForeignKey("team.id"))
    reason: Mapped[str]
    division: Mapped[int | None]
    seasons_ago: Mapped[int | None]
    rival_ids: Mapped[tuple[int, ...]] = mapped_column(Record(tuple[int, ...]))
    reverses: Mapped[int | None]


class PlacingRow(Base):
    __tablename__ = "final_placing"

    decision_id: Mapped[int] = mapped_column(ForeignKey("decision.id"), primary_key=True)
    #: Keeps the order of the tables.
    position: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("team.id"))
    rank: Mapped[int]
    played: Mapped[int]
    match_points: Mapped[int]
    halves: Mapped[int]
    to_division: Mapped[int | None]
    reason: Mapped[Reason] = mapped_column(Word(Reason))
    tie: Mapped[Tie | None] = mapped_column(Word(Tie))
    prize: Mapped[int]
    cup_order: Mapped[int | None]


class EntitlementRow(Base):
    __tablename__ = "entitlement"

    decision_id: Mapped[int] = mapped_column(ForeignKey("decision.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    divisions: Mapped[tuple[int, ...]] = mapped_column(Record(tuple[int, ...]))
    cap: Mapped[int | None]


def _team_names(season: SeasonRow) -> dict[int, TeamName]:
    query = select(TeamRow.id, TeamRow.name).where(TeamRow.season_id == season.id)
    return {row.id: row.name for row in db.session.execute(query)}


def add_decision(season: SeasonRow, decision: Decision, author_id: int | None) -> None:
    ids = {name: team_id for team_id, name in _team_names(season).items()}
    row = DecisionRow(
        season_id=season.id,
        author_id=author_id,
        team_id=ids.get(decision.team or ""),
        rival_ids=tuple(ids[name] for name in decision.rivals),
        **{name: getattr(decision, name) for name in _PLAIN},
    )
    db.session.add(row)
    db.session.flush()
    if revision := decision.revision:
        for position, placing in enumerate(revision.placings):
            figures = {name: getattr(placing, name) for name in _FIGURES}
            db.session.add(PlacingRow(decision_id=row.id, position=position, team_id=ids[placing.team], **figures))
        for one in revision.entitlements:
            db.session.add(
                EntitlementRow(decision_id=row.id, club_id=one.club_id, divisions=one.divisions, cap=one.cap)
            )


def decisions_of(season: SeasonRow) -> tuple[Decision, ...]:
    """Oldest first."""
    names = _team_names(season)
    revisions = _revisions(season, names)
    query = select(DecisionRow).where(DecisionRow.season_id == season.id).order_by(DecisionRow.number)
    return tuple(
        Decision(
            team=names.get(row.team_id or 0),
            rivals=tuple(names[team_id] for team_id in row.rival_ids),
            revision=revisions.get(row.id),
            **{name: getattr(row, name) for name in _PLAIN},
        )
        for row in db.session.scalars(query)
    )


def _revisions(season: SeasonRow, names: dict[int, TeamName]) -> dict[int, Revision]:
    own = DecisionRow.season_id == season.id
    placings, entitlements = defaultdict(list), defaultdict(list)
    query = select(PlacingRow.decision_id, PlacingRow.team_id, *(getattr(PlacingRow, name) for name in _FIGURES))
    for key, team_id, *figures in db.session.execute(query.join(DecisionRow).where(own).order_by(PlacingRow.position)):
        placings[key].append(Placing(names[team_id], *figures))
    for row in db.session.scalars(select(EntitlementRow).join(DecisionRow).where(own).order_by(EntitlementRow.club_id)):
        entitlements[row.decision_id].append(Entitlement(row.club_id, row.divisions, row.cap))
    return {key: Revision(tuple(rows), tuple(entitlements[key])) for key, rows in placings.items()}
