"""A season's disputes, out of the database and back in."""

from dataclasses import asdict, replace

from sqlalchemy import select

from interclub.rules.league.season import Season
from interclub.services.write import Write
from interclub.store.database import db
from interclub.store.disputes import DisputeRow, disputes_where
from interclub.store.matches import MatchRow, matches_where
from interclub.store.seasons import SeasonRow, TeamRow


def dump(row: SeasonRow, season: Season) -> Season:
    return replace(season, disputes=tuple(one.record for one in disputes_where(DisputeRow.season_id == row.id)))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    if not season.disputes:
        return
    teams = {team.name: team for team in db.session.scalars(select(TeamRow).filter_by(season_id=row.id))}
    matches = {(m.round, team.name): m for m in matches_where(MatchRow.season_id == row.id) for team in m.teams}
    for dispute in season.disputes:
        values = asdict(dispute)
        number, team = values.pop("round"), values.pop("team")
        db.session.add(DisputeRow(season_id=row.id, team=teams.get(team), match=matches.get((number, team)), **values))
