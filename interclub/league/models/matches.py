"""Matches and their facts. Cards, steps and lineups are only ever added."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    ForeignKey,
    Index,
    UniqueConstraint,
    bindparam,
    false,
    inspect,
    or_,
    select,
    type_coerce,
)
from sqlalchemy.orm import Mapped, declared_attr, joinedload, mapped_column, relationship, selectinload
from sqlalchemy.orm.interfaces import ORMOption

from interclub.core.database import Base, EnumText, JSONRecord, db, rows_of
from interclub.core.deletion import unused_id
from interclub.core.language import _
from interclub.core.users import User
from interclub.errors import NotFoundError
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import Side
from interclub.rules.league.competition import Knockout
from interclub.rules.league.match import Board, MatchKind, StepKind
from interclub.rules.league.rounds import own_rounds
from interclub.rules.league.rulebook import Division
from interclub.rules.league.scoring import Outcome
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow


class Fact:
    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), index=True)
    at: Mapped[datetime]
    #: None for an import.
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))

    @declared_attr
    def author(cls) -> Mapped[User | None]:  # noqa: N805
        return relationship(User)


class CardRow(Fact, Base):
    __tablename__ = "card"
    __table_args__ = (UniqueConstraint("match_id", "revision"),)

    revision: Mapped[int]
    boards: Mapped[tuple[Board, ...]] = mapped_column(JSONRecord(tuple[Board, ...]))
    by: Mapped[Side | None] = mapped_column("side", EnumText(Side))


class StepRow(Fact, Base):
    __tablename__ = "step"

    kind: Mapped[StepKind] = mapped_column(EnumText(StepKind))
    revision: Mapped[int]
    score: Mapped[tuple[int, int] | None] = mapped_column(JSONRecord(tuple[int, int]))


class NoticeRow(Fact, Base):
    __tablename__ = "notice"

    side: Mapped[Side] = mapped_column(EnumText(Side))
    board: Mapped[int | None]
    withdrawn_at: Mapped[datetime | None]


class LineupRow(Fact, Base):
    __tablename__ = "lineup"
    __table_args__ = (UniqueConstraint("match_id", "side", "revision"),)

    side: Mapped[Side] = mapped_column(EnumText(Side))
    revision: Mapped[int]
    players: Mapped[tuple[str | None, ...]] = mapped_column(JSONRecord(tuple[str | None, ...]))
    #: No fact: the keys of the problems that it has, and that its club has been shown or mailed.
    known_problems: Mapped[tuple[str, ...] | None] = mapped_column(JSONRecord(tuple[str, ...]))


class MatchRow(Base):
    __tablename__ = "match"
    __table_args__ = (UniqueConstraint("home_id", "round"), Index(None, "season_id", "reassess_at"))

    id: Mapped[int] = mapped_column(primary_key=True, default=unused_id("match"))
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), index=True)
    series_id: Mapped[int] = mapped_column(ForeignKey("series.id"), index=True)
    round: Mapped[int]
    home_id: Mapped[int] = mapped_column(ForeignKey("team.id"))
    away_id: Mapped[int] = mapped_column(ForeignKey("team.id"), index=True)
    first_date: Mapped[date]
    starts_at: Mapped[datetime] = mapped_column(index=True)
    #: See `Match.planned_at`.
    planned_at: Mapped[datetime | None]
    kind: Mapped[MatchKind] = mapped_column(EnumText(MatchKind))
    venue: Mapped[str]
    timed: Mapped[bool]

    #: Derived, as are the next two: what the match counts for.
    outcome: Mapped[Outcome | None] = mapped_column(JSONRecord(Outcome))
    #: Not played any more, because a team is excluded.
    bye: Mapped[bool] = mapped_column(default=False)
    #: When time alone will next change its findings.
    reassess_at: Mapped[datetime | None] = mapped_column(index=True)

    season: Mapped[SeasonRow] = relationship()
    series: Mapped[SeriesRow] = relationship()
    home: Mapped[TeamRow] = relationship(foreign_keys=home_id)
    away: Mapped[TeamRow] = relationship(foreign_keys=away_id)
    cards: Mapped[list[CardRow]] = relationship(order_by=CardRow.revision)
    steps: Mapped[list[StepRow]] = relationship(order_by=StepRow.id)
    notices: Mapped[list[NoticeRow]] = relationship(order_by=NoticeRow.id)
    lineups: Mapped[list[LineupRow]] = relationship(order_by=LineupRow.revision)

    @property
    def teams(self) -> tuple[TeamRow, TeamRow]:
        return (self.home, self.away)

    @property
    def is_dated(self) -> bool:
        return self.starts_at != UNDATED

    @property
    def has_round(self) -> bool:
        """Otherwise `round` is only its number."""
        return self._listed_series.has_rounds

    @property
    def rules(self) -> Division:
        return self._listed_series.rules

    @property
    def _listed_series(self) -> SeriesRow:
        """For a list of matches. Unless it came `WITH_SERIES`, one query gives the series of all the season's."""
        if "series" in inspect(self).unloaded:
            return next(series for series in self.season.series if series.id == self.series_id)
        return self.series

    @property
    def knockout(self) -> Knockout | None:
        return self.season.knockout

    @property
    def original_start(self) -> datetime:
        """Before any move."""
        if self.planned_at or self.series.listing:
            return self.planned_at or self.starts_at
        return self.season.rulebook.usual_start(self.series.division, self.first_date)

    @property
    def clubs(self) -> set[int]:
        return {self.home.club_id, self.away.club_id}

    @property
    def subject(self) -> str:
        """Its name in the audit log."""
        return match_subject(self.id)

    def lineup(self, side: Side) -> LineupRow | None:
        return next((lineup for lineup in reversed(self.lineups) if lineup.side is side), None)


def match_subject(match_id: int) -> str:
    return f"match:{match_id}"


class Fielded(Base):
    """Each club that ever named a person on a card. Clubs that share a player are judged together (art. 33.e)."""

    __tablename__ = "fielded"
    __table_args__ = (Index(None, "season_id", "club_id", "person_id"),)

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True, index=True)


_FIELDED = select(Fielded.person_id, Fielded.club_id).where(
    Fielded.season_id == bindparam("season"), Fielded.person_id.in_(bindparam("players", expanding=True))
)


def fielded_by(season_id: int, players: Iterable[str]) -> set[tuple[str, int]]:
    """Each with a club that has named them."""
    return {(player, club) for player, club in rows_of(_FIELDED, season=season_id, players=list(players))}


IS_DATED = MatchRow.starts_at != UNDATED
#: A card that is partly entered gives an outcome without match points.
HAS_RESULT = type_coerce(MatchRow.outcome, JSON)[Outcome._fields.index("match_points")].as_string().is_not(None)

#: For a query of many matches, or of what refers to them: each would otherwise ask for its own.
WITH_TEAMS = (joinedload(MatchRow.home), joinedload(MatchRow.away))
#: For a few matches of a large league.
WITH_SERIES = selectinload(MatchRow.series)
WITH_HOST = joinedload(MatchRow.home).selectinload(TeamRow.sites)

_SURROUNDINGS = map(joinedload, (MatchRow.home, MatchRow.away, MatchRow.series, MatchRow.season))
_BY_ID = select(MatchRow).where(MatchRow.id == bindparam("match")).options(*_SURROUNDINGS)


def match_by_id(match_id: int) -> MatchRow:
    """With its teams, series and season, which nearly every caller goes on to read."""
    match = db.session.scalar(_BY_ID, {"match": match_id})
    if match is None:
        raise NotFoundError(_("There is no such match."))
    return match


def of_clubs(clubs: Collection[int]) -> ColumnElement[bool]:
    """A condition on matches: one of these clubs plays."""
    teams = select(TeamRow.id).where(TeamRow.club_id.in_(clubs))
    return or_(MatchRow.home_id.in_(teams), MatchRow.away_id.in_(teams))


def of_club_in(season: SeasonRow, club_id: int) -> ColumnElement[bool]:
    """As `of_clubs`, in one season. Beside a condition on `season_id`, SQLite would go through all its matches."""
    teams = select(TeamRow.id).where(TeamRow.season_id == season.id, TeamRow.club_id == club_id)
    return or_(MatchRow.home_id.in_(teams), MatchRow.away_id.in_(teams))


def matches_where(*conditions: Any, also: Iterable[ORMOption] = ()) -> list[MatchRow]:
    """With their teams and what `also` loads, in the order of play."""
    query = select(MatchRow).where(*conditions).options(*WITH_TEAMS, *also)
    return list(db.session.scalars(query.order_by(MatchRow.starts_at, MatchRow.series_id, MatchRow.id)))


_WITH_NOTICES = (
    select(MatchRow)
    .where(MatchRow.id.in_(bindparam("matches", expanding=True)))
    .options(*WITH_TEAMS, joinedload(MatchRow.notices))
)


def matches_with_notices(ids: Iterable[int]) -> Sequence[MatchRow]:
    return db.session.scalars(_WITH_NOTICES, {"matches": list(ids)}).unique().all()


def in_common_round(season: SeasonRow, number: int) -> ColumnElement[bool]:
    common, series = season.common_dates, defaultdict(list)
    for one in season.series:
        for own in own_rounds(common, one.dates, number):
            series[own].append(one.id)
    return or_(false(), *(MatchRow.series_id.in_(ids) & (MatchRow.round == own) for own, ids in series.items()))


def league_matches(season: SeasonRow, divisions: Collection[int], number: int | None = None) -> list[MatchRow]:
    """Those that are played, in one common round or in all."""
    series = [series.id for series in season.series if series.division in divisions]
    in_round = [] if number is None else [in_common_round(season, number)]
    played = (MatchRow.kind == MatchKind.LEAGUE, ~MatchRow.bye)
    return matches_where(MatchRow.series_id.in_(series), *played, *in_round, also=[WITH_HOST])


def round_matches(season: SeasonRow, divisions: frozenset[int], number: int) -> list[MatchRow]:
    """As `league_matches`, for a round that an address names."""
    matches = league_matches(season, divisions, number)
    if not matches:
        raise NotFoundError(_("There is no such round."))
    return matches
