"""What was arranged around a season's matches, out of the database and back in."""

from collections import defaultdict
from dataclasses import asdict, replace

from interclub.rules.league.arrangement import Arrangement, Change
from interclub.rules.league.match import MatchKey
from interclub.rules.league.season import Season
from interclub.services.write import Write
from interclub.store.calendar import ChangeRow, DutyRow, GamesRow, changes_where, duties_where, games_where
from interclub.store.database import db
from interclub.store.matches import MatchRow, matches_where
from interclub.store.seasons import SeasonRow


def _key(match: MatchRow) -> MatchKey:
    return (match.round, match.home.name)


def dump(row: SeasonRow, season: Season) -> Season:
    own = MatchRow.season_id == row.id
    changes: dict[MatchKey, list[Change]] = defaultdict(list)
    for change in changes_where(own):
        changes[_key(change.match)].append(change.record)
    duties = {_key(duty.match): duty.record for duty in duties_where(own)}
    games = {_key(one.match): one.games for one in games_where(own)}
    keys = sorted({*changes, *duties, *games})
    found = (Arrangement(*key, tuple(changes[key]), duties.get(key), games.get(key, ())) for key in keys)
    return replace(season, arrangements=tuple(found))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    if not season.arrangements:
        return
    ids = {_key(match): match.id for match in matches_where(MatchRow.season_id == row.id)}
    for one in season.arrangements:
        match_id = ids[one.round, one.home_team]
        db.session.add_all(ChangeRow(match_id=match_id, **asdict(change)) for change in one.changes)
        if one.duty:
            values = asdict(one.duty)
            db.session.add(DutyRow(match_id=match_id, imported_name=values.pop("arbiter"), **values))
        if one.games:
            db.session.add(GamesRow(match_id=match_id, games=one.games))
