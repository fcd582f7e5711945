"""`interclub jobs`."""

from zoneinfo import ZoneInfo

import click

from interclub import clock
from interclub.cli.context import database, parse_time, say


@click.group()
def jobs() -> None:
    """The work that the server does by itself as time passes."""


@jobs.command()
@click.option("--as-of", metavar="TIME", help="Act as if it were this time. A time to come cannot be taken back.")
def run(as_of: str | None) -> None:
    """Do whatever is due and not yet done, once, and deliver waiting mail."""
    from interclub.services.outbox import deliver_due
    from interclub.services.tick import tick
    from interclub.store.seasons import latest_season

    with database():
        season = latest_season()
        zone = season.rulebook.timezone if season else ZoneInfo("UTC")
        reassessed = tick(clock.now() if as_of is None else parse_time(as_of, zone))
        sent = sum(iter(deliver_due, 0))
    say(f"Brought up to date: {', '.join(reassessed)}." if reassessed else "No season had anything due.")
    if sent:
        say(f"Mails sent: {sent}.")
