"""The `interclub` command, with the two bare routes added to the application that it serves."""

import os
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask

from interclub.cli import main
from interclub.core.web.access import current_actor, logged_in
from interclub.core.write import writing
from interclub.factory import create_app
from interclub.scheduler import start_scheduler

if TYPE_CHECKING:
    from wsgiref.types import StartResponse, WSGIEnvironment

BARE_READ, BARE_WRITE = "/bare/read", "/bare/write"
#: While the data folder has this file, the scheduler waits with its first tick.
HOLD = "hold-the-tick"


def _worker_id() -> str:
    return str(os.getpid())


@logged_in
def _write_one_row() -> str:
    """The row is the league's revision, which every write raises to take its turn."""
    with writing(current_actor()) as write:
        write.housekeeping()
    return "written"


def _with_baselines(*arguments: Any, **options: Any) -> Flask:
    """The bare read has an application of its own, so that none of the product's hooks slows it down."""
    app, bare = create_app(*arguments, **options), Flask("bare")
    bare.add_url_rule(BARE_READ, view_func=_worker_id)
    app.add_url_rule(BARE_WRITE, view_func=_write_one_row, methods=["POST"])
    product = app.wsgi_app

    def dispatch(environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        return (bare.wsgi_app if environ["PATH_INFO"] == BARE_READ else product)(environ, start_response)

    app.wsgi_app = dispatch  # type: ignore[method-assign]
    return app


def _start_when_free(app: Flask) -> BackgroundScheduler:
    while (app.config["SETTINGS"].data / HOLD).exists():
        time.sleep(0.05)
    return start_scheduler(app)


if __name__ == "__main__":
    with patch.multiple("interclub.cli.listening", create_app=_with_baselines, start_scheduler=_start_when_free):
        main()
