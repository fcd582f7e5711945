"""Gives a rehearsal the source's new series, teams and fixtures. Whatever stays keeps its row, and so its history."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar

from interclub.core.database import Base, db
from interclub.core.deletion import belonging_to, delete_rows
from interclub.core.users import ClubRow
from interclub.core.write import Write
from interclub.league.loading import Loaded
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import RulingRow
from interclub.rules.league.match import TeamName
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow, teams_of

Row = TypeVar("Row", bound=Base)


def store_draw(write: Write, row: SeasonRow, loaded: Loaded, new: Season, names: Mapping[TeamName, TeamName]) -> None:
    """`names` has the new name of each team that stays. A new match is stored without its cards."""
    _remove(write, row, loaded, new, names)
    teams = _store_teams(row, new, names)
    stored = {(one.round, one.home_id): one for one in matches_where(MatchRow.season_id == row.id)}
    for match in new.matches:
        home, away = (teams[name] for name in match.teams)
        if (match_row := stored.get((match.round, home.id))) is None:
            match_row = _filled(MatchRow(season_id=row.id, home_id=home.id, away_id=away.id), match)
        match_row.series_id = home.series_id
        db.session.add(match_row)
    row.berger_start, row.first_day, row.plan = new.berger_start, new.first_day, None
    gone = [series.id for series in row.series if series.code not in new.series]
    delete_rows(write, belonging_to(SeriesRow, SeriesRow.id.in_(gone)))


def _remove(write: Write, row: SeasonRow, loaded: Loaded, new: Season, names: Mapping[TeamName, TeamName]) -> None:
    old, staying = loaded.season, {(match.round, match.teams) for match in new.matches}
    rulings = {one.number for one in old.rulings} - {one.number for one in new.rulings}
    matches = (one for one in old.matches if (one.round, tuple(map(names.get, one.teams))) not in staying)
    for doomed in (
        belonging_to(RulingRow, (RulingRow.season_id == row.id) & RulingRow.number.in_(rulings)),
        belonging_to(MatchRow, MatchRow.id.in_([loaded.match_ids[one.key] for one in matches])),
        belonging_to(TeamRow, TeamRow.id.in_([loaded.team_ids[name] for name in old.teams if name not in names])),
    ):
        delete_rows(write, doomed, append_only_too=True)


def _store_teams(row: SeasonRow, new: Season, names: Mapping[TeamName, TeamName]) -> dict[TeamName, TeamRow]:
    teams = {names[name]: team for name, team in teams_of(row).items()}
    # Two may take each other's name, and the database checks row by row.
    for team_row in teams.values():
        team_row.name = f"\n{team_row.id}"
    db.session.add_all(
        [ClubRow(id=key, name=one.name) for key, one in new.clubs.items() if not db.session.get(ClubRow, key)]
    )
    db.session.flush()
    series = {one.code: one for one in row.series}
    for code, record in new.series.items():
        series[code] = _filled(series.get(code) or SeriesRow(season=row), record)
        db.session.add(series[code])
    for name, team in new.teams.items():
        teams[name] = _filled(teams.get(name) or TeamRow(season_id=row.id), team)
        teams[name].series = series[team.series]
        db.session.add(teams[name])
    db.session.flush()
    return teams


def _filled(row: Row, record: Any) -> Row:
    """With each of the record's fields for which it has a column."""
    for name in {field.name for field in fields(record)}.intersection(row.__mapper__.column_attrs.keys()):
        setattr(row, name, getattr(record, name))
    return row
