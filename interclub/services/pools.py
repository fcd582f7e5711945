"""Between the entries and the draw, the teams of a division wait in one series, which has no matches."""

from collections.abc import Sequence
from itertools import groupby

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.league.season import Team
from interclub.services.write import Write
from interclub.store.database import db
from interclub.store.seasons import SeasonRow, SeriesRow, Stage, TeamRow


def create_teams(write: Write, season: SeasonRow, teams: Sequence[Team]) -> dict[str, TeamRow]:
    """Ends the entries, and posts the fees. Of each team it reads the name, club, division and line."""
    if season.stage is not Stage.ENTRIES or season.plan is None:
        raise UserError(_("The teams of season %(name)s are settled already.", name=season.name))
    if not teams:
        raise UserError(_("No team has been entered."))
    rows = {}
    for division, group in groupby(sorted(teams, key=lambda team: team.division), key=lambda team: team.division):
        own = list(group)
        dates = season.plan.dates_of(division)
        pool = SeriesRow(season=season, division=division, letter="A", size=len(own), legs=1, dates=dates)
        for number, team in enumerate(own, 1):
            place = {"season_id": season.id, "series": pool, "pairing_number": number}
            rows[team.name] = TeamRow(name=team.name, club_id=team.club_id, line=team.line, **place)
    db.session.add_all(rows.values())
    season.stage = Stage.DRAW
    write.reassess(season)
    return rows
