"""Keeps what this release writes, for later ones to open: `python -m tests.releases.keep`, in a checkout.

It writes the league of story.py to tests/releases/VERSION: its database, a season's export and the reports on it.
"""

import gzip
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import time_machine

from tests.cli.commands import invoke, rows
from tests.releases.kept import THIS_RELEASE
from tests.releases.story import SEASON, tell
from tests.support.apps import POSTGRES, new_app
from tests.support.league import brussels

REPORTS = ("standings", "findings", "fines", "movements", "lists", "standings --assume-upheld", "fines --assume-upheld")


def keep(folder):
    for name in [name for name in os.environ if name.startswith("INTERCLUB_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch, time_machine.travel(0, tick=False) as traveller:
        data, export = Path(scratch) / "data", Path(scratch) / "season"
        with new_app(data) as app, app.app_context():
            tell(lambda text: traveller.move_to(brussels(text).timestamp()))
        for command in (["verify"], ["season", "export", SEASON, export]):
            result = invoke(*command, data=data)
            assert result.exit_code == 0, result.output
        reports = {name: rows(*name.split(), "--season", SEASON, data=data) for name in REPORTS}
        folder.mkdir()
        shutil.make_archive(folder / "season", "zip", export)
        with closing(sqlite3.connect(data / "interclub.sqlite")) as connection:
            dump = "\n".join(connection.iterdump())
        (folder / "database.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
        (folder / "reports.json").write_text(json.dumps(reports, indent=1) + "\n")


if __name__ == "__main__":
    if THIS_RELEASE.exists():
        sys.exit(f"{THIS_RELEASE} is kept already. Raise the version in pyproject.toml, or remove it if it is not out.")
    if POSTGRES:
        sys.exit("A kept database is SQLite's. Unset TEST_POSTGRES_URL.")
    keep(THIS_RELEASE)
