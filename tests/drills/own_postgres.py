"""A PostgreSQL that belongs to one drill, which may therefore kill it."""

import os
import secrets
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.cli.commands import PATIENCE, eventually
from tests.drills.outages import LOOPBACK
from tests.drills.servers import free_port

#: Debian's, of the latest version.
PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name), default=None)
#: PostgreSQL does not run as root.
OWNER = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}


class Postgres:
    def __init__(self, folder):
        self._folder, self._port, self._process = folder, free_port(), None
        password = secrets.token_hex()
        self.url = f"postgresql://league:{password}@{LOOPBACK}:{self._port}/postgres"
        (folder / "password").write_text(password)
        if OWNER:
            for path in (folder, folder / "password"):
                shutil.chown(path, OWNER["user"])
        options = "-D data -U league --no-sync --encoding UTF8 --locale C.UTF-8 --auth scram-sha-256 --pwfile password"
        assert self._run("initdb", options).wait(PATIENCE) == 0, self.log

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def _run(self, program, options):
        with (self._folder / "log").open("a") as log:
            command = [PROGRAMS / program, *options.split()]
            return subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, **OWNER)

    def start(self):
        """A kill loses what PostgreSQL holds, not what the system holds, so `fsync` would only cost time."""
        self._process = self._run("postgres", f"-D data -h {LOOPBACK} -p {self._port} -k {self._folder} -c fsync=off")
        eventually(self._answers)

    def _answers(self):
        assert self._process.poll() is None, self.log
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def kill(self):
        """Each child is a process group of its own. The parent is halted first, so that it starts and reaps none."""
        parent = self._process.pid
        os.kill(parent, signal.SIGSTOP)
        os.waitid(os.P_PID, parent, os.WSTOPPED)
        children = [int(pid) for pid in Path(f"/proc/{parent}/task/{parent}/children").read_text().split()]
        for pid in children:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: all("zombie" in Path(f"/proc/{pid}/status").read_text() for pid in children))
        self._process.kill()
        self._process.wait(PATIENCE)

    def stop(self):
        if self._process and self._process.poll() is None:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(PATIENCE)


@contextmanager
def own_postgres():
    with TemporaryDirectory(prefix="interclub-postgres-") as folder:
        postgres = Postgres(Path(folder))
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()
