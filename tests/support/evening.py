"""An evening league under the rulebook `plain`, with the clubs and accounts of the small league.

Its matches are numbered as they stand in `FIXTURES`. The tests' clock starts on Friday 25 September 2026.
"""

from sqlalchemy import select

from interclub.core import paths
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.models.matches import MatchRow
from interclub.league.season_folder.formats.reading import read_season
from interclub.league.season_folder.operations.seasons import import_season
from interclub.seasons.models import season_named
from tests.support.league import CLUBS, player

NAME = "evening"
FIXTURES = """date,time,home_team,away_team,home_score,away_score
2026-09-15,19:30,Aster A,Aster B,3,1
2026-09-24,19:45,Birch A,Cedar A,,
2026-10-06,19:30,Aster A,Birch A,,
2026-10-13,19:30,Aster B,Cedar A,,
2026-11-04,20:00,Cedar A,Aster A,,
,,Birch A,Aster B,,
"""
TEAMS = """division,series,club_id,team,home_night,home_time
1,A,101,Aster A,Tuesday,19:30
1,A,101,Aster B,Tuesday,19:30
1,A,102,Birch A,Thursday,19:45
1,A,103,Cedar A,Wednesday,20:00
"""


def evening_folder(folder, settings="", **tables):
    people = (f"{player(club, n)},{name}{n:02},Ann,{club}\n" for club, name in CLUBS.items() for n in range(1, 9))
    tables = {
        "clubs": "club_id,name\n" + "".join(f"{club},{name}\n" for club, name in CLUBS.items()),
        "players": "player_id,last_name,first_name,club_id\n" + "".join(people),
        "teams": TEAMS,
        "fixtures": FIXTURES,
    } | tables
    folder.mkdir(parents=True, exist_ok=True)
    head = f'name = "{NAME}"\nrulebook = "plain"\ntimezone = "Europe/Brussels"\n'
    (folder / "season.toml").write_text(head + settings, encoding="utf-8")
    for name, text in tables.items():
        if text is not None:
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def read_evening(folder, settings="", **tables):
    return read_season(evening_folder(folder, settings, **tables), [paths.RULEBOOKS])


def import_evening(folder, settings="", **tables):
    return import_season(SYSTEM, read_evening(folder, settings, **tables))


def fixture(number):
    return db.session.scalars(select(MatchRow).filter_by(season_id=season_named(NAME).id, round=number)).one()


def table():
    return [(row.team, row.played, row.match_points, row.halves / 2) for row in season_named(NAME).series[0].standings]
