"""Importing a ready-made draw: upload it, look at what it does, accept it."""

from dataclasses import dataclass, replace

from interclub.errors import UserError
from interclub.formats.season_folder.draw import default_line
from interclub.formats.series_grid import read_grid
from interclub.language import _
from interclub.rules.league.draw.grid import Grid, GridTeam
from interclub.rules.league.draw.layout import Group, Layout, tightened
from interclub.rules.league.season import ClubId, Team
from interclub.services.actor import Actor
from interclub.services.draw.state import lacking_dates, open_draw, plan_of, refuse_any
from interclub.services.entries.allowances import previous_of
from interclub.services.members.clubs import replace_provisional_names
from interclub.services.pools import create_teams
from interclub.services.write import writing
from interclub.store.database import db
from interclub.store.entries import entries_of
from interclub.store.loading import load_season
from interclub.store.people import ClubRow, SeasonClub
from interclub.store.seasons import SeasonRow, Stage, club_names


@dataclass(frozen=True)
class Preview:
    layout: Layout
    #: What stands in the way of accepting it.
    faults: list[str]
    #: What accepting it creates, while the season has no teams.
    new_teams: list[Team]
    new_clubs: dict[ClubId, str]


def upload(actor: Actor, name: str, data: bytes, file: str) -> int:
    """Keeps the grid aside, and returns the revision to accept."""
    grid = read_grid(data, file)
    with writing(actor) as write:
        _season, draw = open_draw(actor, name)
        if grid != draw.grid:
            draw.revise()
            draw.grid = grid
            write.audit(draw.subject, "grid-uploaded", after={"series": len(grid)})
        return draw.revision


def preview(season: SeasonRow, grid: Grid) -> Preview:
    listed = {team.key: team for block in grid for team in block.places if team}
    drawn = {
        team.key: _team(team, block.division, block.letter, number)
        for block in grid
        for number, team in enumerate(block.places, 1)
        if team
    }
    faults = _misfits(season, grid) + lacking_dates(season.rulebook, plan_of(season), _layout(season, grid, drawn))
    if season.stage is Stage.ENTRIES:
        if entries_of(season):
            faults.append(_("Clubs have entered teams. Close the entries first; the grid must then match them."))
        drawn = _with_lines(season, drawn)
        known = club_names(season)
        clubs = {team.club_id: team.club_name for team in listed.values() if team.club_id not in known}
        return Preview(_layout(season, grid, drawn), faults, list(drawn.values()), dict(sorted(clubs.items())))
    entered = {(team.club_id, team.seniority[1]): team for team in load_season(season, clubs=()).season.teams.values()}
    return Preview(_layout(season, grid, drawn | entered), faults + _differences(drawn, entered), [], {})


def accept(actor: Actor, name: str, revision: int) -> None:
    """The uploaded grid becomes the draw to publish."""
    with writing(actor) as write:
        season, draw = open_draw(actor, name, revision)
        if not draw.grid:
            raise UserError(_("No grid has been uploaded."))
        found = preview(season, draw.grid)
        refuse_any(found.faults)
        if season.stage is Stage.ENTRIES:
            _add_clubs(season, found.new_clubs)
            create_teams(write, season, found.new_teams)
        names = {team.club_id: team.club_name for block in draw.grid for team in block.places if team}
        replace_provisional_names(write, season, names)
        draw.revise()
        draw.layout, draw.seed, draw.grid = found.layout, None, ()
        counts = {"series": len(found.layout), "teams": len(found.new_teams), "clubs": len(found.new_clubs)}
        write.audit(draw.subject, "grid-accepted", after=counts)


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


def _misfits(season: SeasonRow, grid: Grid) -> list[str]:
    faults = []
    for block in grid:
        code, division = f"{block.division}{block.letter}", season.rulebook.divisions.get(block.division)
        if division is None:
            faults.append(_("Series %(code)s is in a division that the rulebook does not have.", code=code))
        elif sum(map(bool, block.places)) > division.series_size:
            faults.append(_("Series %(code)s has more than %(most)s teams.", code=code, most=division.series_size))
    return faults


def _differences(drawn: dict[tuple[ClubId, int], Team], entered: dict[tuple[ClubId, int], Team]) -> list[str]:
    faults = []
    for key, team in sorted((drawn | entered).items()):
        named = {"team": team.name, "club": team.club_id}
        if key not in entered:
            faults.append(_("%(team)s (club %(club)s) is in the grid, but was not entered.", **named))
        elif key not in drawn:
            faults.append(_("%(team)s (club %(club)s) was entered, but is not in the grid.", **named))
        elif drawn[key].division != team.division:
            divisions = {"team": team.name, "own": team.division, "grid": drawn[key].division}
            faults.append(_("%(team)s was entered in division %(own)s; the grid has it in %(grid)s.", **divisions))
    return faults


def _add_clubs(season: SeasonRow, clubs: dict[ClubId, str]) -> None:
    db.session.add_all(
        [ClubRow(id=club, name=name) for club, name in clubs.items() if not db.session.get(ClubRow, club)]
    )
    db.session.flush()
    blank = {"season_id": season.id, "postcode": "", "venue": "", "list_corrected": False}
    db.session.add_all(SeasonClub(id=club, name=name, **blank) for club, name in clubs.items())
    db.session.flush()
