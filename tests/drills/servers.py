"""Real servers on loopback, and visitors who talk HTTP to them.

with serve(playing, "--workers", "2", mail_port=port) as server:
    captain = server.visitor("aster-captain")
    answer = captain.submit(*filled_card(playing, "Aster 1", "1=01=010"))
"""

import os
import re
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, HTTPHandler, OpenerDirector, Request

from tests.cli.commands import COMMAND, PATIENCE, eventually, run
from tests.support.league import PASSWORD, entries, match_of
from tests.support.pages import form_values, soup


@dataclass
class Answer:
    status_code: int
    headers: Message
    text: str


class Visitor:
    """Keeps cookies. It follows no redirect, so a form that is saved answers 302."""

    def __init__(self, url, cookies=None):
        self.url, self.cookies = url, CookieJar() if cookies is None else cookies
        self._opener = OpenerDirector()
        self._opener.add_handler(HTTPHandler())
        self._opener.add_handler(HTTPCookieProcessor(self.cookies))

    def at(self, server):
        """The same login, on another server of the league."""
        return Visitor(server.url, self.cookies)

    def get(self, path, headers=None):
        return self._ask(path, None, headers)

    def post(self, path, values, headers=None):
        return self._ask(path, urlencode(values, doseq=True).encode(), headers)

    def _ask(self, path, body, headers):
        with self._opener.open(Request(urljoin(self.url, path), body, headers or {}), timeout=PATIENCE) as response:
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))

    def form(self, path, selector="main form"):
        """Where the form on that page goes, and the values that it holds."""
        answer = self.get(path)
        assert answer.status_code == 200, (path, answer.status_code)
        element = soup(answer).select_one(selector)
        return element.get("action") or path, form_values(element)

    def submit(self, path, values=None, *, form="main form"):
        action, held = self.form(path, form)
        return self.post(action, held | (values or {}))

    def log_in(self, name, password=PASSWORD):
        answer = self.submit("/login", {"email": f"{name}@example.org", "password": password})
        assert answer.status_code == 302, answer.status_code
        return self


class Server:
    """Its output goes to a file: a pipe that nobody reads would fill up, and stop it."""

    def __init__(self, process, output):
        self.process, self._output = process, output
        self.url = eventually(self._announced)[1]
        eventually(lambda: self._announced() and self.visitor().get("/static/interclub.css"))

    def _announced(self):
        assert self.process.poll() is None, self.log
        return re.search(r"^Serving at (\S+) ", self.log, re.MULTILINE)

    @property
    def log(self):
        return self._output.read_text(encoding="utf-8", errors="replace")

    def visitor(self, name=None):
        return Visitor(self.url).log_in(name) if name else Visitor(self.url)

    def stop(self, number=signal.SIGTERM):
        """A terminal signals the whole group; a service manager may signal the parent alone."""
        if number == signal.SIGTERM:
            self.process.terminate()
        else:
            os.killpg(self.process.pid, number)
        self.process.wait(PATIENCE)

    def kill(self):
        _kill_group(self.process)


def _kill_group(process):
    """The server and its workers, which are a process group of their own."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait(PATIENCE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def variables(app, **settings):
    """The environment of a process that works on this application's league."""
    own = app.config["SETTINGS"]
    values = {"data": own.data, "database_url": own.database_url, **settings}
    return {f"INTERCLUB_{name.upper()}": str(value) for name, value in values.items()}


@contextmanager
def serving(*arguments, program=COMMAND, errors=None, **environment):
    """`interclub serve` or `demo` on a free port. `program` takes the place of `interclub`.

    Standard error goes to the server's log, unless `errors` is a file for it.
    """
    with tempfile.NamedTemporaryFile("a", prefix="interclub-drill-") as output:
        process = subprocess.Popen(
            [*program, *arguments, "--port", "0"],
            env=os.environ | {name: str(value) for name, value in environment.items()},
            stdout=output,
            stderr=errors or output,
            start_new_session=True,
        )
        try:
            yield Server(process, Path(output.name))
        finally:
            _kill_group(process)


def serve(app, *options, program=COMMAND, **settings):
    """A server on this application's league. Keywords are settings."""
    return serving("serve", *options, program=program, **variables(app, **settings))


def command(app, *arguments, **settings):
    """Runs `interclub` on this application's league, to its end."""
    return run(*arguments, **variables(app, **settings))


def filled_card(app, team, results):
    """The address of that home team's card of round 1, and its fields with the titulars and these results."""
    with app.app_context():
        match = match_of(team)
        values = {}
        for number, entry in enumerate(entries(match, results), 1):
            values |= {f"home{number}": entry.players[0], f"away{number}": entry.players[1]}
            values[f"result{number}"] = entry.result.value if entry.result else ""
        return f"/matches/{match.id}/home/card", values
