"""A season's teams as the RTN may change them, and what a change does."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.finance.models import EntryRow
from interclub.league.closing.models import DecisionRow
from interclub.league.effects import Effects
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.outlook import DivisionsPreview
from interclub.league.models.disputes import DisputeRow
from interclub.league.models.matches import LineupRow, MatchRow, NoticeRow
from interclub.league.models.rescheduling import ChangeRow
from interclub.league.models.review import RulingRow
from interclub.rules.league.amendment import TeamChange, TitularChange
from interclub.rules.league.draw.layout import Place
from interclub.seasons.models import SeasonRow, Stage, TeamRow

PAIR = 2


class Filling(NamedTuple):
    teams: int
    #: None for a division without a limit.
    places: int | None


class NewMatch(NamedTuple):
    round: int
    day: date
    teams: tuple[str, str]
    #: Whether its date has passed, so that the RTN must move it.
    overdue: bool


class DrawFate(StrEnum):
    ADJUSTED = "adjusted"
    LOST = "lost"


class MatchFacts(NamedTuple):
    """What goes with the fixtures."""

    matches: int
    lineups: int
    notices: int
    moves: int


@dataclass
class Amendment:
    """What the RTN confirms. The change itself is made, compared and rolled back, so the two cannot differ."""

    teams: list[TeamChange] = field(default_factory=list)
    #: What each club comes to owe more, in cents; negative for less.
    owed: dict[int, int] = field(default_factory=dict)
    #: The divisions whose number of teams changes.
    divisions: dict[int, Filling] = field(default_factory=dict)
    titulars: list[TitularChange] = field(default_factory=list)
    #: None if there is no draw, or it is published.
    draw: DrawFate | None = None
    #: Last season's teams whose withdrawal or step-down is recorded there, or reversed.
    movements: list[str] = field(default_factory=list)
    matches: list[NewMatch] = field(default_factory=list)
    #: Those that go with a published team that gives up its place.
    dropped: list[NewMatch] = field(default_factory=list)
    #: The round from which a team withdraws, once the fixtures are published.
    out_from: int | None = None
    #: The division that it leaves then.
    out_of: int | None = None
    unpublished: MatchFacts | None = None
    effects: Effects | None = None
    warnings: list[str] = field(default_factory=list, compare=False)
    club_names: Mapping[int, str] = field(default_factory=dict, compare=False)
    player_names: Mapping[str, str] = field(default_factory=dict, compare=False)


def team_in(season: SeasonRow, team_id: int) -> TeamRow:
    team = db.session.get(TeamRow, team_id)
    if team is None or team.season_id != season.id:
        raise NotFoundError(_("There is no such team."))
    return team


def fillings(season: SeasonRow, now: datetime) -> dict[int, Filling]:
    query = select(TeamRow).filter_by(season_id=season.id)
    counts = Counter(team.series.division for team in db.session.scalars(query))
    room = DivisionsPreview.load(season, now).room
    return {number: Filling(counts[number], room.get(number)) for number in sorted(season.rulebook.divisions)}


def bye_places(season: SeasonRow) -> list[Place]:
    """Of a published season. In a series of an odd size, the bye may have any number of the Berger table."""
    query = select(TeamRow.series_id, TeamRow.pairing_number).filter_by(season_id=season.id)
    taken = set(map(tuple, db.session.execute(query)))
    return [
        (series.code, number)
        for series in season.series
        for number in range(1, series.size + (1 if series.listing else series.size % 2) + 1)
        if (series.id, number) not in taken
    ]


def match_facts(season: SeasonRow) -> MatchFacts:
    own = select(MatchRow.id).filter_by(season_id=season.id)
    columns = (MatchRow.id, LineupRow.match_id, NoticeRow.match_id, ChangeRow.match_id)
    return MatchFacts(
        *(db.session.scalars(select(func.count(one.distinct())).where(one.in_(own))).one() for one in columns)
    )


def reasons_to_stay_published(season: SeasonRow, now: datetime) -> Iterator[str]:
    if season.stage is not Stage.RUNNING:
        yield _("The fixtures of season %(name)s are not published yet.", name=season.name)
    elif season.rehearsal:
        yield _("Season %(name)s is a rehearsal. Take it over first.", name=season.name)
    elif _has_begun(MatchRow.season_id == season.id, now):
        yield _("Play has begun, so the fixtures stay.")
    elif season.plan is None:
        yield _("Season %(name)s has no round dates.", name=season.name)
    elif any(
        db.session.scalar(select(exists().where(model.season_id == season.id)))
        for model in (RulingRow, DisputeRow, DecisionRow)
    ):
        yield _("A ruling, a dispute or a decision rests on these fixtures, so they stay.")


def may_vacate(team: TeamRow, now: datetime) -> bool:
    """Whether a published team can go without a trace: nothing has happened in its series, and that keeps a match."""
    ids = [one.id for one in team.series.teams]
    columns = (RulingRow.team_id, DisputeRow.team_id, DecisionRow.team_id, EntryRow.team_id)
    return (
        len(ids) > PAIR
        and not _has_begun(MatchRow.series_id == team.series_id, now)
        and not any(db.session.scalar(select(exists().where(column.in_(ids)))) for column in columns)
    )


def _has_begun(matches: ColumnElement[bool], now: datetime) -> bool:
    return bool(db.session.scalar(select(exists().where(matches, (MatchRow.starts_at <= now) | MatchRow.cards.any()))))


def entry_key(allowances: Allowances, team: TeamRow) -> str:
    """What its club's entry calls the team: last season's name, or the number that ends the line of a new one."""
    earlier = (name for name, one in allowances.teams.items() if (one.club_id, one.line) == (team.club_id, team.line))
    return next(earlier, "+" + team.line.rpartition("+")[2])
