import os
import subprocess
import sys
import threading
import time

import pytest

from interclub.events.engines.child import BusyError, EngineError, OutOfMemoryError, OutOfTimeError, Pool


@pytest.fixture
def pool():
    made = Pool(running=1, waiting=0, max_bytes=500 * 1024**2)
    yield made
    made.close()


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_a_healthy_child_is_reused_whatever_it_prints_and_has_no_flask(pool):
    pid = pool.run(os.getpid)
    pool.run(print, "noise")
    pool.run(exec, "import interclub.events.engines.editions, interclub.events.engines.fallback", {})
    assert pool.run(os.getpid) == pid != os.getpid()
    assert pool.run(eval, "'flask' in __import__('sys').modules", {}) is False


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to the limit on memory")
@pytest.mark.parametrize(
    ("call", "seconds", "kind"),
    [
        ((time.sleep, 60), 0.05, OutOfTimeError),
        ((bytearray, 1024**3), 30, OutOfMemoryError),
        ((os._exit, 1), 30, EngineError),
        ((int, "x"), 30, EngineError),
    ],
)
def test_a_child_that_fails_is_ended_and_replaced(pool, call, seconds, kind):
    pid = pool.run(os.getpid)
    with pytest.raises(EngineError) as caught:
        pool.run(*call, seconds=seconds)
    assert type(caught.value) is kind
    assert not is_alive(pid)
    assert pool.run(abs, -1) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_call_beyond_those_that_may_wait_is_refused(pool, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    first = threading.Thread(target=pool.run, args=(type(gate).read_text, gate))
    first.start()
    with gate.open("w"), pytest.raises(BusyError):
        pool.run(abs, -1)
    first.join()
    assert pool.run(abs, -1) == 1


def test_an_idle_child_is_ended():
    pool = Pool(idle_seconds=0)
    pid = pool.run(os.getpid)
    for timer in [one for one in threading.enumerate() if getattr(one, "function", None) == pool._retire]:
        timer.join()
    assert pool.run(os.getpid) != pid


def test_a_child_ends_in_mid_call_when_its_parent_dies():
    """It shares the parent's standard error, which stays open for as long as either lives."""
    spin = "import sys; print('busy', file=sys.stderr, flush=True)\nfor _ in range(10**9): pass\nprint('done')"
    program = f"from interclub.events.engines.child import run; run(exec, {spin!r}, dict())"
    # Python warns as it removes the semaphores of a process that was killed.
    with subprocess.Popen([sys.executable, "-Wignore", "-c", program], stderr=subprocess.PIPE, text=True) as parent:
        assert parent.stderr.readline() == "busy\n"
        parent.kill()
        assert parent.stderr.read() == ""


@pytest.mark.skipif(os.name != "posix", reason="needs a fork")
def test_a_server_and_its_forked_worker_end_without_waiting_for_their_idle_children():
    program = (
        "import multiprocessing; from interclub.events.engines.child import run; run(abs, -1)\n"
        "worker = multiprocessing.get_context('fork').Process(target=run, args=(print, 'paired'))\n"
        "worker.start(); worker.join()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=True)
    assert (done.stdout, done.stderr) == ("", "paired\n")


def test_a_system_without_resource_limits_still_answers():
    program = (
        "import sys; sys.modules['resource'] = None; from interclub.core.child_process import _limit; _limit(0, 1)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
