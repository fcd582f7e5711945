"""The reader of the league's revision, whose connections are outside the pool."""

import sqlite3
from contextlib import closing

from sqlalchemy import create_engine, text

from interclub.core.database import watch
from interclub.site.cache.freshness import Freshness


def put_league(path, revision):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"CREATE TABLE league AS SELECT {revision} AS revision")


def test_the_revision_comes_from_the_file_that_has_taken_the_databases_place(tmp_path):
    path = tmp_path / "league.sqlite"
    put_league(path, 7)
    engine = create_engine(f"sqlite:///{path}")
    watch(engine)
    freshness = Freshness(engine)
    before = freshness.revision()
    for file in list(tmp_path.iterdir()):
        file.rename(tmp_path / f"old-{file.name}")
    put_league(path, 7)
    with engine.begin() as connection:
        connection.execute(text("UPDATE league SET revision = 8"))
    after = freshness.revision()
    engine.dispose()
    assert (before, after) == (7, 8)
