"""What is wrong with an uploaded grid, in the reader's words."""

from interclub.core.language import _
from interclub.rules.common.ids import shown_club
from interclub.rules.league.draw.layout import Grid
from interclub.rules.league.season import ClubId, Team
from interclub.seasons.models import SeasonRow


def misfits(season: SeasonRow, grid: Grid) -> list[str]:
    problems = []
    for block in grid:
        code, division = f"{block.division}{block.letter}", season.rulebook.divisions.get(block.division)
        if division is None:
            problems.append(_("{Series} %(code)s is in a {division} that the rulebook does not have.", code=code))
        elif sum(map(bool, block.places)) > division.series_size:
            problems.append(_("{Series} %(code)s has more than %(most)s teams.", code=code, most=division.series_size))
    return problems


def differences(drawn: dict[tuple[ClubId, int], Team], entered: dict[tuple[ClubId, int], Team]) -> list[str]:
    problems = []
    for key, team in sorted((drawn | entered).items()):
        named = {"team": team.name, "club": shown_club(team.club_id)}
        if key not in entered:
            problems.append(_("%(team)s (club %(club)s) is in the grid, but was not entered.", **named))
        elif key not in drawn:
            problems.append(_("%(team)s (club %(club)s) was entered, but is not in the grid.", **named))
        elif drawn[key].division != team.division:
            divisions = {"team": team.name, "own": team.division, "grid": drawn[key].division}
            problems.append(_("%(team)s was entered in {division} %(own)s; the grid has it in %(grid)s.", **divisions))
    return problems
