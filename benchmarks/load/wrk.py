"""Readers who never pause. They are played by wrk: a client in Python would be the bottleneck."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from click import ClickException

from benchmarks.load.browser import HEADERS, HOST, TIMEOUT_SECONDS


@dataclass(frozen=True)
class Reading:
    answers: int
    seconds: float
    #: Statuses from 400, and broken connections.
    errors: int
    p50: float
    p99: float


def require_wrk() -> None:
    if not shutil.which("wrk"):
        raise ClickException("The rows `crowd` and `sunday` need wrk. On Debian: apt-get install wrk")


def read(port: int, paths: Sequence[str], readers: int, seconds: int, cookies: Sequence[str] = ()) -> Reading:
    command = [
        "wrk",
        "--threads=1",
        f"--connections={readers}",
        f"--duration={seconds}",
        f"--timeout={TIMEOUT_SECONDS}",
    ]
    command += [f"--header={name}: {value}" for name, value in HEADERS.items()]
    command += [f"--script={Path(__file__).with_suffix('.lua')}", f"http://{HOST}:{port}", "--", *paths]
    environment = os.environ | {"COOKIES": "\n".join(cookies)}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=seconds + TIMEOUT_SECONDS)
    if run.returncode:
        raise ClickException(f"wrk failed: {run.stderr or run.stdout}")
    return Reading(**json.loads(run.stdout.splitlines()[-1]))
