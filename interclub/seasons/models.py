"""Seasons, their series and their teams."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from enum import StrEnum
from functools import lru_cache
from typing import Any

from flask import request
from sqlalchemy import (
    ColumnElement,
    ForeignKey,
    Index,
    Text,
    UniqueConstraint,
    and_,
    cast,
    false,
    func,
    inspect,
    select,
)
from sqlalchemy.orm import Mapped, defer, foreign, mapped_column, relationship, selectinload
from sqlalchemy.orm.attributes import set_committed_value

from interclub.core.database import Base, EnumText, JSONRecord, SharedRecord, db
from interclub.core.deletion import unused_id
from interclub.core.language import _
from interclub.core.users import User
from interclub.errors import NotFoundError
from interclub.rules.league.competition import Competition, Knockout
from interclub.rules.league.match import TeamName
from interclub.rules.league.other_phases import OtherPhases
from interclub.rules.league.plan import Plan
from interclub.rules.league.rounds import common_dates, common_round
from interclub.rules.league.rulebook import Division, PinnedRulebook, Rulebook
from interclub.rules.league.rulebook_sections import Weekday
from interclub.rules.league.season import Listing, Series, Settled
from interclub.rules.league.tables import Standing
from interclub.seasons.sites import SiteRow, home_of


class Stage(StrEnum):
    #: It has dates, clubs and members, but no teams.
    ENTRIES = "entries"
    #: It has teams, one series for each division, and no matches.
    DRAW = "draw"
    #: Its fixtures are published.
    RUNNING = "running"


class SeasonRow(Base):
    __tablename__ = "season"

    id: Mapped[int] = mapped_column(primary_key=True, default=unused_id("season"))
    name: Mapped[str] = mapped_column(unique=True)
    rulebook_text: Mapped[str]
    overrides: Mapped[dict[str, Any]]
    berger_start: Mapped[int]
    lists_due: Mapped[date | None]
    first_day: Mapped[date]
    stage: Mapped[Stage] = mapped_column(EnumText(Stage), default=Stage.RUNNING)
    #: None for a season that was imported without one.
    plan: Mapped[Plan | None] = mapped_column(JSONRecord(Plan))
    #: History: judged and shown, but it sends no mail, puts no club in debt, and only the RTN may correct it.
    archived: Mapped[bool]
    #: An unofficial copy of a season that is run elsewhere. It is archived too, and bears on nothing outside itself.
    rehearsal: Mapped[bool] = mapped_column(server_default=false(), default=False)
    #: What another system had dealt with when the season moved here.
    settled: Mapped[Settled | None] = mapped_column(JSONRecord(Settled))
    #: Set while the season is closed: nobody changes its cards or rulings.
    closed_at: Mapped[datetime | None]
    #: The time as of which the stored findings, results and tables hold.
    assessed_at: Mapped[datetime]
    #: The season whose folder tells where its members stand: itself, or one that it descends from.
    source_id: Mapped[int | None]
    #: When it came with its rulings. None for a season that was created here.
    imported_at: Mapped[datetime | None]
    #: These two are set for a competition beside another season, whose clubs and members it shares.
    parent_id: Mapped[int | None]
    competition: Mapped[Competition | None] = mapped_column(JSONRecord(Competition))
    #: Set for a second phase, and for a season that has one.
    other_phases: Mapped[OtherPhases | None] = mapped_column(JSONRecord(OtherPhases))
    series: Mapped[list["SeriesRow"]] = relationship(
        back_populates="season", order_by=lambda: (SeriesRow.division, SeriesRow.letter)
    )
    _first_and_last: Mapped[list["SeriesRow"]] = relationship(primaryjoin=lambda: _first_and_last(), viewonly=True)

    @property
    def some_series(self) -> list["SeriesRow"]:
        """At least the first and the last of those that share a division and a calendar.

        They tell of the season as much as all do, and there are no more of them in a larger league.
        """
        return self._first_and_last if "series" in inspect(self).unloaded else self.series

    @property
    def main(self) -> "SeasonRow":
        """Itself, unless it is a competition beside another."""
        return db.session.get_one(SeasonRow, self.parent_id) if self.parent_id else self

    @property
    def title(self) -> str:
        return self.competition.title if self.competition else self.name

    @property
    def knockout(self) -> Knockout | None:
        return self.competition.knockout if self.competition else None

    @property
    def is_rated(self) -> bool:
        """Whether its games count for the rating."""
        return not self.rehearsal and (self.competition is None or self.competition.rated)

    @property
    def is_open(self) -> bool:
        """Whether it is still being prepared or played: neither closed nor archived."""
        return self.may_be_changed(by_rtn=False)

    def may_be_changed(self, *, by_rtn: bool) -> bool:
        """Nobody changes a closed season, and only the RTN corrects an archived one."""
        return self.closed_at is None and (by_rtn or not self.archived)

    @property
    def last_day(self) -> date:
        planned = self.plan.dates[-1] if self.plan else self.first_day
        return max((series.last_day for series in self.some_series), default=planned)

    @property
    def has_rounds(self) -> bool:
        """Otherwise a match's `round` is only its number."""
        return not self.some_series or any(series.has_rounds for series in self.some_series)

    @property
    def common_dates(self) -> tuple[date, ...]:
        return common_dates(series.dates for series in self.series)

    @property
    def pinned(self) -> PinnedRulebook:
        return _pinned(self.rulebook_text, json.dumps(self.overrides))

    @property
    def rulebook(self) -> Rulebook:
        return self.pinned.rulebook


@lru_cache(maxsize=32)
def _pinned(text: str, overrides: str) -> PinnedRulebook:
    return PinnedRulebook(text, json.loads(overrides))


class SeasonClub(Base):
    __tablename__ = "season_club"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    name: Mapped[str]
    postcode: Mapped[str]
    #: Its regional federation, if the league has those.
    region: Mapped[str] = mapped_column(default="", server_default="")
    list_filed_at: Mapped[datetime | None]
    list_corrected: Mapped[bool]


class SeriesRow(Base):
    __tablename__ = "series"
    __table_args__ = (UniqueConstraint("season_id", "division", "letter"),)

    id: Mapped[int] = mapped_column(primary_key=True, default=unused_id("series"))
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    division: Mapped[int]
    letter: Mapped[str]
    size: Mapped[int]
    legs: Mapped[int]
    dates: Mapped[tuple[date, ...]] = mapped_column(SharedRecord(tuple[date, ...]))
    #: None if it plays a Berger table.
    listing: Mapped[Listing | None] = mapped_column(JSONRecord(Listing))
    #: Derived.
    standings: Mapped[tuple[Standing, ...]] = mapped_column(SharedRecord(tuple[Standing, ...]), default=())
    season: Mapped[SeasonRow] = relationship(back_populates="series")
    teams: Mapped[list["TeamRow"]] = relationship(back_populates="series", order_by=lambda: TeamRow.pairing_number)

    @property
    def code(self) -> str:
        return f"{self.division}{self.letter}"

    @property
    def record(self) -> Series:
        return Series(self.division, self.letter, self.size, self.dates, self.legs, self.listing)

    @property
    def has_rounds(self) -> bool:
        return self.record.has_rounds

    @property
    def first_day(self) -> date:
        return self.record.first_day

    @property
    def last_day(self) -> date:
        return max(self.dates)

    @property
    def rules(self) -> Division:
        return self.season.rulebook.divisions[self.division]

    @property
    def has_siblings(self) -> bool:
        division = self.division
        return any(other.division == division and other is not self for other in self.season.some_series)

    def common_round(self, number: int) -> int:
        return common_round(self.season.common_dates, self.dates, number)


def _first_and_last() -> ColumnElement[bool]:
    other = SeriesRow.__table__.alias().c
    alike = (other.division, cast(other.dates, Text), cast(other.listing, Text))
    groups = select().where(other.season_id == SeasonRow.id).correlate(SeasonRow).group_by(*alike)
    first, last = (groups.add_columns(end(other.id)) for end in (func.min, func.max))
    return (SeriesRow.season_id == SeasonRow.id) & (SeriesRow.id.in_(first) | SeriesRow.id.in_(last))


class TeamRow(Base):
    __tablename__ = "team"
    __table_args__ = (
        UniqueConstraint("season_id", "name"),
        Index(None, "season_id", "club_id"),
        Index(None, "season_id", "excluded_in"),
    )

    id: Mapped[int] = mapped_column(primary_key=True, default=unused_id("team"))
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    name: Mapped[str]
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), index=True)
    series_id: Mapped[int] = mapped_column(ForeignKey("series.id"), index=True)
    pairing_number: Mapped[int]
    line: Mapped[str]
    #: See `Team.published_as`.
    published_as: Mapped[str] = mapped_column(default="", server_default="")
    home_night: Mapped[Weekday | None] = mapped_column(EnumText(Weekday))
    home_time: Mapped[time | None]
    #: Whom opponents contact. Any captain of the club may field any of its teams.
    captain_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    #: Derived: the round as from which the team is out.
    excluded_in: Mapped[int | None]
    series: Mapped[SeriesRow] = relationship(back_populates="teams")
    captain: Mapped[User | None] = relationship()
    club: Mapped[SeasonClub] = relationship(
        primaryjoin=lambda: and_(
            foreign(TeamRow.season_id) == SeasonClub.season_id, foreign(TeamRow.club_id) == SeasonClub.id
        ),
        viewonly=True,
    )
    #: Its club's venues.
    sites: Mapped[list[SiteRow]] = relationship(
        primaryjoin=lambda: and_(
            TeamRow.season_id == foreign(SiteRow.season_id), TeamRow.club_id == foreign(SiteRow.club_id)
        ),
        order_by=SiteRow.id,
        viewonly=True,
    )

    @property
    def first_name(self) -> str:
        """It never changes, and is the same in the season's competitions."""
        return self.published_as or self.name

    @property
    def venue(self) -> str:
        """Where it plays at home; empty if its club has no venue."""
        site = home_of(self.name, self.sites)
        return site.label if site else ""


_SEASONS = select(SeasonRow).order_by(SeasonRow.first_day.desc(), SeasonRow.id.desc())
_READ = "interclub.seasons"


def every_season() -> Sequence[SeasonRow]:
    """Latest first, those in preparation too. Each is followed by its competitions, so the first is never one."""
    if not request or request.method != "GET":
        return _read_seasons()
    # A page asks for its words, its time zone and each of its tabs, and every year adds to the answer.
    read_in, seasons = request.environ.get(_READ, (None, ()))
    if read_in is None or read_in is not db.session().get_transaction():
        seasons = _read_seasons()
        request.environ[_READ] = (db.session().get_transaction(), seasons)
    return list(seasons)


def _read_seasons() -> list[SeasonRow]:
    rows = db.session.scalars(_SEASONS).all()
    places = {row.id: place for place, row in enumerate(rows)}
    return sorted(rows, key=lambda row: (places[row.parent_id or row.id], row.id if row.parent_id else 0))


def main_seasons() -> list[SeasonRow]:
    """As `every_season`, without the competitions."""
    return [season for season in every_season() if not season.parent_id]


def competitions_of(season: SeasonRow) -> list[SeasonRow]:
    return [other for other in every_season() if other.parent_id == season.id]


def side_by_side(season: SeasonRow) -> list[SeasonRow]:
    """Its main season and that one's competitions, as far as their fixtures are published."""
    return [other for other in all_seasons() if other.main is season.main]


def all_seasons() -> Sequence[SeasonRow]:
    """Latest first, those whose fixtures are published."""
    return [season for season in every_season() if season.stage is Stage.RUNNING]


def official(seasons: Iterable[SeasonRow]) -> list[SeasonRow]:
    """Without rehearsals and competitions, for whatever follows the years: people's standing, the next season."""
    return [season for season in seasons if not (season.rehearsal or season.parent_id)]


def latest_season() -> SeasonRow | None:
    """A rehearsal does not take the place of a season that is being played here."""
    seasons = [season for season in all_seasons() if not season.parent_id]
    running = [season for season in official(seasons)[:1] if season.is_open]
    return next(iter([*running, *seasons]), None)


def any_season_named(name: str) -> SeasonRow:
    season = next((season for season in every_season() if season.name == name), None)
    if season is None:
        raise NotFoundError(_("There is no season %(name)s.", name=name))
    return season


def season_named(name: str) -> SeasonRow:
    season = any_season_named(name)
    if season.stage is not Stage.RUNNING:
        raise NotFoundError(_("The fixtures of season %(name)s are not published yet.", name=name))
    return season


def load_series_without_tables(season: SeasonRow) -> None:
    """For a page that only links to the other series: decoding their tables takes longer than its own work."""
    if "series" not in inspect(season).unloaded:
        return
    query = select(SeriesRow).where(SeriesRow.season_id == season.id).options(defer(SeriesRow.standings))
    rows = db.session.scalars(query.order_by(SeriesRow.division, SeriesRow.letter))
    set_committed_value(season, "series", list(rows))


def series_named(season: SeasonRow, code: str) -> SeriesRow:
    named = cast(SeriesRow.division, Text) + SeriesRow.letter == code.upper()
    series = db.session.scalar(select(SeriesRow).where(SeriesRow.season_id == season.id, named))
    if series is None:
        raise NotFoundError(_("Season %(season)s has no {series} %(code)s.", season=season.name, code=code))
    return series


def teams_of(season: SeasonRow) -> dict[TeamName, TeamRow]:
    """With their series."""
    query = select(TeamRow).where(TeamRow.season_id == season.id).options(selectinload(TeamRow.series))
    return {team.name: team for team in db.session.scalars(query.order_by(TeamRow.id))}


def club_names(season: SeasonRow, only: int | None = None) -> dict[int, str]:
    """Of all its clubs, or only of that one."""
    query = select(SeasonClub.id, SeasonClub.name).where(SeasonClub.season_id == season.id)
    return dict(db.session.execute(query if only is None else query.where(SeasonClub.id == only)).all())
