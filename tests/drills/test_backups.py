"""`interclub backup` and `interclub restore` as an operator runs them, beside real servers."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice

import pytest
from sqlalchemy import select, text

from interclub.cli.context import database
from interclub.core import paths
from interclub.core.database import db
from interclub.core.settings import load_settings
from tests.cli.commands import PATIENCE, SAMPLE, invoke, run
from tests.drills.servers import command, filled_card, serve, variables
from tests.releases.kept import THIS_RELEASE, unpacked
from tests.support.apps import POSTGRES, postgres_database
from tests.support.pages import soup

MAX_SAVES = 500


def succeeded(result):
    assert result.returncode == 0, result.stderr
    return result.stderr


def test_a_backup_amid_saves_holds_one_moment_and_every_save_from_before_it(playing, tmp_path):
    file, elsewhere = tmp_path / "backup.sqlite", tmp_path / "elsewhere"
    cards = [filled_card(playing, "Aster 1", results) for results in ("11111111", "0000000=")]
    with serve(playing) as server, ThreadPoolExecutor(1) as pool:
        captain = server.visitor("aster-captain")
        assert captain.submit(*cards[1]).status_code == 302
        backup, saves = pool.submit(command, playing, "backup", file), 1
        for card in islice(cycle(cards), MAX_SAVES):
            assert captain.submit(*card).status_code == 302
            saves += 1
            if backup.done():
                break
        succeeded(backup.result())
    with closing(sqlite3.connect(file)) as kept:
        assert 1 <= kept.execute("SELECT count(*) FROM card").fetchone()[0] <= saves
    assert [invoke(*step, data=elsewhere).exit_code for step in (["restore", file], ["verify"])] == [0, 0]


def test_running_workers_show_a_restored_league_at_once_and_go_on_saving(playing, tmp_path):
    def scores():
        pages = [soup(server.visitor().get("/seasons/2026-27/series/1A")).text for _ in range(12)]
        return {score for page in pages for score in ("7½", "6½") if score in page}

    file = tmp_path / "backup.sqlite"
    with serve(playing, "--workers", "2", page_cache_mb=16) as server:
        captain = server.visitor("aster-captain")
        captain.submit(*filled_card(playing, "Aster 1", "1111111="))
        succeeded(command(playing, "backup", file))
        captain.submit(*filled_card(playing, "Aster 1", "1111110="))
        assert scores() == {"6½"}
        assert "restart" not in succeeded(command(playing, "restore", file, "--force"))
        assert scores() == {"7½"}
        assert captain.submit(*filled_card(playing, "Aster 1", "1111110=")).status_code == 302
        assert scores() == {"6½"}
    succeeded(command(playing, "verify"))


def by_key(table):
    rows = db.session.execute(select(table)).mappings()
    return {tuple(row[column] for column in table.primary_key): dict(row) for row in rows}


def contents(environment):
    with database(load_settings(environment)):
        tables = (table for table in db.metadata.sorted_tables if table.name not in ("league", "commit_log"))
        return {table.name: by_key(table) for table in tables}


@pytest.mark.skipif(not POSTGRES, reason="it needs PostgreSQL")
def test_a_league_moves_to_postgresql_and_back_with_its_accounts_and_its_audit_log(tmp_path):
    home, back = ({"INTERCLUB_DATA": str(tmp_path / name)} for name in ("home", "back"))
    unpacked(THIS_RELEASE, tmp_path / "home" / "interclub.sqlite")
    before, file = contents(home), tmp_path / "league.sqlite"
    assert all(before[table] for table in ("account", "role_grant", "audit", "ledger"))
    with postgres_database(None) as url:
        moved = home | {"INTERCLUB_DATABASE_URL": url}
        succeeded(run("backup", file, **home))
        assert "restart" not in succeeded(run("restore", file, **moved))
        assert contents(moved) == before
        succeeded(run("backup", file, **moved))
        # Its rows get numbers that follow the restored ones.
        succeeded(run("user", "add", "new@example.org", "--role", "rtn", **moved))
    succeeded(run("restore", file, **back))
    assert contents(back) == before


def test_every_way_in_refuses_the_database_of_a_later_version(playing, tmp_path, monkeypatch):
    file, environment = tmp_path / "backup.sqlite", variables(playing)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert invoke("backup", file).exit_code == 0
    with playing.app_context():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        db.session.commit()
    for arguments in (
        ["jobs", "run"],
        ["verify"],
        ["backup", file],
        ["restore", file, "--force"],
        ["season", "import", SAMPLE],
        ["season", "export", "2026-27", tmp_path / "season"],
        ["report", "standings"],
        ["user", "add", "new@example.org", "--role", "rtn"],
    ):
        result = invoke(*arguments)
        assert (result.exit_code, "later version" in result.stderr) == (2, True), arguments
    wsgi = [sys.executable, paths.CONFIG.parent / "app.py"]
    loaded = subprocess.run(wsgi, env=os.environ, capture_output=True, text=True, timeout=PATIENCE)
    for result in (run("serve", "--port", "0"), loaded):
        assert (result.returncode != 0, "later version" in result.stderr) == (True, True)
