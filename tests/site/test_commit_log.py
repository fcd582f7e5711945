"""A worker's reading of the log of commits, whose connections are outside the pool."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine, text

from interclub.core.database import watch
from interclub.site.cache.commits import CommitLog


def put_log(path, *rows):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS commit_log (id, mark, topics)")
        connection.execute("DELETE FROM commit_log")
        connection.executemany("INSERT INTO commit_log VALUES (?, ?, ?)", rows)


@pytest.fixture
def engine(tmp_path):
    put_log(tmp_path / "league.sqlite", (7, "a", "club"))
    engine = create_engine(f"sqlite:///{tmp_path / 'league.sqlite'}")
    watch(engine)
    yield engine
    engine.dispose()


@pytest.mark.parametrize(
    ("rows", "ended"),
    [
        ([(7, "a", "club")], []),
        ([(7, "a", "club"), (8, "b", "match:1\nseries:1"), (9, "c", "team")], ["match:1", "team"]),
        pytest.param([(9, "c", "team")], ["club", "match:1", "team"], id="pruned"),
        pytest.param([(7, "z", "club")], ["club", "match:1", "team"], id="another database"),
        pytest.param([(6, "y", "club")], ["club", "match:1", "team"], id="a backup"),
    ],
)
def test_what_ends_is_what_later_commits_name_or_all_if_one_is_missing(engine, rows, ended):
    log = CommitLog(engine)
    position = log.catch_up()
    put_log(engine.url.database, *rows)
    later = max(log.catch_up(), log.catch_up())
    assert [topic for topic in ("club", "match:1", "team") if log.has_changed([topic], position)] == ended
    assert (log.catch_up(), log.has_changed(["club", "team"], later)) == (later, False)


def test_the_log_comes_from_the_file_that_has_taken_the_databases_place(engine, tmp_path):
    log = CommitLog(engine)
    position = log.catch_up()
    for file in list(tmp_path.iterdir()):
        file.rename(tmp_path / f"old-{file.name}")
    put_log(engine.url.database, (7, "a", "club"))
    with engine.begin() as connection:
        connection.execute(text("INSERT INTO commit_log VALUES (8, 'b', 'team')"))
    log.catch_up()
    assert log.has_changed(["team"], position)
