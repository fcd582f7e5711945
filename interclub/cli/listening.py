"""Runs the application under granian, with the scheduler in a process of its own."""

import errno
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from threading import Thread
from typing import Any

from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from interclub.cli import gateway
from interclub.cli.supervising import kept_running
from interclub.core import logs, tasks
from interclub.core.settings import LOOPBACK_HOSTS, Settings
from interclub.errors import UserError
from interclub.factory import create_app
from interclub.scheduler import start_scheduler

#: These leave SQLAlchemy's pool (5, and 10 on demand) some to lend as a second connection.
READING_THREADS, WRITING_THREADS = 5, 4
#: That a worker keeps open at a time. More wait to be accepted.
CONNECTIONS = 1024
#: How long a worker may take to finish its requests and jobs once it is told to stop.
STOP_SECONDS = 10
#: Granian would log to standard output, which is for results, and in a form of its own.
LOGGING: dict[str, Any] = {"handlers": {}, "loggers": {"_granian": {"propagate": True}}}


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.ip).is_loopback

    @property
    def url(self) -> str:
        host = "localhost" if ip_address(self.ip).is_unspecified else f"[{self.ip}]" if ":" in self.ip else self.ip
        return f"http://{host}:{self.port}"


def free_address(host: str, port: int, base_url: str = "") -> Address:
    """Granian binds with SO_REUSEPORT, so left to itself it would share the port with another league in silence."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        if not base_url and not ip_address(address[0]).is_loopback:
            raise UserError(
                f"To listen on {host}, set base_url (INTERCLUB_BASE_URL) to the address that visitors type, "
                "such as https://league.example.org. Links in mail start with it, and only its host is answered."
            )
        with socket.create_server(address[:2], family=family) as probe:
            return Address(*probe.getsockname()[:2])
    except (socket.gaierror, UnicodeError) as error:
        raise UserError(f"The host {host!r} is not known. Give an address such as 127.0.0.1.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from error
        raise UserError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from error


def served_at(address: Address, settings: Settings) -> Settings:
    """A server on loopback also answers to that address: only this machine, and its proxy, can ask for it."""
    if not address.is_loopback:
        return settings
    hosts = (*settings.trusted_hosts, *LOOPBACK_HOSTS, address.ip)
    return settings.model_copy(update={"base_url": settings.base_url or address.url, "trusted_hosts": hosts})


def listen(
    settings: Settings, address: Address, workers: int, on_start: Callable[[], None], *extras: Callable[[Flask], None]
) -> None:
    """Until Ctrl-C or SIGTERM. Each process installs the `extras` in its application."""
    server = Granian(
        "interclub",
        address=address.ip,
        port=address.port,
        interface=Interfaces.RSGI,
        workers=workers,
        backpressure=CONNECTIONS,
        # Left to detect HTTP/2, granian would wait without end for a connection's first bytes.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=gateway.PATIENCE_SECONDS * 1000),
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=LOGGING,
    )
    logs.for_server(settings)
    server.on_startup(on_start)
    with kept_running("scheduler", partial(_scheduler, settings, *extras), STOP_SECONDS):
        server.serve(target_loader=partial(_worker, settings, *extras), wrap_loader=False)


def _worker(settings: Settings, *extras: Callable[[Flask], None]) -> gateway.Gateway:
    _heed_only_sigterm()
    Thread(target=_stop_with_the_server, daemon=True).start()
    app = _application(settings, *extras)
    return gateway.Gateway(app, READING_THREADS, WRITING_THREADS)


def _stop_with_the_server() -> None:
    """If that is killed, granian's workers would keep the port for ever, and with them the scheduler."""
    if server := multiprocessing.parent_process():
        server.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os._exit(1)


def _scheduler(settings: Settings, *extras: Callable[[Flask], None]) -> None:
    """In a worker, a busy tick would share the interpreter with the requests. At SIGTERM it finishes its jobs."""
    _heed_only_sigterm()
    scheduler = start_scheduler(_application(settings, *extras))
    with suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if server := multiprocessing.parent_process():
            server.join()
    # A service manager signals each process, and the server then passes that on.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    scheduler.shutdown()


def _application(settings: Settings, *extras: Callable[[Flask], None]) -> Flask:
    logs.for_server(settings)
    app = create_app(settings)
    app.extensions[tasks.APP_MAKER] = partial(_application, settings, *extras)
    for install in extras:
        install(app)
    return app


def _heed_only_sigterm() -> None:
    """The parent passes on what the terminal signals. With two signals at once, a worker may wake for neither."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    # Until granian sets its own handler, the one inherited from the parent would swallow the order to stop.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
