"""`interclub serve` and `interclub demo`."""

import signal
import socket
import tempfile
import time
from collections.abc import Sequence
from ipaddress import ip_address
from threading import Thread
from typing import TYPE_CHECKING

import click

from interclub.cli.context import database, own_rulebooks, say
from interclub.core import clock

if TYPE_CHECKING:
    from interclub.cli.listening import Address
    from interclub.demo.logins import Login

LOOPBACK = "127.0.0.1"
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="Where to listen. Beyond loopback, set base_url.")
@port_option
@click.option("--workers", type=click.IntRange(1, 64), default=1, show_default=True, help="Server processes.")
def serve(host: str, port: int, workers: int) -> None:
    """Bring the database up to date, then serve the league and run its jobs."""
    from interclub.accounts.queries.invitations import first_admin_link
    from interclub.cli.listening import free_address, listen, served_at
    from interclub.core.settings import load_settings

    settings = load_settings()
    address = free_address(host, port, settings.base_url)
    settings = served_at(address, settings)
    with database(settings):
        link = first_admin_link()

    def announce() -> None:
        say(f"The data folder is {settings.data}")
        if not settings.mail_server:
            say("No mail server is set (INTERCLUB_MAIL_SERVER), so mail stays in the outbox.")
        if not address.is_loopback:
            say(f"Visitors must use {settings.base_url}: other host names are refused, unless in trusted_hosts.")
        if link:
            click.echo(f"Create the first administrator with this link, which works once:\n  {link}")
        _announce_when_open(address, "Ctrl-C stops")

    listen(settings, address, workers, announce)


@click.command()
@port_option
@click.option("--rulebook", metavar="NAME", help="An installed rulebook to play under; see `interclub rulebook list`.")
def demo(port: int, rulebook: str | None) -> None:
    """Serve an invented league in mid-season. It is built afresh, keeps its own clock, and sends no mail."""
    from interclub.cli.listening import free_address, listen
    from interclub.core.settings import load_settings
    from interclub.demo.setup import PASSWORD, set_up
    from interclub.demo.time_travel import DemoClock, opening
    from interclub.league.rulebooks import choose_rulebook

    pinned = choose_rulebook() if rulebook is None else choose_rulebook(rulebook, own_rulebooks())
    address = free_address(LOOPBACK, port)

    def announce() -> None:
        _stop_with_the_terminal()
        click.echo(f"\nLog in with the password {PASSWORD} as:\n{_login_table(logins)}\n")
        _announce_when_open(address, "Ctrl-C stops, and discards the league")

    # Being stopped while the league is built must remove its folder too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _stop_with_the_terminal()
    with tempfile.TemporaryDirectory(prefix="interclub-demo-") as folder, clock.borrowed():
        variables = {"INTERCLUB_DATA": folder, "INTERCLUB_BASE_URL": address.url, "INTERCLUB_BACKUP_NIGHTS": "0"}
        settings = load_settings(variables)
        own_clock = DemoClock(settings.data / "clock", pinned.rulebook.timezone)
        own_clock.set_to(opening(pinned.rulebook, clock.now()))
        with database(settings):
            logins = set_up(clock.now(), say, pinned)
        listen(settings, address, 1, announce, own_clock.install)


def _stop_with_the_terminal() -> None:
    """Granian takes a hang-up as an order to reload, which would leave the demo running unseen."""
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM))


def _login_table(logins: Sequence["Login"]) -> str:
    width = max(len(login.email) for login in logins)
    return "\n".join(f"  {login.email:{width}}  {login.about}" for login in logins)


def _announce_when_open(address: "Address", hint: str) -> None:
    """A worker opens the port only once it has built the application."""
    family, loopback = (socket.AF_INET6, "::1") if ":" in address.ip else (socket.AF_INET, LOOPBACK)
    target = (loopback if ip_address(address.ip).is_unspecified else address.ip, address.port)

    def wait() -> None:
        while True:
            time.sleep(0.1)
            with socket.socket(family) as probe:
                if probe.connect_ex(target) == 0:
                    break
        click.echo(f"Serving at {address.url} ({hint})")

    Thread(target=wait, daemon=True).start()
