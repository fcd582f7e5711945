"""What the RTN has chosen for a takeover, and what would follow from it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import pairwise

from pydantic import TypeAdapter
from sqlalchemy import select

from interclub.core import uploads
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Grant, Role, User
from interclub.errors import UserError
from interclub.finance.models import balances
from interclub.league.loading import load_season
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.moving_over.formats.records import SourceState
from interclub.league.moving_over.formats.sheets import Manager
from interclub.league.moving_over.models import pull_of
from interclub.league.moving_over.queries.comparison import compared
from interclub.league.season_folder.queries import is_over, settled_through
from interclub.rules.league import charges
from interclub.rules.league.finding import Status
from interclub.rules.league.judge import judge
from interclub.rules.league.match import Match
from interclub.rules.league.review import in_force
from interclub.rules.league.ruling import ReasonCode
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow


@dataclass(frozen=True)
class Choices:
    settled_round: int
    #: The real date for each that was estimated.
    dates: Mapping[date, date] = field(default_factory=dict)
    #: By club, in cents; positive for what it owes.
    balances: Mapping[int, int] = field(default_factory=dict)
    managers: tuple[Manager, ...] = ()
    #: False if the source is gone.
    last_pull: bool = True
    #: What was not read in the sheets.
    notes: tuple[str, ...] = ()


CHOICES = TypeAdapter(Choices)


@dataclass(frozen=True)
class ClubLine:
    id: int
    name: str
    #: In cents: its balance here so far, its opening balance, and what the rounds that are not settled add.
    before: int
    opening: int
    fines: int
    invited: tuple[Manager, ...]
    has_manager: bool


@dataclass(frozen=True)
class Takeover:
    """What the RTN confirms."""

    choices: Choices
    clubs: tuple[ClubLine, ...]
    #: The rounds without a date at the source, with the dates that they get.
    dates: tuple[date, ...]
    cards: int
    #: The matches that have started, and have no complete card.
    missing: tuple[tuple[int, tuple[str, str]], ...]
    #: The findings that stay open, and those that are closed because their round is settled.
    open_findings: int
    closed_findings: int
    own_rulings: int
    #: The teams whose points differ from the source's.
    differing: tuple[str, ...]
    is_over: bool
    #: What the source said of each card and list.
    source: Mapping[str, str]
    #: As it will be.
    season: Season = field(compare=False)


def purpose(name: str) -> str:
    return f"take-over:{name}"


def waiting_choices(season: SeasonRow) -> Choices | None:
    content = uploads.waiting(purpose(season.name))
    return CHOICES.validate_json(content) if content else None


def source_state(season: SeasonRow) -> SourceState:
    source = pull_of(season)
    if source is None:
        return SourceState()
    # The RTN may have removed a series here since the pull.
    rounds = {one.code: len(one.dates) for one in season.series}
    estimated = tuple((code, number) for code, number in source.state.estimated if number <= rounds.get(code, 0))
    return replace(source.state, estimated=estimated)


def estimated_dates(season: SeasonRow) -> dict[date, int]:
    """Each with its round of the common calendar."""
    series = {one.code: one for one in season.series}
    rounds = ((series[code], number) for code, number in source_state(season).estimated)
    return dict(sorted((one.dates[number - 1], one.common_round(number)) for one, number in rounds))


def takeover(row: SeasonRow, choices: Choices, now: datetime) -> Takeover:
    state = source_state(row)
    season = redated(load_season(row).season, state, choices.dates, now)
    matches = tuple(replace(one, timed=True) if one.starts_at > now and not one.card else one for one in season.matches)
    season = replace(season, matches=matches, settled=settled_through(season, choices.settled_round, now))
    if unknown := sorted({*choices.balances, *(one.club_id for one in choices.managers)} - season.clubs.keys()):
        raise UserError(_("There is no club %(number)s.", number=unknown[0]))
    judgement, over = judge(season, now), is_over(season, now)
    fines: Counter[int] = Counter()
    for entry in () if over else charges.chargeable(season, charges.of_dues(season, judgement.dues, now)):
        fines[entry.club_id] += entry.amount
    before = balances()
    managed = set(db.session.scalars(select(Grant.club_id).join(User).where(Grant.role == Role.CLUB, User.active)))
    clubs = []
    for key, club in sorted(season.clubs.items()):
        amounts = (before.get(key, 0), choices.balances.get(key, 0), fines[key])
        invited = tuple(one for one in choices.managers if one.club_id == key)
        if season.teams_of(key) or invited or any(amounts):
            clubs.append(ClubLine(key, club.name, *amounts, invited, key in managed))
    still_open = {finding.key for finding in judgement.findings if finding.status is Status.OPEN}
    was_open = findings_where(FindingRow.season_id == row.id, FindingRow.status == Status.OPEN)
    started = (one for one in season.matches if one.starts_at <= now and one.key not in judgement.byes)
    rows = (one for table in compared(row, state).values() for one in table) if pull_of(row) else iter(())
    return Takeover(
        choices,
        tuple(clubs),
        dates=tuple(sorted({season.series[code].dates[number - 1] for code, number in state.estimated})),
        cards=sum(one.card is not None for one in season.matches),
        missing=tuple((one.round, one.teams) for one in started if not one.has_complete_card),
        open_findings=len(still_open),
        closed_findings=sum(one.record.key not in still_open for one in was_open),
        own_rulings=sum(ruling.reason_code is not ReasonCode.PULLED for ruling in in_force(season.rulings)),
        differing=tuple(
            one.here.team
            for one in rows
            if (one.here.match_points, one.here.halves) != (one.there.match_points, one.there.halves)
        ),
        is_over=over,
        source=state.fingerprints,
        season=season,
    )


def redated(season: Season, state: SourceState, real: Mapping[date, date], now: datetime) -> Season:
    """With the real dates in place of the estimated ones."""
    rulebook, series, estimated = season.rulebook, dict(season.series), set(state.estimated)
    for code, one in season.series.items():
        days = tuple(real.get(day, day) if (code, n) in estimated else day for n, day in enumerate(one.dates, 1))
        for number, (was, day) in enumerate(zip(one.dates, days, strict=True), 1):
            if day != was and day < rulebook.day_of(now):
                raise UserError(
                    _("Round %(number)s cannot move to %(day)s, which is past.", number=number, day=figures.day(day))
                )
        if days != one.dates and any(later <= earlier for earlier, later in pairwise(days)):
            raise UserError(_("Each round of {series} %(code)s must come after the one before it.", code=code))
        series[code] = replace(one, dates=days)

    def moved(match: Match) -> Match:
        code = season.teams[match.teams[0]].series
        if (code, match.round) not in estimated or (day := series[code].dates[match.round - 1]) == match.first_date:
            return match
        start = rulebook.usual_start(series[code].division, day)
        return replace(match, first_date=day, starts_at=start, planned_at=match.planned_at and start)

    return replace(season, series=series, matches=tuple(map(moved, season.matches)))
