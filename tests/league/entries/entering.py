"""Shorthand for the tests of entries.

Last season is that of tests/support/ended.py, with a table in the order of the pairing numbers and no play-off:
Aster 1, Cedar 1, Dune 1 and Birch 1 in division I; Aster 2, Aster 3, Birch 2 and Birch 3 in division II.
"""

from sqlalchemy import select

from interclub.core import clock
from interclub.core.database import db
from interclub.league.entries.operations.teams import enter
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.outlook import DivisionsPreview
from interclub.rules.league.entry import Request, new_teams
from interclub.seasons.models import SeasonRow, teams_of
from tests.support.league import CLUBS, actor, prepare

JULY = "2027-07-10T12:00"


def next_season(previous):
    """In preparation, and following the season of that name; None makes it the league's first."""
    season = prepare()
    for other in db.session.scalars(select(SeasonRow).where(SeasonRow.id != season.id)):
        if other.name != previous:
            other.first_day = other.first_day.replace(year=2040)
    db.session.commit()
    return season


def send(season, club, *teams, new=(), by=None, **options):
    """A team is its name, or its name and the division that it steps down to."""
    old = [Request(team) if isinstance(team, str) else Request(team[0], division=team[1]) for team in teams]
    enter(actor(by or f"{CLUBS[club].lower()}-club"), season, club, [*old, *new_teams(new)], **options)


def all_return(season):
    for club in CLUBS:
        send(season, club, *Allowances.load(season, clock.now()).of(club).places)


def outlook(season):
    return DivisionsPreview.load(season, clock.now())


def divisions(season):
    return {name: team.series.division for name, team in teams_of(season).items()}
