"""Times pulling a season against importing its folder: python benchmarks/pull.py FOLDER [LATER_FOLDER].

One installation imports the folder and serves it on loopback, and another pulls it. Times are CPU time.
If the source has a later season too, the first one comes from the archive routes.
"""

import logging
import os
import resource
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from threading import Thread

from werkzeug.serving import make_server

from interclub.core.settings import load_settings
from interclub.factory import create_app


def seconds(data: Path, *arguments: str) -> float:
    """Of the command, in an installation of its own."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("INTERCLUB_")}
    command = [sys.executable, "-m", "interclub.cli", *arguments]
    done = subprocess.run(command, env=environment | {"INTERCLUB_DATA": str(data)}, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return used() - before


def main(folder: Path, *later: Path) -> None:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    settings = tomllib.loads((folder / "season.toml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        source, copy = Path(scratch, "source"), Path(scratch, "copy")
        imported = seconds(source, "season", "import", str(folder))
        print(f"{'import':12}{imported:5.1f} s")
        for other in later:
            seconds(source, "season", "import", str(other))
        server = make_server("127.0.0.1", 0, create_app(load_settings({"INTERCLUB_DATA": str(source)})), threaded=True)
        Thread(target=server.serve_forever, daemon=True).start()
        pull = ("season", "pull", f"http://127.0.0.1:{server.port}", "--name", settings["name"])
        for label in ("first pull", "second pull"):
            start = time.process_time()
            own = seconds(copy, *pull, "--rulebook", settings["rulebook"])
            served = time.process_time() - start
            ratios = f"{own / imported:.1f} × the import; {(own + served) / imported:.1f} × with the source's"
            print(f"{label:12}{own:5.1f} s, and {served:.1f} s at the source: {ratios}")
        server.shutdown()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
