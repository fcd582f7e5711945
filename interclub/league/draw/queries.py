"""Where the draw stands, and what an uploaded grid would make of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from pydantic import TypeAdapter

from interclub.core import tasks, uploads
from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.draw.formats.postcodes import belgian_postcodes
from interclub.league.draw.labels import differences, misfits
from interclub.league.draw.models import DrawRow, draw_of
from interclub.league.entries.models import entries_of, sites_of, wishes_of
from interclub.league.entries.queries.allowances import previous_of
from interclub.league.loading import load_season
from interclub.league.season_folder.formats.draw import default_line
from interclub.rules.common.berger import rounds_needed
from interclub.rules.league.draw.layout import Grid, GridTeam, Group, Layout, divisions_of, tightened
from interclub.rules.league.draw.problem import DrawProblem, locate, series_of
from interclub.rules.league.plan import Plan
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.season import ClubId, Team
from interclub.seasons.models import SeasonRow, Stage, club_names

#: A grid, and the notes on its file.
GRID_UPLOAD = TypeAdapter(tuple[Grid, tuple[str, ...]])


def plan_of(season: SeasonRow) -> Plan:
    if season.plan is None:
        raise UserError(_("Season %(name)s has no round dates.", name=season.name))
    return season.plan


def problem_of(row: SeasonRow) -> DrawProblem:
    if row.stage is Stage.ENTRIES:
        raise UserError(_("There are no teams to draw yet. Close the entries first, or import a grid."))
    season, sites = load_season(row, clubs=()).season, sites_of(row)
    points = locate(
        season.teams.values(), season.clubs, sites, belgian_postcodes() if row.rulebook.has(Part.BELGIUM) else {}
    )
    return DrawProblem(row.rulebook, plan_of(row), season.teams, points, sites, wishes_of(row), row.berger_start)


def current_layout(season: SeasonRow, draw: DrawRow) -> Layout:
    """Empty if the teams are no longer the ones that were drawn."""
    teams = {team.name: series.division for series in season.series for team in series.teams}
    return draw.layout if divisions_of(draw.layout) == teams else ()


def require_layout(season: SeasonRow, draw: DrawRow) -> Layout:
    if not (layout := current_layout(season, draw)):
        raise UserError(_("There is no draw of these teams yet."))
    return layout


def lacking_dates(rulebook: Rulebook, plan: Plan, groups: Iterable[Group]) -> list[str]:
    series = (series_of(rulebook, plan, group) for group in groups if group.division in rulebook.divisions)
    counts = sorted((one.division, rounds_needed(one.size, one.legs), len(one.dates)) for one in series)
    short = {division: (needed, given) for division, needed, given in counts if needed > given}
    return [
        _(
            "{Division} %(division)s needs %(needed)s round dates, and has %(given)s.",
            division=division,
            needed=needed,
            given=given,
        )
        for division, (needed, given) in short.items()
    ]


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    """The draw's lines of the checklist. A club has nothing to do, and sees the draw only once it is published."""
    if season.stage is Stage.RUNNING:
        done = _("The {series_plural} and their matches are published.")
        fixtures = ChecklistItem(_("Fixtures"), ChecklistState.DONE, done, "public.season", {"season": season.name})
        was_drawn_here = club_id is None and draw_of(season).layout
        return [_item(season, ChecklistState.DONE, _("The draw is made.")), fixtures] if was_drawn_here else [fixtures]
    if club_id is not None:
        return []
    if season.stage is Stage.ENTRIES:
        return [
            _item(season, ChecklistState.WAITING, _("It follows the entries. A ready-made grid can be imported now."))
        ]
    draw = draw_of(season)
    if season.rulebook.fixtures.dates == "home-nights":
        return []
    state = ChecklistState.LATE if season.rulebook.day_of(now) >= season.first_day else ChecklistState.TO_DO
    if tasks.running(draw.subject, now):
        return [_item(season, state, _("The draw is being made."))]
    if current_layout(season, draw):
        return [_item(season, state, _("The draw is made. Check it, and publish the fixtures."))]
    return [_item(season, state, _("Divide the teams over {series_plural}, or import a ready-made grid."))]


def _item(season: SeasonRow, state: ChecklistState, detail: str) -> ChecklistItem:
    return ChecklistItem(_("The draw"), state, detail, "draw.index", {"season_name": season.name})


@dataclass(frozen=True)
class GridPreview:
    layout: Layout
    #: What stands in the way of accepting it.
    problems: list[str] = field(compare=False)
    #: What accepting it creates, while the season has no teams.
    new_teams: list[Team]
    new_clubs: dict[ClubId, str]


def uploaded(draw: DrawRow) -> tuple[Grid, tuple[str, ...]]:
    """The grid that waits to be accepted, if any, and the notes on its file."""
    content = uploads.waiting(draw.subject)
    return GRID_UPLOAD.validate_json(content) if content else ((), ())


def preview(season: SeasonRow, grid: Grid) -> GridPreview:
    listed = {team.key: team for block in grid for team in block.places if team}
    drawn = {
        team.key: _team(team, block.division, block.letter, number)
        for block in grid
        for number, team in enumerate(block.places, 1)
        if team
    }
    problems = misfits(season, grid) + lacking_dates(season.rulebook, plan_of(season), _layout(season, grid, drawn))
    if season.stage is Stage.ENTRIES:
        if entries_of(season):
            problems.append(_("Clubs have entered teams. Close the entries first; the grid must then match them."))
        drawn = _with_lines(season, drawn)
        known = club_names(season)
        clubs = {team.club_id: team.club_name for team in listed.values() if team.club_id not in known}
        return GridPreview(_layout(season, grid, drawn), problems, list(drawn.values()), dict(sorted(clubs.items())))
    entered = {(team.club_id, team.seniority[1]): team for team in load_season(season, clubs=()).season.teams.values()}
    return GridPreview(_layout(season, grid, drawn | entered), problems + differences(drawn, entered), [], {})


def _team(listed: GridTeam, division: int, letter: str, number: int) -> Team:
    team = Team(listed.name, listed.club_id, division, letter, number)
    return replace(team, line=default_line(team))


def _with_lines(season: SeasonRow, drawn: dict[tuple[ClubId, int], Team]) -> dict[tuple[ClubId, int], Team]:
    """A grid does not say which team is which, so each continues last season's team with its club and number."""
    previous = previous_of(season)
    earlier = load_season(previous, clubs=()).season.teams.values() if previous else ()
    lines = {(team.club_id, team.seniority[1]): team.line for team in earlier}
    fresh = {
        key: f"{team.line}-{season.name}" if team.line in lines.values() else team.line for key, team in drawn.items()
    }
    return {key: replace(team, line=lines.get(key, fresh[key])) for key, team in drawn.items()}


def _layout(season: SeasonRow, grid: Grid, teams: dict[tuple[ClubId, int], Team]) -> Layout:
    groups = (
        Group(block.division, block.letter, tuple(teams[team.key].name if team else None for team in block.places))
        for block in grid
    )
    return tuple(tightened(group, season.rulebook.calendar.double_up_to) for group in groups)


def terms(season: SeasonRow, draw: DrawRow) -> tuple[object, ...]:
    """What publishing confirms: the series, when they play, and the venues and wishes that they were appraised by."""
    when = (season.plan, season.berger_start, season.rulebook.matches.start, season.rulebook.timezone)
    return draw.layout, when, [(site.teams, site.capacity) for site in sites_of(season)], wishes_of(season)
