"""The scheduler's process comes back if it dies, and never outlives the server."""

import multiprocessing
import os
import signal
import time
from functools import partial

from interclub.cli import supervising
from tests.cli.commands import eventually


def stubborn(folder):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    (folder / str(os.getpid())).touch()
    time.sleep(60)


def test_it_is_started_again_after_a_kill_and_killed_if_it_does_not_stop(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(supervising, "RESTART_SECONDS", 0.01)
    with supervising.kept_running("scheduler", partial(stubborn, tmp_path), stop_seconds=0.05):
        [first] = eventually(lambda: list(tmp_path.iterdir()))
        os.kill(int(first.name), signal.SIGKILL)
        eventually(lambda: len(list(tmp_path.iterdir())) == 2)
    eventually(lambda: "scheduler" not in [one.name for one in multiprocessing.active_children()])
    assert "The scheduler ended with status -9" in caplog.text
