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
    """Do whatever is due and not yet done, once, and deliver waiting mail. Exits 1 while a job or a mail fails."""
    from interclub.language.jobs import job_name
    from interclub.services.backups import nightly
    from interclub.services.outbox import deliver_due, latest_error
    from interclub.services.rule_files.changing import take_in
    from interclub.services.tick import tick
    from interclub.services.tidying import tidy
    from interclub.settings import load_settings
    from interclub.store.schedule import failures
    from interclub.store.seasons import latest_season

    settings = load_settings()
    if settings.mail_server and not settings.base_url:
        say("No public address is set (INTERCLUB_BASE_URL), so the links in mail will not work.")
    with database(settings):
        season = latest_season()
        zone = season.rulebook.timezone if season else ZoneInfo("UTC")
        now = clock.now() if as_of is None else parse_time(as_of, zone)
        report = tick(now, nightly(now) if as_of is None else ())
        lines = [f"{job_name(job)}: {count}." for job, count in report.done.items()]
        lines += [f"Failing: {job_name(failure.job)} ({failure.key}): {failure.error!r}" for failure in failures()]
        take_in()
        tidy()
        sent = sum(iter(deliver_due, 0))
        stuck = latest_error()
    say("\n".join(lines) or "No season had anything due.")
    if sent:
        say(f"Mails sent: {sent}.")
    if stuck:
        say(f"Mail is waiting in the outbox. {' '.join(stuck.split())}")
    if report.failing or stuck:
        raise SystemExit(1)
