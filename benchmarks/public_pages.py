"""Times the public pages on the demo league, then again with 28,000 members and ten seasons of lists."""

import random
import tempfile
import time

import click
from flask import current_app
from sqlalchemy import func, insert, select

from interclub.cli.context import database
from interclub.core import clock
from interclub.core.database import db
from interclub.core.settings import load_settings
from interclub.demo.setup import set_up
from interclub.league.models.listed import file_lists
from interclub.league.models.lists import current_lists
from interclub.people.models.people import Person
from interclub.seasons.models import SeasonRow, TeamRow, all_seasons

MEMBERS, SEASONS, RUNS = 28_000, 10, 5


def measure(addresses: list[str], club_id: int) -> None:
    client = current_app.test_client()
    client.set_cookie("club", str(club_id))
    for address in addresses:
        times = []
        for _ in range(RUNS + 1):
            with current_app.app_context():
                start = time.process_time()
                response = client.get(address)
                times.append(time.process_time() - start)
        click.echo(f"{address:45} {response.status_code} {1000 * sorted(times)[RUNS // 2]:5.0f} ms CPU")


def grow(season: SeasonRow) -> None:
    """Adds only what the search reads: people, and earlier seasons with their lists."""
    people, chance = db.session.execute(select(Person.last_name, Person.first_name)).all(), random.Random(1)
    more = [
        {"id": str(900_000 + number), "last_name": chance.choice(people)[0], "first_name": chance.choice(people)[1]}
        for number in range(MEMBERS - len(people))
    ]
    db.session.execute(insert(Person), more)
    lists = current_lists(season.id)
    values = {column.name: getattr(season, column.name) for column in SeasonRow.__table__.columns}
    for ago in range(1, SEASONS):
        first_day = season.first_day.replace(year=season.first_day.year - ago, day=1)
        earlier = SeasonRow(**values | {"id": None, "name": str(first_day.year), "first_day": first_day})
        db.session.add(earlier)
        db.session.flush()
        file_lists(earlier.id, lists, clock.now())
    db.session.commit()


@click.command()
def main() -> None:
    uncached = {"INTERCLUB_PAGE_CACHE_MB": "0"}
    with tempfile.TemporaryDirectory() as folder, database(load_settings({"INTERCLUB_DATA": folder, **uncached})):
        set_up(clock.now())
        season = all_seasons()[0]
        largest = select(TeamRow.club_id).group_by(TeamRow.club_id).order_by(func.count().desc()).limit(1)
        club_id = db.session.execute(largest).scalar_one()
        person = db.session.get_one(Person, current_lists(season.id)[club_id][0].player_id)
        people = [f"/players/{person.id}", f"/search?q={person.last_name}", "/search?q=er"]
        divisions = sorted({series.division for series in season.series})
        scorers = [f"/seasons/{season.name}/scorers?division={number}" for number in divisions]
        team = season.series[0].teams[0]
        measure(["/", f"/clubs/{club_id}", f"/teams/{team.id}", "/match-day", *scorers, *people], club_id)
        grow(season)
        click.echo(f"With {MEMBERS} members and {SEASONS} seasons of lists:")
        measure(people, club_id)


if __name__ == "__main__":
    main()
