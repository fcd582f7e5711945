"""Runs the `interclub` command: in this process where that shows enough, else as a real one."""

import csv
import io
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from click.testing import CliRunner

from interclub.cli import main

COMMAND = [sys.executable, "-m", "interclub.cli"]
#: Three teams in 2016-17, with two matches played, two notices and two rulings.
SAMPLE = Path(__file__).parents[1] / "league" / "season_folder" / "sample"
PATIENCE = 120


def invoke(*arguments, data=None):
    environment = {"INTERCLUB_DATA": str(data)} if data else {}
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)


def rows(*arguments, data=None):
    result = invoke("report", *arguments, "--format", "csv", data=data)
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


def run(*arguments, **variables):
    command, environment = [*COMMAND, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE)


def eventually(condition):
    """Its first true value; the limit only keeps a broken test from hanging."""
    for _ in range(PATIENCE * 20):
        with suppress(OSError):
            if value := condition():
                return value
        time.sleep(0.05)
    raise AssertionError("It never happened.")
