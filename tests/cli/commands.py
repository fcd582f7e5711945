"""Runs the `interclub` command: in this process where that shows enough, else as a real one."""

import csv
import io
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from click.testing import CliRunner

from interclub.cli import main

COMMAND = [sys.executable, "-m", "interclub.cli"]
#: Three teams in 2016-17, with two matches played, two notices and two rulings.
SAMPLE = Path(__file__).parents[1] / "formats" / "sample"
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


class Server:
    """`serve` or `demo` on a free port of loopback, with a visitor who keeps cookies."""

    def __init__(self, process):
        self.process, self.printed = process, ""
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        for line in process.stdout:
            self.printed += line
            if line.startswith("Serving at"):
                self.url = line.split()[2]
                eventually(self._answers)
                return
        raise AssertionError(process.stderr.read())

    def _answers(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return self.get("/static/interclub.css")

    def open(self, path, data=None):
        return self._opener.open(self.url + path, data, timeout=PATIENCE)

    def get(self, path):
        with self.open(path) as response:
            return response.read().decode()

    def stop(self, number=signal.SIGTERM):
        """Gives its messages. A terminal signals the whole group; a service manager may signal the parent alone."""
        (os.kill if number == signal.SIGTERM else os.killpg)(self.process.pid, number)
        return self.process.communicate(timeout=PATIENCE)[1]


@contextmanager
def serving(*arguments, **variables):
    with subprocess.Popen(
        [*COMMAND, *arguments, "--port", "0"],
        env=os.environ | {name: str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        try:
            yield Server(process)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
